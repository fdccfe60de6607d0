// The form of fuzzy rules: a field for each rule, and a plot of the sets of each input and of the output.

import { gesture } from './desk.js';
import { clamp, h, short, svg, track } from './dom.js';
import { isEditable, on, run, stateOf, twinOf } from './state.js';
import { holdTyping } from './typing.js';

/** @import {Part} from './model.js' */
/** @import {FuzzySet, Point} from './types.js' */

/** The degree at each of a shape's values. */
const degrees = new Map([['triangle', [0, 1, 0]], ['trapezoid', [0, 1, 1, 0]], ['rising', [0, 1]], ['falling', [1, 0]], ['constant', [1]]]);

const size = { left: 14, top: 8, width: 248, height: 70 };
const colours = 6;

/** @type {{id: string, domain: Point} | undefined} The plot that is being dragged, whose edges stay put meanwhile. */
let dragged;

/** @type {(() => void)[]} Each brings one live value in the form up to date. */
let liveValues = [];
on(['frame'], () => liveValues.forEach((show) => show()));

/** @param {() => void} show */
function keepLive(show) {
  liveValues.push(show);
  show();
}

/** Spells text for a list or a mapping on one line. @param {string} text */
const quoted = (text) => (/^\p{L}[\p{L}\p{N}_ ().-]*$/u.test(text) ? text : JSON.stringify(text));

/** @param {FuzzySet[]} sets */
const spell = (sets) => `{${sets.map(({ name, shape, values }) => `${quoted(name)}: {${shape}: ${values.length > 1 ? `[${values.join(', ')}]` : values[0]}}`).join(', ')}}`;

/** @param {FuzzySet} set */
const isDrawable = ({ shape, values }) => degrees.get(shape)?.length === values.length && values.every((value) => Number.isFinite(Number(value)));

/** The range in which an output's shapes count, or nothing for an input or for constants. @param {Part} part @param {FuzzySet[]} sets */
function rangeOf(part, sets) {
  if (part.kind.role === 'group' || sets[0].shape === 'constant') return [];
  const ends = (part.settings.get('range') ?? '').replace(/[[\]]/g, '').split(',').map(Number);
  return ends.length === 2 && ends.every(Number.isFinite) ? ends : [0, 1];
}

/** It leaves room for shoulders, and for dragging outward. @param {number[]} values @returns {Point} */
function domainOf(values) {
  const [from, to] = [Math.min(...values), Math.max(...values)];
  const room = (to - from) / 6 || 1;
  return [from - room, to + room];
}

/** Rounds to a step of between a hundredth and a thousandth of the plot's width. @param {number} x @param {Point} domain */
const rounded = (x, [from, to]) => Number(x.toFixed(clamp(2 - Math.floor(Math.log10(to - from)), 0, 20)));

/**
 * Moves one value of a set, which cannot pass its neighbours.
 * @param {PointerEvent} press
 * @param {{part: Part, plot: SVGSVGElement, domain: Point, sets: FuzzySet[]}} drawn
 * @param {FuzzySet} set
 * @param {number} i
 */
function drag(press, { part, plot, domain, sets }, set, i) {
  const [send, fromScreen] = [gesture(part), plot.getScreenCTM()?.inverse()];
  press.preventDefault();
  dragged = { id: part.id, domain };
  track(press, {
    move: ({ clientX, clientY }) => {
      const along = clamp((new DOMPoint(clientX, clientY).matrixTransform(fromScreen).x - size.left) / size.width, 0, 1);
      const x = clamp(rounded(domain[0] + along * (domain[1] - domain[0]), domain), Number(set.values[i - 1] ?? -Infinity), Number(set.values[i + 1] ?? Infinity));
      const moved = sets.with(sets.indexOf(set), { ...set, values: set.values.with(i, String(x)) });
      draw(plot, part, moved); // the form is not filled anew while it holds the handle that was pressed
      send({ op: 'set', values: { [part.source.fuzzy?.setting ?? '']: spell(moved) } });
    },
    end: () => { dragged = undefined; },
  });
}

