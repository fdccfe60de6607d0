// Every command, once: for the keyboard, the menu on a node, and the list of keys.

import {
  add, connect, copy, duplicate, extendSelection, extract, find, fitAll, fitReadably, fold, idsOf, isSelectable, offer, paste, remove, shift, subject, walk,
} from './actions.js';
import { zoomBy } from './camera.js';
import { apply, editing, open, openSheet, redo, undo } from './desk.js';
import { pick, search, showModal } from './dialogs.js';
import { byId, h, hasClickedSince, isField } from './dom.js';
import { findFile } from './file-list.js';
import { createFile, moveFile } from './files.js';
import { playOrPause, step, toggleBreak } from './run.js';
import { save } from './saving.js';
import { isEditable, run, select, selections, state, twinOf } from './state.js';
import { around, beside, instead } from './targets.js';
import { nextProblem } from './text.js';
import { complain, isIdle } from './turns.js';

/** @import {Part} from './model.js' */

/**
 * One with `when` is about a node, and runs after the edits before it. One that `asks` the server always waits for its turn.
 * One for `several` acts on all that are selected, and `when` must hold for each. One that is `anywhere` also works in a field.
 * @typedef {{label: string, keys: string[], anywhere?: boolean}
 *   & ({when: (part: Part) => unknown, take: (part: Part, key: string) => unknown, quiet?: boolean, several?: boolean, asks?: boolean}
 *   | {when?: undefined, take: () => unknown})} Command
 */

/** @param {Part} part */
const isLoose = (part) => isEditable() && isSelectable(part);
/** @param {Part} part */
const isPart = (part) => isLoose(part) && part.kind.role !== 'group';
/** @param {Part} part */
const hasSiblings = (part) => isSelectable(part) && part.siblings.length > 1;
/** @param {Part} part */
const isInOneList = (part) => part.parent === selections()[0].parent && part.slot?.name === selections()[0].slot?.name;
/** @param {Part} part */
const fileUsed = (part) => state.view?.graphs[part.source.uses ?? ''];

/** @param {Part[]} parts */
function wrap([part, ...others]) {
  offer(`Wrap ${others.length > 0 ? `${others.length + 1} nodes` : part.node.title} in`, (clip) => {
    const target = others.every((other) => around(other, clip)) ? around(part, clip) : undefined;
    return target && { ...target, more: idsOf(others) };
  });
}

/** @param {Part[]} parts */
const cut = (parts) => copy(parts, true).then(() => remove(parts));

/** @type {Command[]} */
const commands = [
  { label: 'Add…', keys: ['A'], when: isEditable, take: add },
  { label: 'Add after…', keys: ['Shift+A'], when: isLoose, take: (part) => offer(`Add after ${part.node.title}`, (clip) => beside(part, clip, 'after'), part.slot && [part.slot]) },
  { label: 'Wrap in…', keys: ['W'], several: true, when: (part) => isPart(part) && isInOneList(part), take: () => wrap(selections()) },
  { label: 'Change to…', keys: ['R'], when: isPart, take: (part) => offer(`Change ${part.node.title} to`, (clip) => instead(part, clip)) },
  { label: 'Extract to a file…', keys: ['E'], several: true, when: (part) => isPart(part) && part.slot?.holds === 'node' && isInOneList(part), take: () => extract(selections()) },
  { label: 'Add a transition…', keys: ['T'], when: (part) => isEditable() && part.hasTransitions, take: (part) => connect(part) },
  { label: 'Begin in this state', keys: ['I'], asks: true, when: (part) => isEditable() && part.isState,
    take: (part) => apply(part.parent ?? part, { op: 'set', values: { initial: part.source.label ?? '' } }) },
  { label: 'Fold, or open in place', keys: ['Space'], when: (part) => isSelectable(part) && (part.children.length || part.source.folded || part.source.uses), take: (part) => void fold(part) },
  { label: 'Go to its file', keys: ['G'], when: fileUsed, take: (part) => void open(fileUsed(part) ?? '') },
  { label: 'Pause when it starts', keys: ['B'], when: (part) => run.frame && twinOf(part), take: toggleBreak },
  { label: 'Move up', keys: ['Alt+ArrowUp'], asks: true, several: true, when: (part) => isEditable() && hasSiblings(part) && isInOneList(part), take: () => shift(selections(), -1) },
  { label: 'Move down', keys: ['Alt+ArrowDown'], asks: true, several: true, when: (part) => isEditable() && hasSiblings(part) && isInOneList(part), take: () => shift(selections(), 1) },
  { label: 'Cut', keys: ['Ctrl+X'], asks: true, several: true, when: isLoose, take: () => cut(selections()) },
  { label: 'Copy', keys: ['Ctrl+C'], asks: true, several: true, when: isSelectable, take: () => copy(selections()) },
  { label: 'Paste', keys: ['Ctrl+V'], asks: true, when: isEditable, take: (part) => paste(selections().at(-1) ?? part) },
  { label: 'Duplicate', keys: ['Ctrl+D'], asks: true, several: true, when: isLoose, take: () => duplicate(selections()) },
  { label: 'Delete', keys: ['Delete', 'Backspace'], asks: true, several: true, when: isLoose, take: () => remove(selections()) },
  { label: 'Select its whole list', keys: ['Ctrl+A'], when: hasSiblings, take: (part) => select(...idsOf(part.siblings)) },
  { label: 'Select a neighbour too', keys: ['Shift+ArrowUp', 'Shift+ArrowDown'], when: hasSiblings, quiet: true,
    take: (part, key) => extendSelection(part, key.endsWith('Up') ? -1 : 1) },
  { label: 'Select a neighbour', keys: ['ArrowLeft', 'ArrowUp', 'ArrowDown', 'ArrowRight'], when: () => true, take: walk, quiet: true },
  { label: 'Edit its fields', keys: ['Enter', 'F2'], when: isEditable, quiet: true,
    take: (part) => (part.source.hole ? add(part) : byId('form').querySelector('input')?.select()) },
  { label: 'Select the file', keys: ['Escape'], take: () => select('') },
  { label: 'Undo', keys: ['Ctrl+Z'], take: undo },
  { label: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], take: redo },
  { label: 'Save', keys: ['Ctrl+S'], take: save, anywhere: true },
  { label: 'New file', keys: ['N'], take: createFile },
  { label: 'Rename or move the file', keys: ['M'], take: () => state.file && moveFile(state.file) },
  { label: 'Find a file, or text', keys: ['Ctrl+P'], take: findFile, anywhere: true },
  { label: 'Go to the next error', keys: ['F8'], take: nextProblem, anywhere: true },
  { label: 'Find a node', keys: ['Ctrl+F'], take: find },
  { label: 'Search the palette', keys: ['/'], take: () => byId('search').focus() },
  { label: 'Show as much as can be read', keys: ['F'], take: fitReadably },
  { label: 'Show it all', keys: ['Shift+F'], take: fitAll },
  { label: 'Zoom in', keys: ['+', '='], take: () => zoomBy(1.25) },
  { label: 'Zoom out', keys: ['-'], take: () => zoomBy(0.8) },
  { label: 'Play or pause', keys: ['P'], take: playOrPause },
  { label: 'Step', keys: ['.'], take: step },
  { label: 'This list', keys: ['?'], take: showKeys },
];

