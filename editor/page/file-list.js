// The list of files, and the search in their names and text.

import { deskNow, drafts, fileNames, isDirty, open } from './desk.js';
import { pick, search } from './dialogs.js';
import { button, byId, h, show } from './dom.js';
import { copyFile, createFile, deleteFile, discard, moveFile, restoreFile } from './files.js';
import { on, state } from './state.js';
import { goToLine } from './text.js';
import { call, inTurn } from './turns.js';

/** @import {Found} from './types.js' */

const query = /** @type {HTMLInputElement} */ (byId('find-file'));

/** @type {Found} */
let found = { hits: [], more: false };

/** The files whose path holds every word of the query, the best first. */
function matchingFiles() {
  const words = query.value.toLowerCase().split(/\s+/);
  const rank = (/** @type {string} */ file) => Number(!file.slice(file.lastIndexOf('/') + 1).toLowerCase().startsWith(words[0]));
  return fileNames().filter((file) => words.every((word) => file.toLowerCase().includes(word))).sort((a, b) => rank(a) - rank(b));
}

/** @param {string} file @param {MouseEvent} event */
function showMenu(file, event) {
  event.preventDefault();
  const choices = [
    { label: 'Rename or move…', take: () => moveFile(file) },
    { label: 'Save a copy…', take: () => copyFile(file) },
    ...(isDirty(file) ? [{ label: 'Discard the unsaved changes…', take: () => discard(file) }] : []),
    { label: 'Delete…', take: () => deleteFile(file) },
  ];
  const { left, bottom } = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  pick(file, (text) => search(choices, text), { x: left, y: bottom });
}

/** @param {{name: string, folder: string, dirty: boolean, broken: boolean}} file */
const fileRow = ({ name, folder, dirty, broken }) => h('div', { class: 'file', contextmenu: (event) => showMenu(name, event) },
  button(name.slice(folder.length), () => { byId('stage').focus(); open(name); }, { class: `line ${broken ? 'error' : ''}`, 'data-file': name, 'data-key': name, title: name, 'aria-current': String(name === state.file) }),
  dirty && button('●', () => discard(name), { class: 'bare', title: 'Unsaved. Click to discard the changes.' }),
  h('button', { type: 'button', class: 'bare more', 'data-menu': name, 'aria-label': `Rename, move, copy or delete ${name}`, click: (event) => showMenu(name, event) }, '⋯'));

const hitRows = () => [
  found.hits.length > 0 && h('h3', {}, 'In the text'),
  ...found.hits.map(({ file, line, text }) => h('button', { type: 'button', class: 'line hit', title: text, click: () => goToLine(file, line) },
    h('small', {}, `${file}:${line}`), h('code', {}, text))),
  found.more && h('p', { class: 'hint' }, 'There are more; type more to narrow it.'),
];

let revealed = '';

function render() {
  const isSearching = Boolean(query.value.trim());
  const broken = new Set(state.view?.problems.filter(({ warning }) => !warning).map(({ file }) => file));
  const files = matchingFiles().map((name) => ({ name, folder: isSearching ? '' : name.slice(0, name.lastIndexOf('/') + 1), dirty: isDirty(name), broken: broken.has(name) }))
    .sort((a, b) => a.folder.localeCompare(b.folder));
  const deleted = drafts.deleted.map(({ buffer }) => buffer.name);
  byId('files').classList.toggle('searching', isSearching);
  show(byId('file-list'), [files, state.file, isSearching && found, deleted], () => [
    ...files.flatMap((file, i) => [file.folder !== (files[i - 1]?.folder ?? '') && h('p', { class: 'hint' }, file.folder), fileRow(file)]),
    ...(isSearching ? hitRows() : drafts.deleted.map((gone) => (
      h('div', { class: 'file deleted' }, h('s', {}, gone.buffer.name), button('Bring back', () => restoreFile(gone), { class: 'bare' }))))),
    isSearching && files.length + found.hits.length === 0 && h('p', { class: 'hint' }, 'No file matches.'),
  ]);
  if (revealed !== state.file) byId('files').querySelector(`[data-file="${CSS.escape(state.file)}"]`)?.scrollIntoView({ block: 'nearest' });
  revealed = state.file;
}

function searchTexts() {
  const wanted = query.value.trim();
  found = { hits: [], more: false };
  render();
  inTurn(async () => {
    if (wanted.length < 2 || wanted !== query.value.trim() || !state.file) return;
    const result = await call('search', { ...deskNow(), query: wanted });
    if (wanted === query.value.trim()) found = result;
    render();
  });
}

export const findFile = () => query.select();

export function startFileList() {
  on(['folder'], render);
  byId('new').addEventListener('click', createFile);
  query.addEventListener('input', searchTexts);
  query.addEventListener('keydown', (event) => {
    const first = byId('file-list').querySelector('button');
    if (event.key === 'ArrowDown') first?.focus();
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    byId('stage').focus();
    if (event.key === 'Enter') first?.click();
    query.value = '';
    revealed = '';
    render();
  });
}
