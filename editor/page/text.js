// The Text tab. What it shows and what it takes belong to one buffer, that of the open file.

import { difference, isNative } from './buffer.js';
import { open, openSheet, redo, type, undo } from './desk.js';
import { byId, clamp, h, show } from './dom.js';
import { openTab } from './run.js';
import { on, selection, state } from './state.js';

/** @import {Buffer} from './buffer.js' */

const text = /** @type {HTMLTextAreaElement} */ (byId('text'));
const gutter = byId('gutter');

/** @type {Buffer | undefined} */
let shown;

const lineHeight = () => parseFloat(getComputedStyle(text).lineHeight);

const caretLine = () => text.value.slice(0, text.selectionStart).split('\n').length;

const ownProblems = () => (state.view?.problems ?? []).filter(({ file }) => file === state.file);

/** Scrolls to a line and tints it, and puts the caret in it. @param {number} line @param {number} column */
function showLine(line, column = 1) {
  const lines = text.value.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const caret = start + [...lines[line - 1] ?? ''].slice(0, column - 1).join('').length;
  const height = lineHeight();
  text.setSelectionRange(caret, caret);
  text.style.setProperty('--line', `${(line - 1) * height}px`);
  text.scrollTop = clamp(text.scrollTop, (line + 2) * height - text.clientHeight, (line - 2) * height);
}

/** Opens a file's text with the caret at a place. @param {string} file @param {number} line @param {number} [column] */
export async function goToLine(file, line, column) {
  const opened = file !== state.file && open(file);
  openTab('text');
  if (!shown) await opened;
  if (state.file !== file || state.tab !== 'text') return;
  text.focus();
  showLine(Math.max(line, 1), column);
}

/** Goes to the open file's first error after the caret, or to a warning if it has no error. */
export function nextProblem() {
  const errors = ownProblems().filter(({ warning }) => !warning);
  const problems = errors.length > 0 ? errors : ownProblems();
  const next = document.activeElement === text && problems.find(({ line }) => line > caretLine()) || problems[0];
  return next ? goToLine(state.file, next.line, next.column) : openTab('text');
}

function showGutter() {
  const count = shown ? text.value.split('\n').length : 0;
  const problems = ownProblems();
  show(gutter, [count, problems], () => [
    h('pre', {}, Array.from({ length: count }, (_, i) => i + 1).join('\n')),
    ...problems.filter(({ line }) => line > 0 && line <= count).sort((a, b) => Number(!a.warning) - Number(!b.warning)).map(({ line, column, message, warning }) => {
      const mark = h('i', { class: warning ? 'warning' : 'error', title: message, click: () => goToLine(state.file, line, column) }, line);
      mark.style.top = `${(line - 1) * lineHeight()}px`;
      return mark;
    }),
  ]);
  gutter.style.translate = `0 ${-text.scrollTop}px`;
}

function showStatus() {
  const problems = ownProblems();
  const problem = problems.find(({ line }) => line === caretLine()) ?? problems.find(({ warning }) => !warning) ?? problems[0];
  show(byId('text-status'), [problem, problems.length], () => [problem
    ? h('button', { type: 'button', class: `line ${problem.warning ? 'warning' : 'error'}`, title: problem.message, click: () => goToLine(state.file, problem.line, problem.column) },
      h('b', {}, `Line ${problem.line}`), h('span', {}, problem.message), h('kbd', {}, problems.length > 1 ? `F8 for the next of ${problems.length}` : 'F8'))
    : h('p', { class: 'hint' }, 'The loader finds nothing wrong in this file.')]);
}

function showText() {
  const { buffer } = openSheet();
  const wanted = buffer?.text ?? '';
  if (buffer !== shown) {
    text.value = wanted;
    text.setSelectionRange(0, 0);
  } else if (text.value !== wanted) {
    const { start, end, text: inserted } = difference(text.value, wanted);
    text.setRangeText(inserted, start, end, 'preserve');
  }
  shown = buffer;
  text.readOnly = !buffer || !isNative(buffer.name);
  text.placeholder = buffer || !state.file ? '' : state.view?.why || `${state.file} is not open yet…`;
  if (state.tab !== 'text') return;
  showGutter();
  showStatus();
}

function showSelectedLine() {
  if (state.tab !== 'text' || document.activeElement === text) return;
  const { line, file } = selection()?.source ?? {};
  if (line && !file && state.view?.native) showLine(line);
  else text.style.removeProperty('--line');
}

/** A pause of this many milliseconds, or a new line, begins another step of undo. */
const pause = 1500;

export function startText() {
  let [bout, typedAt] = [{}, 0];
  on(['drafts', 'tab'], showText);
  on(['selection', 'tab'], showSelectedLine);
  text.addEventListener('focus', () => { bout = {}; });
  text.addEventListener('keydown', (event) => { if (event.key === 'Escape') byId('stage').focus(); });
  text.addEventListener('scroll', () => { gutter.style.translate = `0 ${-text.scrollTop}px`; });
  text.addEventListener('selectionchange', showStatus);
  text.addEventListener('beforeinput', (event) => {
    if (event.inputType === 'insertLineBreak' || event.timeStamp - typedAt > pause) bout = {};
    if (!event.inputType.startsWith('history')) return;
    event.preventDefault(); // the browser's own undo could bring back another file's text
    (event.inputType === 'historyUndo' ? undo : redo)();
  });
  text.addEventListener('input', (event) => {
    typedAt = event.timeStamp;
    text.style.removeProperty('--line');
    if (shown) type(shown, text.value, bout);
  });
}
