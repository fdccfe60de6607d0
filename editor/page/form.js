// The panel for the selected node.

import { addToSlot, subject } from './actions.js';
import { commandsFor } from './commands.js';
import { plotFor } from './curve.js';
import { edit } from './desk.js';
import { button, byId, fill, h } from './dom.js';
import { settingRow, typedField } from './fields.js';
import { fuzzyRows } from './fuzzy.js';
import { isEditable, on, select, selections, state } from './state.js';
import { commitTypings, holdTyping } from './typing.js';

/** @import {Part} from './model.js' */
/** @import {Param} from './types.js' */

const mostListed = 40;

/** @param {Part} part */
const trail = (part) => h('nav', { class: 'trail' }, ...part.ancestry.slice(0, -1).slice(-4).map(({ id, node }) => button(node.title, () => select(id))));

/** @param {Part} part */
function labelRow(part) {
  const name = part.source.label ?? (part.kind.trusted ? part.kind.name : undefined);
  if (name === undefined) return false;
  const { input, refusal } = typedField(part, 'label', (to) => ({ op: 'rename', name: to }), { id: 'label', value: name });
  return h('div', { class: 'row label given' }, h('label', { for: 'label' }, part.kind.trusted ? 'leaf' : 'name'), input, refusal);
}

/** @param {Part} part */
function settingRows(part) {
  const isLeaf = part.kind.role !== 'group' && !part.params.some((param) => param.flags?.includes('main'));
  const described = part.params.filter((param) => !param.holds).map((param) => ({ param, name: isLeaf && param.name === 'name' ? '.name' : param.name }));
  if (part.kind.role === 'node' || part.kind.role === 'perception') {
    described.push({ name: 'name', param: { name: 'name', type: 'string', doc: 'What to call this one node, in paths and in the game.' } });
  }
  const others = [...part.settings.keys()].filter((name) => !described.some((known) => known.name === name))
    .map((name) => ({ name, param: { name: name.replace(/^\./, ''), type: 'any', doc: part.kind.trusted ? undefined : 'It has no such setting; clear this.' } }));
  const hasOwnFields = (/** @type {Param} */ param) => part.source.fuzzy?.rules && param.flags?.includes('main');
  return [...others, ...described].filter(({ param }) => !hasOwnFields(param)).map(({ param, name }) => settingRow(part, param, name));
}

/** @param {Part} part */
function commentField(part) {
  const { comment } = part.source;
  if (comment === undefined || !isEditable()) return [];
  const field = h('textarea', { class: 'comment', rows: Math.ceil(comment.length / 36) || 1, placeholder: 'Add a comment', 'aria-label': 'Comment' }, comment);
  return [field, holdTyping(field, part, 'comment', (text) => ({ op: 'comment', name: text }))];
}

/** For a leaf that only the game knows. @param {Part} part */
function newParameterRow(part) {
  const { input, refusal } = typedField(part, 'new parameter', (text) => {
    const [, name, value] = /^\s*([^\s:=]+)[\s:=]*(.*)$/.exec(text) ?? [];
    return { op: 'set', values: name ? { [name === 'name' ? '.name' : name]: value || '0' } : {} };
  }, { id: 'parameter', placeholder: 'speed: 90' });
  return h('div', { class: 'row' }, h('label', { for: 'parameter' }, 'parameter'), input, refusal);
}

/** The doubts about a key, in its own form and in those of the nodes that use it. @param {Part} part */
function adviceFor(part) {
  return (state.view?.advice ?? []).filter(({ node, users }) => node === part.id || users?.includes(part.id)).map(({ node, message, warning, share }) => {
    const key = share && isEditable() && state.model?.byId.get(node);
    return h('p', { class: `problem ${warning ? 'warning' : 'note'}` }, message,
      key && button('Share it', () => edit(key, { op: 'set', values: { shared: 'true' } }), { class: 'share' }));
  });
}

