// The open file, and the changes to it. Three rules keep work safe:
//
// - Typed text is in its file's buffer at once. The server only draws it, and makes the edits of nodes.
// - A change names its file and the version that was shown when the user makes it, however long it waits for its turn.
// - A reply never changes which file is open, nor replaces text that was typed after its request.

import { Offline } from './api.js';
import { combine } from './buffer.js';
import { toast } from './dialogs.js';
import { Drafts } from './drafts.js';
import { Model } from './model.js';
import { changed, state } from './state.js';
import { call, complain, inTurn, takeTurn } from './turns.js';

/** @import {Buffer} from './buffer.js' */
/** @import {Sheet} from './drafts.js' */
/** @import {Side} from './history.js' */
/** @import {Part} from './model.js' */
/** @import {Clip, Edit, Marks, View} from './types.js' */

/** @type {Map<string, Drafts>} By folder, since a game may go to another and come back. */
export const allDrafts = new Map();

/** Those of the folder that the page is in. */
export let drafts = new Drafts('');

/** @param {Drafts} next */
export function useDrafts(next) {
  drafts = next;
  allDrafts.set(next.dir, next);
}

export const openSheet = () => drafts.sheet(state.file);

/** @param {string} file */
export const isDirty = (file) => Boolean(drafts.buffers.get(file)?.isDirty);

/** Whether the disk no longer has the version that a buffer began from. @param {Buffer} buffer */
export const isBehind = ({ name, disk }) => disk.base !== (state.folder.versions[name] ?? '');

export const fileNames = () => [...new Set([...Object.keys(state.folder.versions), ...drafts.dirty.map(({ name }) => name)])].sort();

/** What a request says of the page's files. */
export const deskNow = () => drafts.request(state.file);

/** @type {WeakMap<Part, {sheet: Sheet, numbering: number}>} Where each model came from, by its top node. */
const origins = new WeakMap();

/** @param {Part} part */
export const originOf = (part) => origins.get(part.ancestry[0]);

/** @param {View | undefined} view */
function present(view) {
  const sheet = openSheet();
  Object.assign(state, { view, model: view?.scene ? new Model(view.scene, view.kinds) : undefined, marks: sheet.marks });
  if (state.model) origins.set(state.model.parts[0], { sheet, numbering: sheet.numbering });
  changed('view', 'selection', 'folder', 'drafts');
}

/**
 * Takes in what the server has drawn.
 * @param {Sheet} sheet
 * @param {View} view
 * @param {Map<Buffer, string>} sent The texts that the request gave.
 * @param {boolean} keepsIds It shows an edit that moves no node.
 */
function accept(sheet, view, sent, keepsIds = false) {
  sheet.drawn = new Map(Object.entries(view.files).flatMap(([name, disk]) => {
    const buffer = disk ? sheet.drafts.adopt(name, disk) : sheet.drafts.buffers.get(name);
    return buffer ? [[buffer, view.changes[name]?.text ?? disk?.text ?? sent.get(buffer) ?? buffer.text]] : [];
  }));
  const outline = JSON.stringify(view.scene?.nodes.map(({ id, title, detail }) => [id, title, detail])) ?? '';
  const isRenumbered = outline !== sheet.outline && !keepsIds;
  Object.assign(sheet, { outline, numbering: sheet.numbering + Number(isRenumbered), marks: view.marks });
  if (sheet !== openSheet()) return changed('folder', 'drafts');
  if (view.selected) Object.assign(state, { selected: view.selected, group: [view.selected, ...view.also ?? []] });
  else if (isRenumbered) state.group = [];
  return present(view);
}

/**
 * Draws the open file. Call it in turn.
 * @param {(sheet: Sheet) => Map<Buffer, string>} kept The files to draw as the page has them even if they are saved. The disk gives the others.
 * @param {() => boolean} isWanted Asked once the reply is there.
 */
export async function draw(kept = (sheet) => sheet.texts, isWanted = () => true) {
  const sheet = openSheet();
  if (!sheet.name) return present(undefined);
  const [sent, { look }] = [drafts.unsavedAnd(kept(sheet)), sheet];
  sheet.look = undefined;
  /** @type {View} */
  const view = await call('view', { ...drafts.request(sheet.name, sent), marks: look?.marks ?? sheet.marks }).catch((error) => {
    if (sheet === openSheet() && !(error instanceof Offline)) present(undefined);
    throw error;
  });
  return isWanted() ? accept(sheet, { ...view, selected: state.showsAgent ? '' : look?.selected ?? '' }, sent) : undefined;
}

/** @type {Promise<void> | undefined} */
let waitingRedraw;

/** Shows that texts have changed, and draws the open file again in its turn. */
export function redraw() {
  changed('folder', 'drafts');
  return waitingRedraw ??= inTurn(() => {
    waitingRedraw = undefined;
    return draw();
  });
}

/** Makes a file the open one at once, so that nothing more can go into the last. Its diagram follows. @param {string} file */
export function turnTo(file) {
  Object.assign(state, { file, selected: '', showsAgent: false });
  drafts.file = file;
  history.replaceState(null, '', `#${encodeURIComponent(file)}`);
  present(state.view && { ...state.view, scene: null, why: '', guess: '', advice: [] }); // what it says of the folder still holds
}

