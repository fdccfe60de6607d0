// One setting's row in a form, made from its description.

import { edit, gesture } from './desk.js';
import { button, clamp, h, short, track } from './dom.js';
import { isEditable, state } from './state.js';
import { holdTyping } from './typing.js';

/** @import {Attributes} from './dom.js' */
/** @import {Part} from './model.js' */
/** @import {Edit, Param} from './types.js' */

/** @param {Part} part @param {Param} param */
function suggestions(part, param) {
  if (param.type === 'graph') {
    const local = state.model?.parts[0].children.flatMap(({ source }) => (source.slot === 'graphs' ? source.label ?? [] : [])) ?? [];
    return [...local, ...Object.keys(state.view?.graphs ?? {})];
  }
  if (param.type === 'string' && (part.kind.arrow ? ['to', 'push'] : ['initial']).includes(param.name)) return part.states.map(({ node }) => node.title);
  const fits = (/** @type {Part} */ key) => !param.key || key.settings.get('type') === param.key;
  const keys = /key|any/.test(param.type) ? part.keys.filter(fits).map(({ node }) => node.title) : [];
  return [...(param.choices ?? []), ...(param.type.endsWith('bool') ? ['true', 'false'] : []), ...keys];
}

/** Of a list that may be one value, the type of that. @param {Param} param */
const plainType = ({ type, flags }) => (flags?.includes('single') ? type.replace('list of ', '') : type);

/** What a field takes, in words. @param {Param} param */
function wordsFor(param) {
  const { min, max } = param;
  const range = max === undefined ? min !== undefined && `≥ ${min}` : `${min ?? ''} to ${max}`;
  const words = plainType(param).replace('bindings', 'key: value, …').replace('vec2', 'x, y').replace('string', 'text').replace('any', 'value').replace('float', 'number').replace(/\bkey( or|$)/, '$$key$1');
  return [words, range].filter(Boolean).join(' ');
}

/** What an empty field stands for, if that is a value. A description leaves out a default of zero. @param {Part} part @param {Param} param */
function defaultOf(part, { name, type, flags, default: listed }) {
  if (listed || flags?.includes('required')) return listed;
  if (!part.parent && name === 'id' && !part.settings.has(name)) return part.node.title;
  return /^(u?int\d*|float\d*)$/.test(type) ? '0' : new Map([['duration', '0s'], ['vec2', '[0, 0]']]).get(type);
}

/** A duration with no unit of its own is in seconds. @param {Param} param @param {string} shown */
const unitOf = ({ type, unit }, shown) => unit ?? (type.endsWith('duration') && !/[a-z$]/.test(shown) && 'seconds');

/** Of a leaf that is taken on trust, only the value tells. @param {Param} param @param {string} value */
function isNumber(param, value) {
  return param.type.endsWith('any') ? /^-?[\d.]+(ms|s|m|h)?$/.test(value) : /^(key or )?(u?int\d*|float\d*|duration)$/.test(plainType(param));
}

/** Dragging a number's label sideways changes it. @param {PointerEvent} press @param {Part} part @param {Param} param @param {HTMLInputElement} input */
function scrub(press, part, param, input) {
  const [, digits, unit] = /^(-?[\d.]*)([a-z]*)$/.exec(input.value || param.default || (param.type.endsWith('duration') ? '0s' : '0')) ?? [];
  if (!digits) return;
  const isWhole = /int\d*$/.test(param.type) || unit === 'ms' || param.type.endsWith('any') && /^-?\d+$/.test(input.value);
  const start = Number(digits);
  const isSmall = start !== 0 && Math.abs(start) < 0.1; // two decimals would round it away
  const perPixel = Math.max(Math.abs(start) / 150, isWhole ? 0.08 : isSmall ? 0 : 0.005);
  const send = gesture(part);
  press.preventDefault();
  track(press, {
    move: (event) => {
      const value = clamp(start + (event.clientX - press.clientX) * perPixel, param.min ?? -Infinity, param.max ?? Infinity);
      input.defaultValue = input.value = (isWhole ? Math.round(value) : isSmall ? String(Number(value.toPrecision(2))) : short(value)) + unit;
      send({ op: 'set', values: { [input.name]: input.value } });
    },
  });
}

