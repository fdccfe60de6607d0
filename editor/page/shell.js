// What stands around the canvas: the toolbar and the dock.

import { showKeys } from './commands.js';
import { canRedo, canUndo, drafts, open, redo, undo } from './desk.js';
import { button, byId, clamp, h, show, track } from './dom.js';
import { folderName } from './notices.js';
import { openTab, showAgent } from './run.js';
import { save } from './saving.js';
import { on, select, state } from './state.js';
import { goToLine } from './text.js';
import { dropTyping } from './typing.js';

/** @import {Problem} from './types.js' */

function showToolbar() {
  const unsaved = drafts.dirty.map(({ name }) => name);
  byId('title').textContent = `${folderName(state.folder.dir)} / ${state.file}`;
  byId('title').title = state.folder.dir;
  document.title = `${unsaved.length > 0 ? '• ' : ''}${state.file} – ebimiso`;
  const saved = unsaved.length > 1 ? ` ${unsaved.length} files` : unsaved.length === 1 && unsaved[0] !== state.file ? ` ${unsaved[0]}` : '';
  show(byId('toolbar'), [unsaved, saved, canUndo(), canRedo()], () => [
    button('Undo', undo, { disabled: !canUndo(), title: 'Ctrl+Z', 'data-key': 'undo' }),
    button('Redo', redo, { disabled: !canRedo(), title: 'Ctrl+Shift+Z', 'data-key': 'redo' }),
    button(`Save${saved}`, save, { id: 'save', class: unsaved.length > 0 && 'primary', title: ['Ctrl+S', ...unsaved].join('\n') }),
    button('Keys', showKeys, { title: '?' }),
  ]);
}

/** Selects a node of a file. @param {string} file @param {() => string | undefined} find Its id, once the file is drawn. @returns {Promise<boolean>} False if it has none. */
async function goToNode(file, find) {
  if (state.showsAgent) showAgent(false);
  if (file !== state.file) await open(file);
  if (file !== state.file) return true; // the user has gone elsewhere meanwhile
  const node = find();
  if (node) select(node);
  return Boolean(node);
}

/** @param {Problem} problem */
async function goTo({ file, line, column, message, node }) {
  const find = () => (file === state.file && node) || state.view?.problems.find((other) => other.file === file && other.line === line && other.message === message)?.node;
  if (file && !await goToNode(file, find)) await goToLine(file, line, column);
}

/** @param {Problem} problem */
const severityOf = ({ warning, isNote }) => (isNote ? 'note' : warning ? 'warning' : 'error');

/** @returns {Problem[]} The loader's and the advice on keys, those of the open file first. */
function allProblems() {
  const advice = (state.view?.advice ?? []).map((given) => ({ ...given, file: state.file, warning: true, isNote: !given.warning }));
  return [...state.view?.problems ?? [], ...advice].sort((a, b) => Number(b.file === state.file) - Number(a.file === state.file));
}

function showDock() {
  const problems = allProblems();
  const refused = drafts.typings.filter(({ typing }) => typing.stage === 'refused');
  const count = problems.filter(({ isNote }) => !isNote).length + refused.length;
  /** @type {[typeof state.tab, string][]} */
  const tabs = [['problems', 'Problems'], ['text', 'Text'], ['dry', 'Dry run'], ['live', 'Live game']];
  const severity = refused.length > 0 || problems.some(({ warning }) => !warning) ? 'error' : 'warning';
  byId('dock').dataset.tab = state.tab;
  show(byId('tabs'), [state.tab, state.folder.hasGame, count, severity], () => tabs.map(([tab, label]) => h('button', {
    type: 'button', role: 'tab', id: `tab-${tab}`, 'aria-selected': String(tab === state.tab), click: () => openTab(tab),
    disabled: tab === 'live' && !state.folder.hasGame, title: tab === 'live' && !state.folder.hasGame && 'For a page that a running game serves',
  }, label, tab === 'problems' && count > 0 && h('i', { class: severity }, count))));
  show(byId('problems'), [problems, refused.map(({ sheet, key, typing }) => [sheet.name, key, typing])], () => [
    count === 0 && h('p', { class: 'hint' }, 'The loader finds nothing wrong.'),
    ...refused.map(({ sheet, key, typing }) => h('div', { class: 'unapplied' },
      h('button', { type: 'button', class: 'line error', click: () => goToNode(sheet.name, () => typing.node) },
        h('small', {}, sheet.name), h('span', {}, `Not applied: ${typing.label}: ${typing.text} (${typing.why})`)),
      button('Discard', () => dropTyping(sheet, key), { class: 'bare' }))),
    ...problems.map((problem) => h('button', { type: 'button', class: `line ${severityOf(problem)}`, click: () => goTo(problem) },
      h('small', {}, problem.file && `${problem.file}:${problem.line}`), h('span', {}, problem.message)))]);
}

export function startShell() {
  on(['folder'], showToolbar);
  on(['folder', 'drafts', 'tab'], showDock);
  byId('splitter').addEventListener('pointerdown', (press) => {
    press.preventDefault();
    track(press, { move: (event) => { byId('dock').style.height = `${clamp(innerHeight - event.clientY, 38, innerHeight - 160)}px`; } });
  });
}
