// What the user has in one folder. None of it is on the server.

import { Buffer } from './buffer.js';
import { History } from './history.js';

/** @import {Look} from './history.js' */
/** @import {Marks, Snapshot} from './types.js' */

/**
 * Text in a form's field that is not in the file yet.
 * @typedef {object} Typing
 * @property {string} node
 * @property {string} label Of the field and its node, for the user.
 * @property {string} was The node's kind and the field's value before, by which the field is known again.
 * @property {string} text
 * @property {'open' | 'sent' | 'refused'} stage
 * @property {string} [why] It was refused.
 * @property {number} [numbering]
 * @property {() => void} [commit]
 */

/** One file's diagram and forms. */
export class Sheet {
  /** @type {Marks} */
  marks = { folded: [], opened: [] };
  /** @type {Map<Buffer, string>} The texts that it was last drawn from. An edit is made to these, since its ids are theirs. */
  drawn = new Map();
  /** Rises whenever an id may have come to mean another node. */
  numbering = 0;
  /** The ids and titles of its nodes, to tell when that is. */
  outline = '';
  /** @type {Look | undefined} How to show it next, after an undo. */
  look;
  /** @type {Map<string, Typing>} By the field's data-key. */
  typings = new Map();

  /** @param {Drafts} drafts @param {string} name */
  constructor(drafts, name) {
    this.drafts = drafts;
    this.name = name;
  }

  get buffer() { return this.drafts.buffers.get(this.name); }

  /** Its own file and those that are opened in it, as they now read. */
  get texts() {
    const opened = [...this.drawn.keys()].filter((buffer) => buffer.disk.base && this.drafts.buffers.get(buffer.name) === buffer);
    return new Map([...opened, ...(this.buffer ? [this.buffer] : [])].map((buffer) => [buffer, buffer.text]));
  }
}

export class Drafts {
  /** @type {Map<string, Buffer>} */
  buffers = new Map();
  /** @type {Map<string, Sheet>} */
  sheets = new Map();
  history = new History();
  /** @type {{buffer: Buffer, disk: Snapshot}[]} Files that were deleted here, and can be brought back. */
  deleted = [];
  /** The file that was last open. */
  file = '';

  /** @param {string} dir */
  constructor(dir) { this.dir = dir; }

  get dirty() { return [...this.buffers.values()].filter((buffer) => buffer.isDirty); }

  get typings() { return [...this.sheets.values()].flatMap((sheet) => [...sheet.typings].map(([key, typing]) => ({ sheet, key, typing }))); }

  get hasUnsaved() { return this.dirty.length + this.typings.length > 0; }

  /** @param {string} name */
  sheet(name) {
    const sheet = this.sheets.get(name) ?? new Sheet(this, name);
    this.sheets.set(name, sheet);
    return sheet;
  }

  /** Takes in a version from the disk, unless the file has unsaved changes. @param {string} name @param {Snapshot} disk */
  adopt(name, disk) {
    const buffer = this.buffers.get(name) ?? new Buffer(name, disk);
    this.buffers.set(name, buffer);
    if (!buffer.isDirty && buffer.disk.base !== disk.base) {
      Object.assign(buffer, { disk, text: disk.text });
      this.history.forget(buffer);
    }
    return buffer;
  }

  /** @param {Buffer} buffer */
  drop(buffer) {
    this.buffers.delete(buffer.name);
    this.history.forget(buffer);
  }

  /** @param {string} from @param {string} to */
  rename(from, to) {
    for (const all of /** @type {Map<string, {name: string}>[]} */ ([this.buffers, this.sheets])) {
      const moved = all.get(from);
      all.delete(from);
      all.delete(to);
      if (moved) all.set(to, Object.assign(moved, { name: to }));
    }
  }

  /** Returns the text of each unsaved file, and of some others. @param {Map<Buffer, string>} others */
  unsavedAnd(others = new Map()) {
    return new Map([...this.dirty.map((buffer) => /** @type {[Buffer, string]} */ ([buffer, buffer.text])), ...others]);
  }

  /** What a request says of the page's files. The server reads the rest from the disk. @param {string} file */
  request(file, texts = this.unsavedAnd()) {
    return { dir: this.dir, stay: true, file, drafts: Object.fromEntries([...texts].map(([buffer, text]) => [buffer.name, buffer.asDraft(text)])) };
  }
}