/** @param {SVGSVGElement} plot @param {Part} part @param {FuzzySet[]} all */
function draw(plot, part, all) {
  const sets = all.filter(isDrawable);
  const range = rangeOf(part, sets);
  const values = [...range, ...sets.flatMap((set) => set.values.map(Number))];
  const domain = dragged?.id === part.id ? dragged.domain : domainOf(values);
  const across = (/** @type {number} */ x) => size.left + clamp((x - domain[0]) / (domain[1] - domain[0]), 0, 1) * size.width;
  const bottom = size.top + size.height;
  /** @type {(set: FuzzySet) => Point[]} */
  const cornersOf = ({ shape, values: own }) => own.map((x, i) => [across(Number(x)), bottom - (degrees.get(shape)?.[i] ?? 0) * size.height]);
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const marker = svg('path', { class: 'present', d: `M0,${size.top}v${size.height}` });
  const canDrag = isEditable() && part.source.fuzzy?.whole && sets.length === all.length;
  plot.replaceChildren(
    svg('rect', { x: size.left, y: size.top, width: size.width, height: size.height }),
    ...range.map((end) => svg('path', { class: 'end', d: `M${across(end)},${size.top}v${size.height}` })),
    ...[...new Set([least, rounded((least + most) / 2, domain), most])].map((x) => svg('text', { x: across(x), y: bottom + 16 }, x)),
    ...sets.map((set, k) => {
      const corners = cornersOf(set);
      const [first, last] = [corners[0], corners[corners.length - 1]];
      const line = set.shape === 'constant' ? [[first[0], bottom], first] : [[size.left, first[1]], ...corners, [size.left + size.width, last[1]]];
      return svg('g', { 'data-colour': k % colours },
        svg('polygon', { points: `${line[0][0]},${bottom} ${line.join(' ')} ${line[line.length - 1][0]},${bottom}` }), svg('polyline', { points: line.join(' ') }));
    }),
    marker,
    ...(canDrag ? sets : []).flatMap((set, k) => cornersOf(set).map(([cx, cy], i) => svg('circle', {
      cx, cy, r: 3.5, 'data-colour': k % colours, 'data-handle': `${set.name} ${i}`, pointerdown: (press) => drag(press, { part, plot, domain, sets }, set, i),
    }, svg('title', {}, `${set.name}: ${set.values[i]}`)))));
  keepLive(() => {
    const value = stateOf(part)?.value;
    marker.setAttribute('transform', `translate(${value === undefined ? -99 : across(value)} 0)`);
  });
}

/** Shows the value of one of a node's groups in the running agent. @param {Part} part @param {string} kind @param {(group: Part, i: number) => boolean} isWanted */
function liveValue(part, kind, isWanted) {
  const label = h('small', { class: 'live' });
  keepLive(() => {
    const group = twinOf(part)?.children.filter(({ node }) => node.kind === kind).find(isWanted);
    const value = group && run.frame?.states[group.index]?.value;
    label.textContent = value ? short(value) : '';
  });
  return label;
}

/** @param {Part} part */
function setsPlot(part) {
  const sets = part.source.fuzzy?.sets ?? [];
  if (!sets.some(isDrawable)) return undefined;
  const plot = svg('svg', { viewBox: '0 0 276 98' });
  draw(plot, part, sets);
  const legend = sets.filter(isDrawable).map(({ name }, k) => h('span', { 'data-colour': k % colours }, name, liveValue(part, 'set', ({ node }) => node.title === name)));
  return h('figure', { class: 'sets', 'data-of': part.source.label ?? 'output' }, h('figcaption', {}, h('b', {}, part.source.label ?? 'output'), ...legend), plot);
}

/** A field for each rule and one for a new rule. Emptying a field removes its rule. @param {Part} part @param {string[]} rules */
function ruleRows(part, rules) {
  const main = part.params.find(({ flags }) => flags?.includes('main'))?.name ?? '';
  return (isEditable() ? [...rules, ''] : rules).map((rule, i) => {
    const field = h('textarea', { id: `rule ${i + 1}`, rows: Math.ceil(rule.length / 34) || 1, spellcheck: 'false', placeholder: 'if … is … then … is …', 'aria-label': `Rule ${i + 1}` }, rule);
    const refusal = holdTyping(field, part, `rule ${i + 1}`, (text) => {
      const edited = rules.toSpliced(i, 1, ...text.split('\n').map((line) => line.trim()).filter(Boolean));
      return { op: 'set', values: { [main]: `[${edited.map(quoted).join(', ')}]` } };
    });
    return h('div', { class: 'rule' }, field, liveValue(part, 'fuzzy rule', (_, k) => k === i), refusal);
  });
}

/** Returns the fields and plots for a factor of rules or one of its inputs, and nothing for any other node. @param {Part} part */
export function fuzzyRows(part) {
  liveValues = [];
  if (!part.source.fuzzy) return [];
  if (part.kind.role === 'group') return [setsPlot(part)];
  return [h('fieldset', { disabled: !isEditable() }, ...ruleRows(part, part.source.fuzzy.rules ?? [])), ...part.children.map(setsPlot), setsPlot(part)];
}
