// Making, renaming, moving and deleting files. Each question stays open until its work is done.

import { Buffer, combine, isNative } from './buffer.js';
import { drafts, isBehind, open, redraw } from './desk.js';
import { confirm } from './dialogs.js';
import { h } from './dom.js';
import { announce, begin, saveCopy, settle } from './saving.js';
import { state } from './state.js';
import { call, inTurn, takeTurn } from './turns.js';
import { firstFile } from './watch.js';

/** @import {Moved, Reloaded, Snapshot} from './types.js' */

/** @param {string} file */
const endingOf = (file) => /(\.bt\.txt|\.[^./]+)$/i.exec(file)?.[0] ?? '';

/**
 * Asks for a file's path, and does something with it in turn.
 * @param {{title: string, about: string[], action: string, value?: string, ending?: string}} question The ending is for a name with none.
 * @param {(file: string) => unknown} work
 * @returns {Promise<string>} The path, or '' if the user gave up.
 */
export async function withPath({ title, about, action, value = '', ending = '.yaml' }, work) {
  const field = h('input', { type: 'text', value, placeholder: 'guard.yaml', required: true, autofocus: true, spellcheck: 'false', 'aria-label': title });
  field.setSelectionRange(value.lastIndexOf('/') + 1, value.length - endingOf(value).length);
  const path = () => field.value.trim() + (endingOf(field.value.trim()) ? '' : ending);
  return await confirm({ title, about, action, field }, () => takeTurn(() => work(path()))) ? path() : '';
}

export async function createFile() {
  const file = await withPath({ title: 'New file', about: ['Its name is the id of its graph.'], action: 'Create' }, (name) => begin(name, ''));
  await (file ? open(file) : redraw());
}

/** @param {string} from */
export async function copyFile(from) {
  const guess = from === state.file && state.view?.guess;
  const file = await withPath({
    title: `Save a ${isNative(from) ? '' : 'native '}copy of ${from}`, action: 'Save the copy',
    about: ['Its name is the id of its graph. No other file is saved.', ...(guess ? [guess] : [])],
    value: `${from.slice(0, -endingOf(from).length)}-copy${isNative(from) ? endingOf(from) : '.yaml'}`,
  }, (name) => saveCopy(name, from));
  await (file ? open(file) : redraw());
}

/** @param {string} from @param {string} to */
async function move(from, to) {
  const sent = drafts.unsavedAnd();
  /** @type {Moved} */
  const { written, texts, oldID, newID, reloaded } = await call('move', { ...drafts.request(from, sent), to });
  drafts.rename(from, to);
  for (const buffer of drafts.buffers.values()) {
    const [was, disk] = [sent.get(buffer) ?? buffer.disk.text, written[buffer.name]];
    const isCurrent = disk?.was === buffer.disk.base;
    const text = combine(was, texts[buffer.name] ?? (isCurrent && !sent.has(buffer) ? disk.text : was), buffer.text) ?? buffer.text;
    if (text !== buffer.text) drafts.history.forget(buffer);
    Object.assign(buffer, { text }, isCurrent && { disk });
  }
  delete state.folder.versions[from];
  for (const [name, { base }] of Object.entries(written)) state.folder.versions[name] = base;
  const followers = [...new Set([...Object.keys(written), ...Object.keys(texts)])].filter((name) => name !== to);
  announce(`Moved ${from} to ${to}`, reloaded, [
    ...(oldID === newID ? [] : [`Its id is now ${newID}. Go code that asks for ${oldID} must follow.`]),
    ...(followers.length > 0 ? [`References followed in ${followers.join(', ')}.`] : [])]);
  if (state.file === from) open(to);
  else redraw();
}

/** @param {string} file */
export const moveFile = (file) => withPath({
  title: `Rename or move ${file}`, action: 'Rename', value: file, ending: endingOf(file),
  about: ['Give a path, such as guards/sentry.yaml. It changes on disk at once, and so do the references to it in other files. Unsaved changes stay unsaved.'],
}, (to) => to !== file && move(file, to));

/** @param {string} file @param {Snapshot} disk */
async function remove(file, disk) {
  /** @type {{reloaded: Reloaded | null}} */
  const { reloaded } = disk.base ? await call('delete', { ...drafts.request(file, new Map()), base: disk.base }) : { reloaded: null };
  const buffer = drafts.buffers.get(file) ?? new Buffer(file, disk);
  drafts.drop(buffer);
  drafts.sheets.delete(file);
  drafts.deleted.push({ buffer, disk });
  delete state.folder.versions[file];
  announce(`Deleted ${file}`, reloaded);
}

/** @param {string} file */
export async function deleteFile(file) {
  const users = h('p', { id: 'users' }, 'Looking for what uses it…');
  /** @type {Promise<{users: string[], file: Snapshot}>} */
  const found = takeTurn(() => call('users', drafts.request(file)));
  found.then(({ users: names }) => {
    users.className = names.length > 0 ? 'problem warning' : '';
    users.textContent = names.length > 0 ? `These use it, and will not load until they are changed: ${names.join(', ')}` : 'No other file uses it.';
  }, () => users.remove());
  const about = ['It goes from the disk at once. You can bring it back for as long as this page is open.'];
  const isDone = await confirm({ title: `Delete ${file}?`, about, action: 'Delete', field: users }, () => takeTurn(async () => remove(file, (await found).file)));
  await (isDone && state.file === file ? open(firstFile()) : redraw());
}

/** @param {typeof drafts.deleted[number]} deleted */
export const restoreFile = (deleted) => inTurn(async () => {
  const { buffer, disk } = deleted;
  if (drafts.buffers.get(buffer.name)?.isDirty) throw new Error(`There is another ${buffer.name} now. Rename that one first.`);
  const { reloaded = null } = disk.base ? await call('restore', { ...drafts.request(buffer.name, new Map()), data: disk.data }) : {};
  if (disk.base) state.folder.versions[buffer.name] = disk.base;
  if (buffer.isDirty) drafts.buffers.set(buffer.name, buffer);
  drafts.deleted = drafts.deleted.filter((other) => other !== deleted);
  announce(`Brought back ${buffer.name}`, reloaded);
  redraw();
});

/** Takes back a file's unsaved changes. @param {string} file */
export async function discard(file) {
  const buffer = drafts.buffers.get(file);
  if (!buffer) return false;
  if (isBehind(buffer)) return settle(buffer);
  if (!buffer.disk.base) return deleteFile(file);
  return confirm({ title: `Discard the unsaved changes to ${file}?`, about: ['Undo, in that file, brings them back.'], action: 'Discard' }, () => takeTurn(() => {
    drafts.history.change(drafts.sheet(file), new Map([[buffer, buffer.disk.text]]));
    redraw();
  }));
}
