// Every command, once: for the keyboard, the menu on a node, and the list of keys.

import { add, connect, copy, duplicate, find, fitAll, fold, offer, paste, shift, subject, walk } from './actions.js';
import { zoomBy } from './camera.js';
import { apply, create, inTurn, open, redo, save, undo } from './desk.js';
import { pick, search, showModal } from './dialogs.js';
import { byId, h, isField } from './dom.js';
import { playOrPause, step, toggleBreak } from './run.js';
import { isEditable, run, select, state, twinOf } from './state.js';
import { around, beside, instead } from './targets.js';

/** @import {Part} from './model.js' */

/**
 * One with `when` is about a node, and runs in turn with the edits.
 * @typedef {{label: string, keys: string[]} & ({when: (part: Part) => unknown, take: (part: Part, key: string) => unknown, quiet?: boolean}
 *   | {when?: undefined, take: () => unknown})} Command
 */

/** @param {Part} part */
const isReal = (part) => !state.showsAgent && part.parent && !part.source.hole;
/** @param {Part} part */
const isLoose = (part) => isEditable() && isReal(part);
/** @param {Part} part */
const isPart = (part) => isLoose(part) && part.kind.role !== 'group';
/** @param {Part} part */
const remove = (part) => apply({ op: 'remove', node: part.id });
/** @param {Part} part */
const fileUsed = (part) => state.view?.graphs[part.source.uses ?? ''];

/** @type {Command[]} */
const commands = [
  { label: 'Add…', keys: ['A'], when: isEditable, take: add },
  { label: 'Add after…', keys: ['Shift+A'], when: isLoose, take: (part) => offer(`Add after ${part.node.title}`, (clip) => beside(part, clip, 'after'), part.slot && [part.slot]) },
  { label: 'Wrap in…', keys: ['W'], when: isPart, take: (part) => offer(`Wrap ${part.node.title} in`, (clip) => around(part, clip)) },
  { label: 'Change to…', keys: ['R'], when: isPart, take: (part) => offer(`Change ${part.node.title} to`, (clip) => instead(part, clip)) },
  { label: 'Add a transition…', keys: ['T'], when: (part) => isEditable() && part.hasTransitions, take: (part) => connect(part) },
  { label: 'Begin in this state', keys: ['I'], when: (part) => isEditable() && part.isState,
    take: (part) => apply({ op: 'set', node: part.parent?.id ?? '', values: { initial: part.source.label ?? '' } }) },
  { label: 'Fold, or open in place', keys: ['Space'], when: (part) => isReal(part) && (part.children.length || part.source.folded || part.source.uses), take: (part) => void fold(part) },
  { label: 'Go to its file', keys: ['G'], when: fileUsed, take: (part) => void open(fileUsed(part) ?? '') },
  { label: 'Pause when it starts', keys: ['B'], when: (part) => run.frame && twinOf(part), take: toggleBreak },
  { label: 'Move up', keys: ['Alt+ArrowUp'], when: (part) => isLoose(part) && part.siblings.length > 1, take: (part) => shift(part, -1) },
  { label: 'Move down', keys: ['Alt+ArrowDown'], when: (part) => isLoose(part) && part.siblings.length > 1, take: (part) => shift(part, 1) },
  { label: 'Cut', keys: ['Ctrl+X'], when: isLoose, take: (part) => copy(part).then(() => remove(part)) },
  { label: 'Copy', keys: ['Ctrl+C'], when: isReal, take: copy },
  { label: 'Paste', keys: ['Ctrl+V'], when: isEditable, take: paste },
  { label: 'Duplicate', keys: ['Ctrl+D'], when: isLoose, take: duplicate },
  { label: 'Delete', keys: ['Delete', 'Backspace'], when: isLoose, take: remove },
  { label: 'Select a neighbour', keys: ['ArrowLeft', 'ArrowUp', 'ArrowDown', 'ArrowRight'], when: () => true, take: walk, quiet: true },
  { label: 'Edit its fields', keys: ['Enter', 'F2'], when: isEditable, quiet: true,
    take: (part) => (part.source.hole ? add(part) : byId('form').querySelector('input')?.select()) },
  { label: 'Select the file', keys: ['Escape'], take: () => select('') },
  { label: 'Undo', keys: ['Ctrl+Z'], take: undo },
  { label: 'Redo', keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], take: redo },
  { label: 'Save', keys: ['Ctrl+S'], take: save },
  { label: 'New file', keys: ['N'], take: () => create() },
  { label: 'Find a node', keys: ['Ctrl+F'], take: find },
  { label: 'Search the palette', keys: ['/'], take: () => byId('search').focus() },
  { label: 'Show it all', keys: ['F'], take: fitAll },
  { label: 'Zoom in', keys: ['+', '='], take: () => zoomBy(1.25) },
  { label: 'Zoom out', keys: ['-'], take: () => zoomBy(0.8) },
  { label: 'Play or pause', keys: ['P'], take: playOrPause },
  { label: 'Step', keys: ['.'], take: step },
  { label: 'This list', keys: ['?'], take: showKeys },
];