/** @param {string} keys */
const spell = (keys) => keys.replace('ArrowUp', '↑').replace('ArrowDown', '↓').replace('ArrowLeft', '←').replace('ArrowRight', '→');

/** @param {Command} command @param {Part} part */
const applies = (command, part) => command.when?.(part) && (!command.several || selections().every(command.when));

/** @param {Command} command @param {string} key */
function perform(command, key) {
  if (!command.when) return command.take();
  const [sheet, selected, askedAt] = [openSheet(), state.selected, performance.now()];
  const take = () => {
    const part = subject();
    if (sheet !== openSheet() || hasClickedSince(askedAt) && state.selected !== selected) throw new Error(`${command.label}: not done, since the selection changed first.`);
    return part && applies(command, part) && command.take(part, key);
  };
  return !command.asks && isIdle() ? take() : editing(take).catch(complain);
}

/** The commands for a node, or for all that are selected with it. @param {Part} part */
export const commandsFor = (part) => commands.filter((command) => command.when && !command.quiet && (command.several || selections().length < 2) && applies(command, part))
  .map((command) => ({ label: command.label, keys: spell(command.keys[0]), take: () => perform(command, '') }));

/** @param {Part} part @param {{x: number, y: number}} at */
export function showMenu(part, at) {
  const choices = commandsFor(part);
  pick(selections().length > 1 ? `${selections().length} nodes` : part.node.title, (query) => search(choices, query), at);
}

export function showKeys() {
  const mouse = [['Pan', 'Drag the background, or scroll'], ['Zoom', 'Ctrl+scroll, or pinch'], ['All commands for a node', 'Right click'],
    ['Select several', 'Shift+click, or Shift+drag']];
  const rows = [...commands.map(({ label, keys }) => [label, keys.map(spell).join('  ')]), ...mouse];
  showModal(h('dialog', {}, h('form', {}, h('h2', {}, 'Keys'),
    h('div', { class: 'key-list' }, ...rows.map(([label, keys]) => h('div', {}, label, h('kbd', {}, keys)))))));
}

/** @param {KeyboardEvent} event */
function nameOf({ key: typed, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const key = /^[^ -~]$/.test(typed) && code.startsWith('Key') ? code.slice(3) : typed; // in another alphabet, a key goes by its place
  const isLetter = /^[a-z]$/i.test(key);
  const name = isLetter ? key.toUpperCase() : key.replace(' ', 'Space');
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && (isLetter || key.startsWith('Arrow')) && 'Shift', name].filter(Boolean).join('+');
}

export function startKeys() {
  addEventListener('keydown', (event) => {
    const name = nameOf(event);
    const command = commands.find(({ keys }) => keys.includes(name));
    const target = /** @type {Element} */ (event.target);
    const isTyping = target.matches('input[type=text], input[type=search], textarea');
    const isControl = target.matches('button, select, input, summary') && /^(Enter|Space|(Shift\+)?Arrow)/.test(name);
    const isUntouched = isField(target) && target.matches('input[type=text], .comment') && target.value === target.defaultValue;
    const isGlobal = command?.anywhere || (isUntouched || target.id === 'text') && (command?.take === undo || command?.take === redo);
    if (!command || target.closest('dialog') || (isTyping || isControl) && !isGlobal) return;
    if (name === 'Ctrl+C' && !getSelection()?.isCollapsed) return;
    event.preventDefault();
    if (target.matches('input[type=text], .comment')) byId('stage').focus(); // commits the field before saving
    perform(command, name);
  });
}