/** @param {Part} part @param {Param} param @param {string} value */
function declareButton(part, param, value) {
  const isUndeclared = /^\$[^$\s,<>=+*/]+$/.test(value) && !part.source.file && !part.keys.some(({ node }) => node.title === value);
  if (!isUndeclared) return false;
  const declare = (/** @type {string} */ text) => edit(part.scope, { op: 'into', slot: 'blackboard', clip: { role: 'group', kind: 'key', label: value.slice(1), text } });
  const callers = new Map(Object.entries(state.view?.callersKeys?.[part.scope.id] ?? {})).get(value.slice(1));
  const types = param.key ? [param.key] : ['entity', 'vec2', 'float', 'int', 'bool', 'string', 'duration'];
  return h('div', { class: 'fix' },
    callers && button(`Share the caller’s ${value}`, () => declare(`{type: ${callers}, shared: true}`), { class: 'primary share' }),
    callers ? 'or declare a key of its own as' : `Declare ${value} as`, ...types.map((type) => button(type, () => declare(type))));
}

/**
 * Returns a text field about a node, and the reason if what it holds was refused.
 * @param {Part} part
 * @param {string} name
 * @param {(text: string) => Edit} editFor
 * @param {Attributes} attributes
 */
export function typedField(part, name, editFor, attributes) {
  const input = h('input', { type: 'text', spellcheck: 'false', autocomplete: 'off', ...attributes });
  return { input, refusal: holdTyping(input, part, name, editFor) };
}

/** @param {Part} part @param {Param} param @param {string} name Of the setting, where that is not the parameter's. */
export function settingRow(part, param, name = param.name) {
  const value = part.settings.get(name) ?? '';
  const editFor = (/** @type {string} */ text) => ({ op: 'set', values: { [name]: text } });
  const set = (/** @type {string} */ text) => edit(part, editFor(text));
  const common = { name, id: `field ${name}`, 'data-key': `${part.id} ${name}`, required: param.flags?.includes('required'), 'data-main': param.flags?.includes('main') };
  const label = h('label', { for: common.id }, param.name.replace(/^the /, ''));
  const offered = suggestions(part, param);
  let control;
  let note;
  if (param.type === 'bool') {
    const isOn = /^(true|yes|on)$/i.test(value || param.default || '');
    control = h('input', { ...common, type: 'checkbox', checked: isOn, change: () => set(String(!isOn) === (param.default ?? 'false') ? '' : String(!isOn)) });
  } else if (param.type === 'string' && offered.length > 0 && part.kind.name !== 'key') {
    control = h('select', { ...common, class: !value && 'unset', change: (event) => set(event.target.value) },
      ...[...new Set(['', ...offered, value])].map((word) => h('option', { value: word, selected: word === value }, word || (param.default ? `(${param.default})` : '—'))));
  } else {
    const [fallback, words] = [defaultOf(part, param), wordsFor(param)];
    const unit = unitOf(param, value || (fallback ?? ''));
    const { input, refusal } = typedField(part, name, editFor, { ...common, value, placeholder: fallback ?? words, title: words, list: offered.length > 0 && `${common.id} list` });
    if (isEditable() && isNumber(param, value)) {
      label.className = 'scrub';
      label.title = 'Drag sideways to change it';
      label.addEventListener('pointerdown', (press) => scrub(press, part, param, input));
    }
    note = refusal;
    control = h('span', { class: 'entry' }, input, unit && h('small', {}, unit),
      h('datalist', { id: `${common.id} list` }, ...offered.map((word) => h('option', { value: word }))));
  }
  return h('div', { class: value ? 'row given' : 'row' }, label, control, note, param.doc && h('p', {}, param.doc), declareButton(part, param, value));
}