/** @param {string} keys */
const spell = (keys) => keys.replace('ArrowUp', '↑').replace('ArrowDown', '↓').replace('ArrowLeft', '←').replace('ArrowRight', '→');

/** @param {Command} command @param {string} key */
function perform(command, key) {
  if (!command.when) return command.take();
  return inTurn(() => {
    const part = subject();
    return part && command.when(part) && command.take(part, key);
  });
}

/** @param {Part} part @param {{x: number, y: number}} at */
export function showMenu(part, at) {
  const choices = commands.filter((command) => command.when?.(part) && !command.quiet)
    .map((command) => ({ label: command.label, keys: spell(command.keys[0]), take: () => perform(command, '') }));
  pick(part.node.title, (query) => search(choices, query), at);
}

export function showKeys() {
  const mouse = [['Pan', 'Drag the background, or scroll'], ['Zoom', 'Ctrl+scroll, or pinch'], ['All commands for a node', 'Right click']];
  const rows = [...commands.map(({ label, keys }) => [label, keys.map(spell).join('  ')]), ...mouse];
  showModal(h('dialog', {}, h('form', {}, h('h2', {}, 'Keys'),
    h('div', { class: 'key-list' }, ...rows.map(([label, keys]) => h('div', {}, label, h('kbd', {}, keys)))))));
}

/** @param {KeyboardEvent} event */
function nameOf({ key: typed, code, ctrlKey, metaKey, altKey, shiftKey }) {
  const key = /^[^ -~]$/.test(typed) && code.startsWith('Key') ? code.slice(3) : typed; // in another alphabet, a key goes by its place
  const isLetter = /^[a-z]$/i.test(key);
  const name = isLetter ? key.toUpperCase() : key.replace(' ', 'Space');
  return [(ctrlKey || metaKey) && 'Ctrl', altKey && 'Alt', shiftKey && isLetter && 'Shift', name].filter(Boolean).join('+');
}

export function startKeys() {
  addEventListener('keydown', (event) => {
    const name = nameOf(event);
    const command = commands.find(({ keys }) => keys.includes(name));
    const target = /** @type {Element} */ (event.target);
    const isTyping = target.matches('input[type=text], input[type=search], textarea');
    const isControl = target.matches('button, select, input, summary') && /^(Enter|Space|Arrow)/.test(name);
    const isUntouched = isField(target) && target.matches('input[type=text], .comment') && target.value === target.defaultValue;
    const isGlobal = command?.take === save || isUntouched && (command?.take === undo || command?.take === redo);
    if (!command || target.closest('dialog') || (isTyping || isControl) && !isGlobal) return;
    if (name === 'Ctrl+C' && !getSelection()?.isCollapsed) return;
    event.preventDefault();
    if (target.matches('input[type=text], .comment')) byId('stage').focus(); // commits the field before saving
    perform(command, name);
  });
}