/** @param {Part} child @param {number} depth @returns {HTMLElement[]} It, and what is below it if the canvas does not show that. */
function childRows(child, depth) {
  const { title, detail } = child.node;
  const row = h('div', { class: `child ${child.source.fault ?? ''}`, 'data-role': child.kind.role },
    h('button', { type: 'button', click: () => select(child.id) }, h('b', {}, title), h('small', {}, detail)),
    isEditable() && button('×', () => edit(child, { op: 'remove' }), { title: `Delete ${title}`, class: 'bare' }));
  row.style.marginLeft = `${depth * 12}px`;
  return [row, ...(child.box ? [] : child.children.filter(({ source }) => !source.hole).flatMap((inner) => childRows(inner, depth + 1)))];
}

/** @param {Part} part @param {Param} slot */
function slotRow(part, slot) {
  const children = part.childrenIn(slot);
  const add = (/** @type {MouseEvent} */ event) => addToSlot(part, slot, { x: event.clientX - 300, y: event.clientY + 14 });
  const name = slot.name === 'the list' ? 'children' : slot.name.replace(/^the /, '');
  return h('div', { class: 'slot', 'data-owner': part.id, 'data-slot': slot.name },
    h('h3', {}, name, isEditable() && (slot.many || children.length === 0) && h('button', { type: 'button', click: add, title: `Add to ${name}` }, `+ ${slot.noun ?? 'add'}`)),
    children.length === 0 && slot.doc && h('p', {}, slot.doc),
    ...children.slice(0, mostListed).flatMap((child) => childRows(child, 0)),
    children.length > mostListed && h('p', {}, `and ${children.length - mostListed} more`));
}

/** @param {Part} part */
function formOf(part) {
  const problems = (state.view?.problems ?? []).filter(({ node }) => node === part.id);
  const slots = part.source.folded ? [] : part.slots.filter((slot) => part.parent || slot.many || !part.children.some((other) => other.slot !== slot && !other.slot?.many && !other.source.hole));
  const [first, rest] = part.kind.arrow ? [slots.slice(0, 1), slots.slice(1)] : [[], slots];
  return [
    ...problems.map(({ message, warning }) => h('p', { class: warning ? 'problem warning' : 'problem error' }, message)),
    ...adviceFor(part),
    ...commentField(part),
    plotFor(part),
    ...fuzzyRows(part),
    ...first.map((slot) => slotRow(part, slot)),
    h('fieldset', { disabled: !isEditable() }, labelRow(part), ...settingRows(part), part.kind.trusted && isEditable() && newParameterRow(part)),
    ...rest.map((slot) => slotRow(part, slot)),
  ];
}

/** @param {Part[]} parts */
const formOfSeveral = (parts) => [
  h('h2', {}, `${parts.length} nodes`),
  h('div', { class: 'commands' }, ...commandsFor(parts[0]).map(({ label, keys, take }) => button(label, take, { title: keys }))),
  ...parts.slice(0, mostListed).map((part) => childRows(part, 0)[0]),
];

function render() {
  if (selections().length > 1) return fill(byId('form'), ...formOfSeveral(selections()));
  const chosen = subject();
  const part = chosen?.source.hole ? chosen.parent : chosen;
  if (!part) return fill(byId('form'));
  const place = part.parent && !state.showsAgent && state.view?.native ? `${part.source.file ?? 'line'} ${part.source.line}` : '';
  return fill(byId('form'), trail(part),
    h('h2', { 'data-role': part.kind.role }, state.showsAgent || !part.parent ? part.node.title : part.kind.name, h('small', {}, place)),
    h('p', { class: 'summary' }, state.showsAgent ? part.node.detail : part.kind.summary),
    ...(state.showsAgent ? [plotFor(part)] : formOf(part)));
}

export const startForm = () => on(['selection'], () => {
  render();
  commitTypings(); // a field may have gone with the last form
});
