// The panel for the selected node.

import { addToSlot, subject } from './actions.js';
import { plotFor } from './curve.js';
import { edit } from './desk.js';
import { button, byId, fill, h, textField } from './dom.js';
import { settingRow } from './fields.js';
import { isEditable, on, select, state } from './state.js';

/** @import {Part} from './model.js' */
/** @import {Param} from './types.js' */

const mostListed = 40;

/** @param {Part} part */
const trail = (part) => h('nav', { class: 'trail' }, ...part.ancestry.slice(0, -1).slice(-4).map(({ id, node }) => button(node.title, () => select(id))));

/** @param {Part} part */
function labelRow(part) {
  const name = part.source.label ?? (part.kind.trusted ? part.kind.name : undefined);
  const rename = (/** @type {string} */ to) => edit({ op: 'rename', node: part.id, name: to });
  return name !== undefined && h('div', { class: 'row label given' }, h('label', { for: 'label' }, part.kind.trusted ? 'leaf' : 'name'),
    textField(name, rename, { id: 'label', 'data-key': `${part.id} label` }));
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
  return [...others, ...described].map(({ param, name }) => settingRow(part, param, name));
}

/** @param {Part} part */
function commentField({ id, source: { comment } }) {
  return comment !== undefined && isEditable() && h('textarea', {
    class: 'comment', rows: Math.ceil(comment.length / 36) || 1, placeholder: 'Add a comment', 'aria-label': 'Comment', 'data-key': `${id} comment`,
    change: (event) => edit({ op: 'comment', node: id, name: event.target.value }),
    keydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== 'Enter' && event.key !== 'Escape') return;
      event.preventDefault();
      if (event.key === 'Escape') /** @type {HTMLTextAreaElement} */ (event.target).value = comment;
      byId('stage').focus();
    },
  }, comment);
}

/** For a leaf that only the game knows. @param {Part} part */
function newParameterRow(part) {
  const add = (/** @type {string} */ text) => {
    const [, name, value] = /^\s*([^\s:=]+)[\s:=]*(.*)$/.exec(text) ?? [];
    if (name) edit({ op: 'set', node: part.id, values: { [name === 'name' ? '.name' : name]: value || '0' } });
  };
  return h('div', { class: 'row' }, h('label', { for: 'parameter' }, 'parameter'), textField('', add, { id: 'parameter', placeholder: 'speed: 90' }));
}

/** @param {Part} child @param {number} depth @returns {HTMLElement[]} It, and what is below it if the canvas does not show that. */
function childRows(child, depth) {
  const { title, detail } = child.node;
  const row = h('div', { class: `child ${child.source.fault ?? ''}`, 'data-role': child.kind.role },
    h('button', { type: 'button', click: () => select(child.id) }, h('b', {}, title), h('small', {}, detail)),
    isEditable() && button('×', () => edit({ op: 'remove', node: child.id }), { title: `Delete ${title}`, class: 'bare' }));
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
    commentField(part),
    plotFor(part),
    ...first.map((slot) => slotRow(part, slot)),
    h('fieldset', { disabled: !isEditable() }, labelRow(part), ...settingRows(part), part.kind.trusted && isEditable() && newParameterRow(part)),
    ...rest.map((slot) => slotRow(part, slot)),
  ];
}

function render() {
  const chosen = subject();
  const part = chosen?.source.hole ? chosen.parent : chosen;
  if (!part) return fill(byId('form'));
  const place = part.parent && !state.showsAgent && state.view?.native ? `${part.source.file ?? 'line'} ${part.source.line}` : '';
  return fill(byId('form'), trail(part),
    h('h2', { 'data-role': part.kind.role }, state.showsAgent || !part.parent ? part.node.title : part.kind.name, h('small', {}, place)),
    h('p', { class: 'summary' }, state.showsAgent ? part.node.detail : part.kind.summary),
    ...(state.showsAgent ? [plotFor(part)] : formOf(part)));
}

export const startForm = () => on(['selection'], render);