/** Opens a file for the user. @param {string} file */
export function open(file) {
  if (file !== state.file || state.showsAgent) turnTo(file);
  return redraw();
}

/** Folds or unfolds a node, or opens or closes the graph that it uses. @param {keyof Marks} mark @param {string} id */
export function toggleMark(mark, id) {
  const sheet = openSheet();
  return inTurn(() => {
    const ids = sheet.marks[mark];
    sheet.marks = { ...sheet.marks, [mark]: ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id] };
    return draw();
  });
}

/** Gives a file the text that the user has typed into it. @param {Buffer} buffer @param {string} text @param {unknown} gesture */
export function type(buffer, text, gesture) {
  if (!buffer.isDirty) buffer.typedAt = performance.now();
  drafts.buffers.set(buffer.name, buffer); // its file may have just gone from the disk
  drafts.history.change(drafts.sheet(buffer.name), new Map([[buffer, text]]), { gesture });
  redraw();
}

/** Returns a request about a node, in the texts that its diagram was drawn from. @param {Part} part */
function requestAbout(part) {
  const { sheet, numbering } = originOf(part) ?? {};
  if (!sheet || numbering !== sheet.numbering) throw new Error('The graph changed before that could be done. Do it again.');
  const sent = sheet.drafts.unsavedAnd(sheet.drawn);
  return { sheet, sent, request: { ...sheet.drafts.request(sheet.name, sent), marks: sheet.marks } };
}

/** Returns the texts that an edit leaves, with what has been typed since its request. @param {Drafts} files @param {View} view @param {Map<Buffer, string>} sent */
function textsAfter(files, view, sent) {
  return new Map(Object.entries(view.changes).map(([name, { before, text }]) => {
    const drafted = [...sent.keys()].find((buffer) => buffer.name === name);
    const buffer = drafted ?? files.adopt(name, before);
    const combined = combine(sent.get(buffer) ?? before.text, text, buffer.text);
    if (combined === undefined) throw new Error(`That part of ${name} was being typed in meanwhile. Do it again.`);
    files.buffers.set(name, buffer);
    return [buffer, combined];
  }));
}

/** Makes an edit of a node now. Call it in turn. @param {Part} part @param {Edit} edit @param {unknown} [gesture] */
export async function apply(part, edit, gesture) {
  const { sheet, sent, request } = requestAbout(part);
  const before = { selected: state.selected, marks: sheet.marks };
  const keepsIds = edit.op === 'set' || edit.op === 'comment';
  /** @type {View} */
  const view = await call('view', { ...request, edit: { node: part.id, ...edit } });
  const looks = { before: keepsIds ? { ...before, selected: part.id } : before, after: { selected: view.selected, marks: view.marks } };
  sheet.drafts.history.change(sheet, textsAfter(sheet.drafts, view, sent), { looks, gesture });
  const hasMovedOn = keepsIds || state.selected !== before.selected || state.showsAgent;
  accept(sheet, hasMovedOn ? { ...view, selected: '' } : view, sent, keepsIds);
  if (view.notes) toast(view.notes.join('\n'));
  if (sheet !== openSheet() || [...sheet.drawn].some(([buffer, text]) => buffer.text !== text)) redraw();
}

/** How many edits of nodes are waiting for their turn or their reply. */
let editsUnderWay = 0;

/** Runs a job that may edit nodes, in its turn. The caller deals with its error. @param {() => unknown} job */
export function editing(job) {
  editsUnderWay++;
  return takeTurn(job).finally(() => editsUnderWay--);
}

/** @param {Part} part @param {Edit} change */
export const edit = (part, change) => editing(() => apply(part, change)).catch(complain);

/** Returns a function for the edits of one drag. They are undone together, and one that is still waiting gives way to the next. @param {Part} part */
export function gesture(part) {
  /** @type {Edit | undefined} */
  let latest;
  const send = (/** @type {Edit} */ change) => {
    latest = change;
    return editing(() => latest === change && apply(part, change, send)).catch(complain);
  };
  return send;
}

/** Call it in turn. @param {Part[]} parts @param {boolean} cut They are about to be removed. @returns {Promise<Clip>} */
export const clipOf = ([part, ...more], cut = false) => call('copy', { ...requestAbout(part).request, node: part.id, more: more.map(({ id }) => id), cut });

export const canUndo = () => Boolean(drafts.history.next(openSheet(), 'before'));
export const canRedo = () => Boolean(drafts.history.next(openSheet(), 'after'));

/** @param {Sheet} sheet @param {Side} side */
function travel(sheet, side) {
  const step = sheet.drafts.history.next(sheet, side);
  if (!step) return;
  const others = sheet.drafts.history.travel(step, side).filter((buffer) => buffer !== sheet.buffer);
  if (others.length > 0) toast(`That changed ${others.map(({ name }) => name).join(', ')}.`);
  if (step.sheet === sheet) sheet.look = step.looks?.[side];
  if (sheet === openSheet()) state.showsAgent = false;
  redraw();
}

/** Waits for the edits that came first, except in the text, where more typing may follow at once. @param {Side} side */
async function travelInOrder(side) {
  const sheet = openSheet();
  if (editsUnderWay === 0 || document.activeElement?.id === 'text') travel(sheet, side);
  else await editing(() => travel(sheet, side));
}

export const undo = () => travelInOrder('before').catch(complain);
export const redo = () => travelInOrder('after').catch(complain);
