// Writing files, and settling what to keep of one that has changed on disk meanwhile.

import { Buffer } from './buffer.js';
import { drafts, fileNames, redraw } from './desk.js';
import { showModal, toast } from './dialogs.js';
import { button, h, isQuietSince } from './dom.js';
import { changed, state } from './state.js';
import { call, complain, inTurn, takeTurn } from './turns.js';

/** @import {Drafts} from './drafts.js' */
/** @import {Comparison, Created, Reloaded, Saved} from './types.js' */

/** Tells the user that the disk has changed, and what the game made of it. @param {string} done @param {Reloaded | null} reloaded @param {string[]} notes */
export function announce(done, reloaded, notes = []) {
  if (reloaded?.errors) toast([`${done}, but the game keeps the old version:`, ...reloaded.errors.slice(0, 4), ...notes].join('\n'), 'error');
  else toast([reloaded ? `${done}, and reloaded the game.` : done, ...(reloaded?.restarts ?? []).slice(0, 4).map((text) => `Restarted ${text}`), ...notes].join('\n'));
}

/**
 * Writes some files and no others. Call it in turn.
 * @param {Drafts} files
 * @param {Buffer[]} buffers
 * @param {string[]} notes To show once they are saved.
 * @returns {Promise<Buffer[]>} Those that had changed on disk.
 */
async function write(files, buffers, notes = []) {
  const sent = new Map(buffers.map((buffer) => [buffer, buffer.text]));
  /** @type {Saved} */
  const { written, conflicts, failures, reloaded } = await call('save', files.request(buffers[0].name, sent));
  for (const [buffer, text] of sent) if (written[buffer.name]) buffer.disk = { ...written[buffer.name], text };
  if (files === drafts) Object.assign(state.folder.versions, conflicts, ...Object.entries(written).map(([name, { base }]) => ({ [name]: base })));
  changed('folder', 'drafts');
  const done = Object.keys(written).length > 0 && `Saved ${Object.keys(written).join(', ')}`;
  const faults = [...failures, ...Object.keys(conflicts).map((name) => `${name} has changed on disk`)];
  if (faults.length > 0) toast([done, `Not saved: ${faults.join('\n')}`].filter(Boolean).join('\n'), 'error');
  else if (done) announce(done, reloaded, notes);
  return buffers.filter(({ name }) => name in conflicts);
}

/** Saves every file that has changes. One that is first typed in while this waits for its turn is left out. */
export async function save() {
  const [files, askedAt] = [drafts, performance.now()];
  if (state.stalled) toast('It will be saved once the editor answers.');
  const conflicts = await takeTurn(() => {
    const buffers = files.dirty.filter(({ typedAt }) => typedAt < askedAt);
    const refused = files.typings.filter(({ typing }) => typing.stage === 'refused').map(({ typing }) => `Not applied, and so not saved: ${typing.label}: ${typing.text}`);
    if (buffers.length > 0) return write(files, buffers, refused);
    toast(['There is nothing to save.', ...refused].join('\n'));
    return [];
  }).catch((error) => toast(`Not saved: ${error.message}`, 'error'));
  if (files !== drafts || !isQuietSince(askedAt)) return; // a question would take the keys that are meant for the text
  for (const buffer of conflicts ?? []) if (!await settle(buffer)) return;
}

/** Begins a file, unsaved. Call it in turn. @param {string} name @param {string} from The file to copy, or ''. */
export async function begin(name, from) {
  /** @type {Created} */
  const { data, text, notes } = await call('create', { ...drafts.request(name), from });
  const buffer = new Buffer(name, { data, base: '', text: '' }, text);
  drafts.buffers.set(name, buffer);
  return { buffer, notes };
}

/** Writes a native copy of a file as the page has it, and nothing else. Call it in turn. @param {string} name @param {string} from */
export async function saveCopy(name, from) {
  const { buffer, notes } = await begin(name, from);
  await write(drafts, [buffer], notes);
}

