// What the page says when work is at risk, or a file cannot be edited: the banner, and the word in the header.

import { isNative } from './buffer.js';
import { allDrafts, drafts, isBehind } from './desk.js';
import { showModal } from './dialogs.js';
import { button, byId, h, show } from './dom.js';
import { copyFile, createFile } from './files.js';
import { settle } from './saving.js';
import { on, state } from './state.js';
import { nextProblem } from './text.js';
import { goToFolder } from './watch.js';

/** @import {Sheet} from './drafts.js' */

/** @param {string} dir */
export const folderName = (dir) => dir.split(/[\\/]/).at(-1);

/** Returns a file as UTF-8 in base64, with its line ends. Fields that are not applied yet follow as comments. @param {Sheet} sheet */
function bytesOf({ name, buffer, typings }) {
  const original = atob(buffer?.disk.data ?? '');
  const unapplied = [...typings.values()].map(({ label, text }) => `${/\.json$/i.test(name) ? '//' : '#'} Not applied yet: ${`${label}: ${text}`.replace(/\s+/g, ' ')}\n`);
  const text = (buffer?.text ?? '').replace(/[^\n]$/, unapplied.length > 0 ? '$&\n' : '$&') + unapplied.join('');
  const marked = (/^(\xef\xbb\xbf|\xff\xfe|\xfe\xff)/.test(original) ? '\ufeff' : '') + (/\r\0?\n/.test(original) ? text.replaceAll('\n', '\r\n') : text);
  return btoa(Array.from(new TextEncoder().encode(marked), (byte) => String.fromCharCode(byte)).join(''));
}

/** With no server to save them, the drafts of every folder leave through the browser. */
const downloads = () => [...allDrafts.values()].flatMap((each) => [...each.buffers.keys()].map((name) => each.sheet(name)))
  .filter(({ buffer, typings }) => buffer?.isDirty || typings.size > 0)
  .map((sheet) => ({ name: sheet.name, href: `data:application/octet-stream;base64,${bytesOf(sheet)}` }));

/** @param {ReturnType<typeof downloads>} files */
const links = (files) => files.map(({ name, href }) => h('a', { href, download: name.split('/').at(-1) }, name));

function showDownloads() {
  const files = downloads();
  showModal(h('dialog', {}, h('form', {}, h('h2', {}, 'Download what is unsaved'), ...links(files), files.length === 0 && h('p', {}, 'All is saved.'))));
}

function showStall() {
  show(byId('stall'), state.stalled, () => (state.stalled ? [
    h('span', {}, 'The editor is not answering. Is its process paused? What you type is kept.'), button('Download', showDownloads, { id: 'download' })] : []));
}

function showBanner() {
  const { view, file, offline, isStored, folder: { movedTo } } = state;
  const isForeign = Boolean(view?.scene) && !isNative(file) && !state.showsAgent;
  const behind = drafts.dirty.filter(isBehind);
  const elsewhere = [...allDrafts.values()].filter((other) => other !== drafts && other.hasUnsaved).map(({ dir }) => dir);
  const rescued = offline ? downloads() : [];
  show(byId('banner'), [offline, rescued, file, behind.map(({ name }) => name), isForeign && [view?.guess], movedTo, elsewhere, isStored], () => [
    offline && h('p', { class: 'error' }, offline, rescued.length > 0 && h('span', {}, 'Download what is unsaved:', ...links(rescued))),
    !isStored && h('p', { class: 'warning' }, 'The browser’s storage is full or turned off, and cannot keep your unsaved work. Save it before you reload the page.'),
    movedTo && h('p', {}, `The game has moved on to ${folderName(movedTo)}. You can still edit and save here.`, button('Follow it', () => goToFolder(movedTo), { id: 'follow-game', class: 'primary' })),
    ...elsewhere.map((dir) => h('p', {}, `You have unsaved work in ${folderName(dir)}.`, button('Go there', () => goToFolder(dir), { class: 'go-back' }))),
    ...behind.map((buffer) => h('p', { class: 'warning' }, `${buffer.name} has changed on disk since you began to edit it.`, button('Compare…', () => settle(buffer), { 'data-compare': buffer.name }))),
    isForeign && h('p', {}, `This file is not in the native format. You can run and watch it, and edit a copy. ${view?.guess ?? ''}`,
      button('Save a native copy', () => copyFile(file), { id: 'convert', class: 'primary' })),
  ]);
}

function showEmptyStage() {
  const { view, file, showsAgent, folder } = state;
  const hasText = drafts.buffers.has(file);
  show(byId('empty'), [file, view?.why, showsAgent, folder.dir, hasText], () => {
    if (folder.dir && !file) return [h('p', {}, 'This folder has no behaviour files yet.'), button('New file', createFile, { class: 'primary' })];
    return view?.why && !showsAgent ? [h('p', { class: 'problem error' }, view.why), hasText && button('Go to the error', nextProblem)] : [];
  });
}

export function startNotices() {
  on(['folder', 'selection', 'drafts'], () => {
    showStall();
    showBanner();
    showEmptyStage();
  });
}
