// What stands around the canvas: the toolbar, the files, the banner and the dock.

import { showKeys } from './commands.js';
import { canRedo, canUndo, create, fileNames, gesture, isBehind, isDirty, open, redo, revert, save, undo, unsavedWork } from './desk.js';
import { button, byId, clamp, h, show, track } from './dom.js';
import { openTab, showAgent } from './run.js';
import { on, select, selection, state } from './state.js';

/** @import {Problem} from './types.js' */

const text = /** @type {HTMLTextAreaElement} */ (byId('text'));

function showToolbar() {
  const unsaved = fileNames().filter(isDirty).length;
  byId('title').textContent = `${state.folder.dir.split(/[\\/]/).at(-1)} / ${state.file}`;
  byId('title').title = state.folder.dir;
  document.title = `${unsaved ? '• ' : ''}${state.file} – ebimiso`;
  show(byId('toolbar'), [unsaved, canUndo(), canRedo()], () => [
    button('Undo', undo, { disabled: !canUndo(), title: 'Ctrl+Z', 'data-key': 'undo' }),
    button('Redo', redo, { disabled: !canRedo(), title: 'Ctrl+Shift+Z', 'data-key': 'redo' }),
    button(unsaved > 1 ? `Save ${unsaved} files` : 'Save', save, { id: 'save', class: unsaved > 0 && 'primary', title: 'Ctrl+S' }),
    button('Keys', showKeys, { title: '?' }),
  ]);
}

let revealed = '';

function showFiles() {
  const broken = new Set(state.view?.problems.filter(({ warning }) => !warning).map(({ file }) => file));
  const files = fileNames().map((name) => ({ name, folder: name.slice(0, name.lastIndexOf('/') + 1), dirty: isDirty(name), broken: broken.has(name) }))
    .sort((a, b) => a.folder.localeCompare(b.folder));
  show(byId('files'), [files, state.file], () => [
    h('h3', {}, 'Files', button('+ new', () => create(), { id: 'new', title: 'N' })),
    ...files.flatMap(({ name, folder, dirty, broken: hasErrors }, i) => [
      folder !== (files[i - 1]?.folder ?? '') && h('p', { class: 'hint' }, folder),
      h('div', { class: 'file' },
        button(name.slice(folder.length), () => open(name), { class: `line ${hasErrors ? 'error' : ''}`, 'data-file': name, 'aria-current': String(name === state.file) }),
        dirty && button('●', () => revert(name), { class: 'bare', title: 'Unsaved. Click to discard the changes.' })),
    ]),
  ]);
  if (revealed !== state.file) byId('files').querySelector(`[data-file="${CSS.escape(state.file)}"]`)?.scrollIntoView({ block: 'nearest' });
  revealed = state.file;
}

/** With no server to save them, the drafts leave through the browser. */
function downloads() {
  const links = unsavedWork().map(([file, { data }]) => h('a', { href: `data:application/octet-stream;base64,${data}`, download: file.split('/').at(-1) }, file));
  return links.length > 0 && h('span', {}, 'Download what is unsaved:', ...links);
}

function showBanner() {
  const { view, file, offline } = state;
  const isForeign = view && !view.native && !state.showsAgent;
  show(byId('banner'), [offline, file, isBehind(file), isForeign, !view?.scene], () => [
    offline && h('p', { class: 'error' }, offline, downloads()),
    isBehind(file) && h('p', { class: 'warning' }, `${file} has changed on disk since you began to edit it.`, button('Discard my changes', () => revert(file))),
    isForeign && view.scene && h('p', {}, 'This file is not in the native format. You can run and watch it, and edit a copy.',
      button('Save a native copy', () => create(file), { id: 'convert', class: 'primary' })),
  ]);
  show(byId('empty'), [file, view?.why, state.showsAgent, state.folder.dir], () => {
    if (state.folder.dir && !file) return [h('p', {}, 'This folder has no behaviour files yet.'), button('New file', () => create(), { class: 'primary' })];
    return view?.why && !state.showsAgent ? [h('p', { class: 'problem error' }, view.why), button('Show the text', () => openTab('text'))] : [];
  });
}

/** @param {number} line */
function showLine(line) {
  const lines = text.value.split('\n');
  const start = lines.slice(0, line - 1).join('\n').length + (line > 1 ? 1 : 0);
  text.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  const height = parseFloat(getComputedStyle(text).lineHeight);
  text.style.setProperty('--line', `${(line - 1) * height}px`);
  text.scrollTop = clamp(text.scrollTop, (line + 2) * height - text.clientHeight, (line - 2) * height);
}

/** @param {Problem} problem */
async function goTo({ file, line, message }) {
  if (state.showsAgent) showAgent(false);
  if (file && file !== state.file) await open(file);
  const node = state.view?.problems.find((other) => other.file === file && other.line === line && other.message === message)?.node;
  if (node) return select(node);
  openTab('text');
  return showLine(line);
}

function showDock() {
  const problems = [...(state.view?.problems ?? [])].sort((a, b) => Number(b.file === state.file) - Number(a.file === state.file));
  /** @type {[typeof state.tab, string][]} */
  const tabs = [['problems', 'Problems'], ['text', 'Text'], ['dry', 'Dry run'], ['live', 'Live game']];
  const severity = problems.some(({ warning }) => !warning) ? 'error' : 'warning';
  byId('dock').dataset.tab = state.tab;
  show(byId('tabs'), [state.tab, state.folder.hasGame, problems.length, severity], () => tabs.map(([tab, label]) => h('button', {
    type: 'button', role: 'tab', id: `tab-${tab}`, 'aria-selected': String(tab === state.tab), click: () => openTab(tab),
    disabled: tab === 'live' && !state.folder.hasGame, title: tab === 'live' && !state.folder.hasGame && 'For a page that a running game serves',
  }, label, tab === 'problems' && problems.length > 0 && h('i', { class: severity }, problems.length))));
  show(byId('problems'), problems, () => [problems.length === 0 && h('p', { class: 'hint' }, 'The loader finds nothing wrong.'),
    ...problems.map((problem) => h('button', { type: 'button', class: `line ${problem.warning ? 'warning' : 'error'}`, click: () => goTo(problem) },
      h('small', {}, problem.file && `${problem.file}:${problem.line}`), h('span', {}, problem.message)))]);
}

/** How many changes to the text are on their way to the server. */
let typing = 0;

function showText() {
  text.readOnly = !state.view?.native || Boolean(state.offline);
  if (typing > 0 || state.tab !== 'text') return;
  if (text.value !== state.view?.text) text.value = state.view?.text ?? '';
  const { line, file } = selection()?.source ?? {};
  if (line && !file && state.view?.native && document.activeElement !== text) showLine(line);
  else text.style.removeProperty('--line');
}

function startText() {
  let send = gesture();
  text.addEventListener('focus', () => { send = gesture(); });
  text.addEventListener('keydown', (event) => { if (event.key === 'Escape') byId('stage').focus(); });
  text.addEventListener('input', () => {
    typing++;
    send({ text: text.value }).then(() => typing--);
  });
}

export function startShell() {
  on(['folder'], () => { showToolbar(); showFiles(); });
  on(['folder', 'selection'], showBanner);
  on(['folder', 'tab'], showDock);
  on(['selection', 'tab'], showText);
  startText();
  byId('splitter').addEventListener('pointerdown', (press) => {
    press.preventDefault();
    track(press, { move: (event) => { byId('dock').style.height = `${clamp(innerHeight - event.clientY, 38, innerHeight - 160)}px`; } });
  });
  addEventListener('beforeunload', (event) => { if (unsavedWork().length > 0) event.preventDefault(); });
}