/** @param {string} file */
function nameForMine(file) {
  for (let n = 1; ; n++) {
    const name = file.replace(/([^/.]*)([^/]*)$/, (_, stem, ending) => `${stem}-mine${n > 1 ? n : ''}${ending}`);
    if (!fileNames().includes(name)) return name;
  }
}

/** @param {string} heading @param {string} diff A unified one. */
const diffPane = (heading, diff) => h('section', {}, h('h3', {}, heading), h('pre', {}, ...diff.split('\n').filter((line) => /^[-+ @]/.test(line)).map((line) => (
  h('div', { class: { '+': 'added', '-': 'removed', '@': 'hint' }[line[0]] }, line[0] === '@' ? `line ${/\d+/.exec(line)}` : line)))));

/** @typedef {{id: string, label: string, about: string, take: () => unknown}} Way */

/** Each can be undone, so none is final. @param {Buffer} buffer @param {Comparison} comparison @returns {Way[]} */
function waysToSettle(buffer, { disk, merged }) {
  const [mine, copy] = [buffer.text, nameForMine(buffer.name)];
  const rebase = (/** @type {string[]} */ ...texts) => {
    buffer.disk = disk;
    if (disk.base) state.folder.versions[buffer.name] = disk.base;
    for (const text of texts) drafts.history.change(drafts.sheet(buffer.name), new Map([[buffer, text]]));
    redraw();
  };
  const keepBoth = async () => {
    await saveCopy(copy, buffer.name);
    if (buffer.text === mine && !drafts.buffers.get(copy)?.isDirty) rebase(disk.text);
  };
  const overwrite = () => {
    rebase(disk.text, mine);
    inTurn(() => write(drafts, [buffer]));
  };
  if (!disk.base) {
    return [{ id: 'overwrite', label: 'Save mine', about: 'The file is back, with your changes.', take: overwrite },
      { id: 'theirs', label: 'Leave it deleted', about: 'Undo brings yours back.', take: () => rebase('') }];
  }
  return [
    ...(merged === null ? [] : [{ id: 'merge', label: 'Merge them', about: 'The changes are to different lines. Look at the result, then save.', take: () => rebase(merged) }]),
    { id: 'both', label: 'Keep both', about: `Yours is saved as ${copy}.`, take: () => inTurn(keepBoth) },
    { id: 'theirs', label: 'Take the disk’s', about: 'Undo brings yours back.', take: () => rebase(disk.text) },
    { id: 'overwrite', label: 'Overwrite with mine', about: 'Undo brings the disk’s back.', take: overwrite },
  ];
}

/** Shows what differs between a draft and the disk, and does as the user chooses. @param {Buffer} buffer @returns {Promise<boolean>} False for Cancel. */
export async function settle(buffer) {
  const body = h('div', { class: 'comparison' }, 'Comparing…');
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', { id: 'conflict' }, h('form', {}, h('h2', {}, `${buffer.name} has changed on disk`), body,
    h('footer', {}, button('Decide later', () => dialog.close(), { autofocus: true }))));
  const closed = showModal(dialog);
  takeTurn(async () => {
    /** @type {Comparison} */
    const comparison = await call('compare', drafts.request(buffer.name, new Map([[buffer, buffer.text]])));
    const choose = (/** @type {Way} */ way) => {
      dialog.close(way.id);
      way.take();
    };
    body.replaceChildren(diffPane('Your changes', comparison.mine), diffPane(comparison.disk.base ? 'The changes on disk' : 'On disk it is deleted', comparison.theirs),
      h('div', { class: 'ways' }, ...waysToSettle(buffer, comparison).flatMap((way) => [button(way.label, () => choose(way), { id: way.id }), h('small', {}, way.about)])));
  }).catch((error) => {
    dialog.close();
    complain(error);
  });
  return Boolean(await closed);
}
