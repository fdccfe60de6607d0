// Undo and redo. Each file has its own: the steps that changed it, or were made while it was open.

/** @import {Buffer} from './buffer.js' */
/** @import {Sheet} from './drafts.js' */
/** @import {Marks} from './types.js' */

/** @typedef {{selected: string, marks: Marks}} Look How the diagram stood. */
/** @typedef {'before' | 'after'} Side */
/** @typedef {Map<Buffer, Record<Side, string>>} Texts */
/** @typedef {{sheet: Sheet, texts: Texts, looks?: Record<Side, Look>, gesture?: unknown}} Step Steps of one gesture in a row become one. */

const maxSteps = 1000;

export class History {
  /** @type {Step[]} */
  done = [];
  /** @type {Step[]} */
  undone = [];

  /** Gives files their new texts, as one step. @param {Sheet} sheet @param {Map<Buffer, string>} next @param {Pick<Step, 'looks' | 'gesture'>} more */
  change(sheet, next, { looks, gesture } = {}) {
    const changes = [...next].filter(([buffer, text]) => buffer.text !== text);
    if (changes.length === 0) return;
    const last = this.done.at(-1);
    const step = gesture && last?.gesture === gesture && last.sheet === sheet ? last : { sheet, texts: new Map(), looks, gesture };
    if (step !== last) this.done = [...this.done.slice(-maxSteps), step];
    if (step.looks && looks) step.looks.after = looks.after;
    for (const [buffer, text] of changes) {
      step.texts.set(buffer, { before: step.texts.get(buffer)?.before ?? buffer.text, after: text });
      buffer.text = text;
    }
    this.undone = this.undone.filter((other) => other.sheet !== sheet && !changes.some(([buffer]) => other.texts.has(buffer)));
  }

  /** Drops the steps that changed a file, so that no undo goes back past a change that came from elsewhere. @param {Buffer} buffer */
  forget(buffer) {
    this.done = this.done.filter((step) => !step.texts.has(buffer));
    this.undone = this.undone.filter((step) => !step.texts.has(buffer));
  }

  /** Returns the step that leads a file back to before, or on to after. @param {Sheet} sheet @param {Side} side */
  next(sheet, side) {
    return (side === 'before' ? this.done : this.undone)
      .findLast((step) => step.sheet === sheet || [...step.texts.keys()].some(({ name }) => name === sheet.name));
  }

  /** Undoes or redoes a step, and returns the files that it changed. @param {Step} step @param {Side} side */
  travel(step, side) {
    // A file that the step began stays once it has been saved, since the disk would get an empty one.
    const texts = [...step.texts].filter(([buffer, { before }]) => before || !buffer.disk.base || buffer.name === step.sheet.name);
    const [moved] = texts.find(([buffer, text]) => buffer.text !== text[side === 'before' ? 'after' : 'before']) ?? [];
    if (moved) throw new Error(`That step also changed ${moved.name}, which has been edited since. Undo those edits there first.`);
    for (const [buffer, text] of texts) buffer.text = text[side];
    const [from, to] = side === 'before' ? [this.done, this.undone] : [this.undone, this.done];
    from.splice(from.indexOf(step), 1);
    to.push({ ...step, gesture: undefined });
    return texts.map(([buffer]) => buffer);
  }
}
