// One file as the page has it.

/** @import {Draft, Snapshot} from './types.js' */

/** @param {string} file */
export const isNative = (file) => /\.(ya?ml|json)$/i.test(file);

export class Buffer {
  /** When typing last made it differ from the disk, by performance.now. */
  typedAt = 0;

  /** @param {string} name @param {Snapshot} disk The version that the page showed, from which its text began. */
  constructor(name, disk, text = disk.text) {
    this.name = name;
    this.disk = disk;
    this.text = text;
  }

  get isDirty() { return this.text !== this.disk.text; }

  /** @returns {Draft} */
  asDraft(text = this.text) {
    return { data: this.disk.data, base: this.disk.base, text: text === this.disk.text && this.disk.base ? undefined : text };
  }
}

/** Returns the one stretch of a text to replace, and by what, to get another. @param {string} from @param {string} to */
export function difference(from, to) {
  const most = Math.min(from.length, to.length);
  let [start, tail] = [0, 0];
  while (start < most && from[start] === to[start]) start++;
  while (start + tail < most && from[from.length - 1 - tail] === to[to.length - 1 - tail]) tail++;
  return { start, end: from.length - tail, text: to.slice(start, to.length - tail) };
}

/**
 * Returns a text with both an edit and what was typed while the server made it, or nothing if the two overlap.
 * @param {string} was
 * @param {string} edited
 * @param {string} typed
 */
export function combine(was, edited, typed) {
  if (typed === was || edited === was) return typed === was ? edited : typed;
  const [first, second] = [difference(was, edited), difference(was, typed)].sort((a, b) => a.start - b.start);
  if (first.end >= second.start) return undefined;
  return was.slice(0, first.start) + first.text + was.slice(first.end, second.start) + second.text + was.slice(second.end);
}
