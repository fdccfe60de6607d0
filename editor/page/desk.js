// The files being edited: drafts, undo and saving. The server makes each edit, and keeps nothing.

import { Offline, ask, messageOf, queue, sleep } from './api.js';
import { choose, prompt, toast } from './dialogs.js';
import { Model } from './model.js';
import { changed, state } from './state.js';

/** @import {Clip, Draft, Edit, Folder, Marks, Saved, View} from './types.js' */

/** @typedef {Draft & {saved: string | undefined}} Buffer With what the disk has; undefined for a new file. */
/** @typedef {{file: string, selected: string, marks: Marks, texts: Map<string, string>}} Moment */
/** @typedef {{before: Moment, after: Moment, gesture?: unknown}} Step */

/** What the user has in one folder. */
class Desk {
  /** @type {Map<string, Buffer>} */
  buffers = new Map();
  /** @type {Map<string, Marks>} */
  marks = new Map();
  /** @type {Step[]} */
  done = [];
  /** @type {Step[]} */
  undone = [];

  /** @param {string} file */
  forget(file) {
    this.buffers.delete(file);
    this.done = this.done.filter((step) => !step.after.texts.has(file));
    this.undone = this.undone.filter((step) => !step.after.texts.has(file));
  }
}

const maxSteps = 500;

/** @type {Map<string, Desk>} A game may go to another folder and come back. */
const desks = new Map();
let desk = new Desk();

/** Runs a job once those before it are done, so that it sees their result. */
export const inTurn = queue((error) => {
  toast(messageOf(error), 'error');
  changed('selection'); // puts back a field whose edit was refused
});

/** @param {string} file */
export const isDirty = (file) => desk.buffers.get(file)?.data !== desk.buffers.get(file)?.saved;

/** @param {string} file */
export const isBehind = (file) => isDirty(file) && desk.buffers.get(file)?.base !== (state.folder.versions[file] ?? '');

/** The drafts of every folder, by file. */
export const unsavedWork = () => [...desks.values()].flatMap((each) => [...each.buffers].filter(([, buffer]) => buffer.data !== buffer.saved));

export const canUndo = () => !state.offline && desk.done.length > 0;
export const canRedo = () => !state.offline && desk.undone.length > 0;

export const fileNames = () => [...new Set([...Object.keys(state.folder.versions), ...[...desk.buffers.keys()].filter(isDirty)])].sort();

/** What a request says of the page's files. */
export function deskNow() {
  const drafts = [...desk.buffers].filter(([file]) => isDirty(file)).map(([file, { data, base }]) => [file, { data, base }]);
  return { dir: state.folder.dir, file: state.file, drafts: Object.fromEntries(drafts) };
}

/** @param {View | undefined} view */
function present(view) {
  state.view = view;
  state.model = view?.scene ? new Model(view.scene, view.kinds) : undefined;
  if (view?.selected) state.selected = view.selected;
  desk.marks.set(state.file, state.marks = view?.marks ?? state.marks);
  changed('view', 'selection', 'folder');
}

async function redraw() {
  present(state.file ? await ask('view', { ...deskNow(), marks: state.marks }).catch((error) => {
    if (!state.offline) present(undefined);
    throw error;
  }) : undefined);
}

/** @param {string} file */
function turnTo(file) {
  if (file !== state.file) state.selected = '';
  state.file = file;
  state.marks = desk.marks.get(file) ?? { folded: [], opened: [] };
  history.replaceState(null, '', `#${encodeURIComponent(file)}`);
  return redraw();
}

/** @param {string} file */
export const open = (file) => inTurn(() => {
  if (state.offline) throw new Offline(state.offline);
  state.showsAgent = false;
  return turnTo(file);
});

/** Folds or unfolds a node, or opens or closes the graph that it uses. @param {keyof Marks} mark @param {string} id */
export const toggleMark = (mark, id) => inTurn(() => {
  const ids = state.marks[mark];
  state.marks = { ...state.marks, [mark]: ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id] };
  return redraw();
});

/** @returns {Moment} */
const now = () => ({ file: state.file, selected: state.selected, marks: state.marks, texts: new Map() });

/** @param {{edit: Edit} | {text: string}} request @param {unknown} [gesture] */
async function change(request, gesture) {
  const before = now();
  /** @type {View} */
  const view = await ask('view', { ...deskNow(), marks: state.marks, ...request });
  const after = { ...now(), selected: view.selected, marks: view.marks };
  for (const [file, { before: was, after: data }] of Object.entries(view.changes)) {
    if (desk.buffers.get(file)?.base !== was.base) desk.forget(file); // so that no undo goes back past a change on disk
    const buffer = isDirty(file) ? desk.buffers.get(file) : undefined;
    desk.buffers.set(file, { saved: was.data, base: was.base, ...buffer, data });
    before.texts.set(file, was.data);
    after.texts.set(file, data);
  }
  const last = desk.done.at(-1);
  if (after.texts.size > 0) {
    if (gesture && last?.gesture === gesture) last.after = after;
    else desk.done = [...desk.done.slice(-maxSteps), { before, after, gesture }];
    desk.undone = [];
  }
  if (state.selected !== before.selected) view.selected = ''; // the user has moved on meanwhile
  present(view);
}

