// Keeps unsaved work in the browser, so that it outlives a reload or a closed tab. Each page writes under
// a name of its own, and holds a lock of that name while it lives. A new page takes over what has no owner.

import { Buffer } from './buffer.js';
import { allDrafts } from './desk.js';
import { changed, on, state } from './state.js';

/** @import {Drafts, Typing} from './drafts.js' */
/** @import {Snapshot} from './types.js' */

/** @typedef {{name: string, disk?: Snapshot, text?: string, typings: [string, Typing][]}} Stored */

const owner = crypto.randomUUID();
/** The page that this tab had before. */
let formerOwner = '';
/** @type {Promise<unknown> | undefined} */
let formerHasGone;

/** Takes this page's lock, and waits for that of the last, which may outlast it by a moment. If the tab is a duplicate, that page lives on. */
async function succeedFormerOwner() {
  formerOwner = sessionStorage.getItem('owner') ?? '';
  sessionStorage.setItem('owner', owner);
  await new Promise((held) => navigator.locks.request(owner, () => new Promise(() => held(undefined))).catch(held));
  if (formerOwner) await navigator.locks.request(formerOwner, { signal: AbortSignal.timeout(2000) }, () => {}).catch(() => {});
}

/** @param {string} by @param {string} dir */
const keyOf = (by, dir) => `drafts ${by} ${dir}`;

/** @param {string} key @param {Stored[]} files */
const write = (key, files) => (files.length > 0 ? localStorage.setItem(key, JSON.stringify(files)) : localStorage.removeItem(key));

/** @param {Drafts} drafts @returns {Stored[]} */
function unsavedIn(drafts) {
  return [...new Set([...drafts.dirty.map(({ name }) => name), ...drafts.typings.map(({ sheet }) => sheet.name)])].map((name) => {
    const { buffer, typings } = drafts.sheet(name);
    return { name, typings: [...typings], ...(buffer?.isDirty && { disk: buffer.disk, text: buffer.text }) };
  });
}

function store() {
  let isStored = true;
  for (const drafts of allDrafts.values()) {
    try {
      write(keyOf(owner, drafts.dir), unsavedIn(drafts));
    } catch {
      isStored &&= !drafts.hasUnsaved; // the browser's storage is full, or turned off
    }
  }
  if (isStored === state.isStored) return;
  state.isStored = isStored;
  changed('folder');
}

/** @param {Drafts} drafts @param {Stored} file @returns {boolean} False if the page has unsaved work in that file already. */
function takeOver(drafts, { name, disk, text, typings }) {
  const sheet = drafts.sheet(name);
  if (sheet.buffer?.isDirty || sheet.typings.size > 0) return false;
  if (disk) drafts.buffers.set(name, new Buffer(name, disk, text));
  for (const [key, typing] of typings) sheet.typings.set(key, { ...typing, numbering: undefined, stage: 'refused', why: typing.why ?? 'The page was closed first. Press Enter in the field to apply it.' });
  return true;
}

/** @param {Drafts} drafts */
async function takeOverOrphans(drafts) {
  await (formerHasGone ??= succeedFormerOwner());
  const living = (await navigator.locks.query()).held?.map(({ name }) => name) ?? [];
  const owners = Object.keys(localStorage).map((key) => key.split(' ')[1]).sort((a, b) => Number(b === formerOwner) - Number(a === formerOwner));
  for (const other of new Set(owners.filter((name) => name !== owner && !living.includes(name)))) {
    /** @type {Stored[]} */
    const files = JSON.parse(localStorage.getItem(keyOf(other, drafts.dir)) ?? '[]');
    write(keyOf(other, drafts.dir), files.filter((file) => !takeOver(drafts, file)));
  }
}

/** Takes over what pages that have gone left unsaved in a folder. @param {Drafts} drafts @returns {Promise<string[]>} The files. */
export async function recover(drafts) {
  await takeOverOrphans(drafts).catch(() => {}); // the page works without the browser's storage, and says so once that matters
  store();
  return unsavedIn(drafts).map(({ name }) => name);
}

export function startStorage() {
  let timer = 0;
  on(['drafts'], () => {
    timer ||= setTimeout(() => {
      timer = 0;
      store();
    }, 200);
  });
  addEventListener('pagehide', store);
  addEventListener('beforeunload', (event) => { if ([...allDrafts.values()].some((drafts) => drafts.hasUnsaved)) event.preventDefault(); });
}
