// Follows changes on disk, and the game from one folder to the next, whenever that takes nothing from under the user's hands.

import { Offline, messageOf, sleep } from './api.js';
import { allDrafts, drafts, draw, fileNames, isBehind, openSheet, turnTo, useDrafts } from './desk.js';
import { toast } from './dialogs.js';
import { isPressing } from './dom.js';
import { Drafts } from './drafts.js';
import { changed, state } from './state.js';
import { recover } from './storage.js';
import { call, complain, inTurn, isIdle, takeTurn } from './turns.js';

/** @import {Folder} from './types.js' */

/** Whether the user is in the middle of something that rests on what is shown. */
const isBusy = () => !isIdle() || isPressing() || Boolean(document.querySelector('dialog[open]'))
  || drafts.typings.some(({ typing }) => typing.stage === 'open');

/** Whether leaving the folder would leave work behind, or send the next key into another file. */
const isAtWork = () => isBusy() || drafts.hasUnsaved || Boolean(document.activeElement?.matches('#text, #form :is(input, textarea)'));

/** The page has stayed in a folder that the game has left. Only the user ends that. */
let stays = false;
/** The folder has changed since the open file was drawn. */
let isStale = false;

/** @param {string} dir @returns {Promise<Folder>} */
const folderAt = (dir) => call('folder', { dir, stay: true });

/** @param {Folder} folder */
async function enter(folder) {
  const isFirst = !drafts.dir;
  const next = allDrafts.get(folder.dir) ?? new Drafts(folder.dir);
  allDrafts.set(next.dir, next);
  const recovered = next.file ? [] : await recover(next);
  const wanted = isFirst ? decodeURIComponent(location.hash.slice(1)) : next.file || state.file;
  useDrafts(next);
  Object.assign(state, { folder, offline: '' });
  [stays, isStale] = [Boolean(folder.movedTo), true];
  turnTo(fileNames().includes(wanted) ? wanted : firstFile());
  if (recovered.length > 0) toast(`Your unsaved work is back: ${recovered.join(', ')}`);
  await draw();
}

export const firstFile = () => fileNames().find((name) => !name.includes('/')) ?? fileNames()[0] ?? '';

/** Takes the page to a folder that the game is in, or has been in. @param {string} dir */
export const goToFolder = (dir) => inTurn(async () => enter(await folderAt(dir)));

/** Draws the saved files as the disk now has them. */
async function followDisk() {
  const sheet = openSheet();
  for (const buffer of drafts.buffers.values()) {
    const isGone = !state.folder.versions[buffer.name]; // or it can no longer be read
    if (!buffer.isDirty && isBehind(buffer) && (isGone || !sheet.texts.has(buffer))) drafts.drop(buffer);
  }
  if (!state.file) turnTo(firstFile());
  isStale = false;
  await draw(({ texts }) => new Map([...texts].filter(([buffer]) => !isBehind(buffer))), () => {
    isStale = isBusy() || sheet !== openSheet();
    return !isStale;
  });
}

async function lookAtFolder() {
  const folder = await folderAt(drafts.dir);
  if (folder.dir !== drafts.dir) return enter(folder);
  if (folder.movedTo && !stays && !isAtWork()) {
    const games = await folderAt(folder.movedTo);
    if (!isAtWork()) return enter(games);
  }
  stays = Boolean(folder.movedTo);
  if (JSON.stringify(folder) !== JSON.stringify(state.folder) || state.offline) {
    Object.assign(state, { folder, offline: '' });
    isStale = true;
    changed('folder', 'drafts');
  }
  const isOld = [...openSheet().texts.keys()].some((buffer) => !buffer.isDirty && isBehind(buffer));
  return (isStale || isOld) && !isBusy() ? followDisk() : undefined;
}

export async function watchFolder() {
  for (;;) {
    await takeTurn(() => lookAtFolder().catch((error) => {
      if (!(error instanceof Offline) && state.folder.dir) throw error;
      if (state.offline === messageOf(error)) return;
      state.offline = messageOf(error);
      changed('folder', 'selection', 'drafts');
    }), false).catch(complain);
    await sleep(1000);
  }
}