/** Makes an edit now. Call it in turn. @param {Edit} edit */
export const apply = (edit) => change({ edit });

/** @param {Edit} edit */
export const edit = (edit) => inTurn(() => apply(edit));

/**
 * Returns a function for the edits of one drag, or one bout of typing. They are
 * undone together, and one that is still waiting gives way to the next.
 */
export function gesture() {
  /** @type {{edit: Edit} | {text: string} | undefined} */
  let latest;
  const send = (/** @type {{edit: Edit} | {text: string}} */ request) => {
    latest = request;
    return inTurn(() => latest === request && change(request, send));
  };
  return send;
}

/** @param {Step[]} from @param {Step[]} to @param {'before' | 'after'} side */
function travel(from, to, side) {
  const step = from.pop();
  if (!step) return undefined;
  to.push({ ...step, gesture: undefined });
  const { file, selected, marks, texts } = step[side];
  for (const [name, data] of texts) Object.assign(desk.buffers.get(name) ?? {}, { data });
  desk.marks.set(file, marks);
  Object.assign(state, { file, selected, showsAgent: false });
  return turnTo(file);
}

export const undo = () => inTurn(() => canUndo() && travel(desk.done, desk.undone, 'before'));
export const redo = () => inTurn(() => canRedo() && travel(desk.undone, desk.done, 'after'));

/** Call it in turn. @param {string} node @returns {Promise<Clip>} */
export const clipOf = (node) => ask('copy', { ...deskNow(), marks: state.marks, node });

/** Asks for a name, and begins a file. @param {string} from The file to copy, or ''. */
export async function create(from = '') {
  const suggested = from ? `${from.replace(/\.[^/]*$/, '')}-copy.yaml` : '';
  const typed = await prompt(from ? `Make a native copy of ${from}` : 'New file', 'Its name is the id of its graph.', suggested, 'guard.yaml');
  if (!typed) return;
  const file = /\.[^/]+$/.test(typed) ? typed : `${typed}.yaml`;
  await inTurn(async () => {
    desk.buffers.set(file, { ...await ask('create', { ...deskNow(), file, from }), saved: undefined });
    state.showsAgent = false;
    await turnTo(file);
    if (from) await write();
  });
}

/** @param {string} file */
async function reread(file) {
  desk.forget(file);
  await turnTo(fileNames().includes(state.file) ? state.file : fileNames()[0] ?? '');
}

/** @param {string} file */
export async function revert(file) {
  if (await choose(`Discard the unsaved changes to ${file}?`, 'This cannot be undone.', ['Discard'])) await inTurn(() => reread(file));
}

async function write() {
  const request = deskNow();
  if (Object.keys(request.drafts).length === 0) return toast('There is nothing to save.');
  /** @type {Saved} */
  const saved = await ask('save', request);
  for (const [file, base] of Object.entries(saved.versions)) {
    Object.assign(desk.buffers.get(file) ?? {}, { base, saved: request.drafts[file].data });
    state.folder.versions[file] = base;
  }
  changed('folder');
  report(saved);
  for (const [file, base] of Object.entries(saved.conflicts)) {
    const answer = await choose(`${file} has changed on disk`, 'It was not saved, since that would lose those changes.', ['Keep the disk’s', 'Overwrite with mine']);
    if (answer === 'Overwrite with mine') {
      Object.assign(desk.buffers.get(file) ?? {}, { base });
      return write();
    }
    if (answer) await reread(file);
  }
  return undefined;
}

/** @param {Saved} saved */
function report({ versions, failures, reloaded }) {
  const done = `Saved ${Object.keys(versions).join(', ')}`;
  if (failures.length > 0) toast(`Not saved: ${failures.join('\n')}`, 'error');
  else if (reloaded?.errors) toast([`${done}, but the game keeps the old version:`, ...reloaded.errors.slice(0, 4)].join('\n'), 'error');
  else if (reloaded) toast([`${done}, and reloaded the game.`, ...(reloaded.restarts ?? []).slice(0, 4).map((text) => `Restarted ${text}`)].join('\n'));
  else if (Object.keys(versions).length > 0) toast(done);
}

export const save = () => inTurn(write);

async function lookAtFolder() {
  const was = state.folder;
  /** @type {Folder} */
  const folder = await ask('folder');
  if (JSON.stringify(folder) === JSON.stringify(was) && !state.offline) return;
  Object.assign(state, { folder, offline: '' });
  desk = desks.get(folder.dir) ?? new Desk();
  desks.set(folder.dir, desk);
  for (const [file, { base }] of desk.buffers) if (!isDirty(file) && folder.versions[file] !== base) desk.forget(file);
  const wanted = was.dir ? state.file : decodeURIComponent(location.hash.slice(1));
  const names = fileNames();
  await turnTo(names.includes(wanted) ? wanted : names.find((name) => !name.includes('/')) ?? names[0] ?? '');
}

/** Follows changes on disk, and the game from one folder to the next. */
export async function watchFolder() {
  for (;;) {
    await inTurn(() => lookAtFolder().catch((error) => {
      if (!(error instanceof Offline) && state.folder.dir) throw error;
      if (state.offline === messageOf(error)) return;
      state.offline = messageOf(error);
      changed('folder', 'selection');
    }));
    await sleep(1000);
  }
}
