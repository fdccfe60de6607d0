// The plot of a curve, with handles to drag. The line is sampled from the real
// kind; only the way from a handle back to parameters is known here.

import { edit, gesture } from './desk.js';
import { clamp, h, short, svg, track } from './dom.js';
import { isEditable, on, selection, stateOf } from './state.js';

/** @import {Part} from './model.js' */
/** @import {Point} from './types.js' */

/** @typedef {{at: Point, title: string, to: (x: number, y: number) => Record<string, number | string>}} Handle */

/** The x at the plot's edges. It stays put during a drag. */
let domain = [0, 1];

/** Returns the numbers in a setting as they are spelt, so that those which are not dragged can stay so. @param {string} text @returns {string[]} */
const numbersIn = (text) => text.match(/[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?/gi) ?? [];

/** @param {string[][]} points */
const spell = (points) => `[${points.map((point) => `[${point.join(', ')}]`).join(', ')}]`;

/** Spells an x with enough decimals for the plot's width. @param {number} x */
function spellX(x) {
  const width = Math.abs(domain[1] - domain[0]);
  return width >= 0.5 || width === 0 ? short(x) : String(Number(x.toFixed(Math.min(Math.ceil(-Math.log10(width)) + 2, 20))));
}

/** Where a line leaves the plot, going from x toward its middle. @param {number} x @param {number} slope @param {number} intercept @returns {Point} */
function lineEnd(x, slope, intercept) {
  const y = clamp(slope * x + intercept, 0, 1);
  return [slope ? clamp((y - intercept) / slope, 0, 1) : x, y];
}

const stockHandles = new Map(/** @type {[string, (value: (name: string) => number, part: Part) => Handle[]][]} */ ([
  ['linear', (value) => [0, 1].map((side) => {
    const [x0, y0] = lineEnd(1 - side, value('slope'), value('intercept'));
    return {
      at: lineEnd(side, value('slope'), value('intercept')), title: 'An end of the line',
      to: (x, y) => {
        const slope = (y - y0) / (side ? Math.max(x - x0, 0.02) : Math.min(x - x0, -0.02));
        return { slope, intercept: y0 - slope * x0 };
      },
    };
  })],
  ['power', (value) => {
    const [dx, dy, exponent] = ['dx', 'dy', 'exponent'].map(value);
    const run = clamp(0.5 ** (1 / Math.max(exponent, 0.3)) * (1 - dx), 0.05, 0.95);
    return [
      { at: [dx, dy], title: 'dx and dy', to: (x, y) => ({ dx: x, dy: y }) },
      { at: [dx + run, dy + run ** exponent], title: 'exponent',
        to: (x, y) => ({ exponent: clamp(Math.log(clamp(y - dy, 0.01, 0.99)) / Math.log(clamp(x - dx, 0.01, 0.99)), 0.05, 20) }) },
    ];
  }],
  ['sigmoid', (value) => {
    const [midpoint, rate] = ['midpoint', 'rate'].map(value);
    const run = clamp(2 / (rate || 1), -midpoint, 1 - midpoint);
    const logit = (/** @type {number} */ y) => Math.log(clamp(y, 0.02, 0.98) / (1 - clamp(y, 0.02, 0.98)));
    return [
      { at: [midpoint, 0.5], title: 'midpoint', to: (x) => ({ midpoint: x }) },
      { at: [midpoint + run, 1 / (1 + Math.exp(-rate * run))], title: 'rate', to: (x, y) => ({ rate: clamp(logit(y) / (x - midpoint || 0.01), -100, 100) }) },
    ];
  }],
  ['step', (value) => [{ at: [value('at'), 0.5], title: 'at', to: (x) => ({ at: x }) }]],
  ['variable', (_, part) => {
    const ends = numbersIn(part.settings.get('range') ?? '0, 1');
    return ends.map((end, i) => ({
      at: [Number(end), i], title: `The raw value that gives ${i}`,
      to: (x) => (Number(spellX(x)) === Number(ends[1 - i]) ? {} : { range: `[${ends.with(i, spellX(x)).join(', ')}]` }),
    }));
  }],
]));

/** Any kind's list of points can be dragged. @param {Part} part */
function pointsOf(part) {
  const name = part.params.find(({ type }) => type === 'list of vec2')?.name;
  const numbers = numbersIn(part.settings.get(name ?? '') ?? '');
  return { name, points: numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1] ?? '0']])) };
}

/** @param {Part} part @returns {Handle[]} */
function handlesOf(part) {
  const { name, points } = pointsOf(part);
  if (name) {
    return points.map(([ownX, ownY], i) => ({
      at: [Number(ownX), Number(ownY)], title: 'Drag it, or double-click to remove it',
      to: (x, y) => {
        const [least, most] = [Number(points[i - 1]?.[0] ?? -Infinity), Number(points[i + 1]?.[0] ?? Infinity)];
        const gap = (domain[1] - domain[0]) / 100;
        const moved = spellX(clamp(x, least + gap, most - gap));
        return { [name]: spell(points.with(i, [Number(moved) > least && Number(moved) < most ? moved : ownX, short(y)])) };
      },
    }));
  }
  return stockHandles.get(part.kind.name)?.((wanted) => valueOf(part, wanted), part).filter(({ at }) => at.every(Number.isFinite)) ?? [];
}

/** @param {Part} part @param {string} name */
const valueOf = (part, name) => Number(part.settings.get(name) ?? part.params.find((param) => param.name === name)?.default ?? 0);

const size = { left: 26, top: 12, width: 236, height: 150 };
const plot = svg('svg', { id: 'plot', viewBox: '0 0 276 186' });
const marker = svg('circle', { class: 'now', r: 4 });
const caption = h('p', { class: 'hint' });
const holder = h('div', {}, plot, caption);

let dragging = false;

/** @param {Point} point */
const toPlot = ([x, y]) => [size.left + clamp((x - domain[0]) / (domain[1] - domain[0]), 0, 1) * size.width, size.top + (1 - clamp(y, 0, 1)) * size.height];

/** @param {MouseEvent} event @returns {Point} */
function fromEvent({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(plot.getScreenCTM()?.inverse());
  return [domain[0] + clamp((x - size.left) / size.width, 0, 1) * (domain[1] - domain[0]), clamp(1 - (y - size.top) / size.height, 0, 1)];
}

/** @param {PointerEvent} press @param {Part} part @param {Handle} handle */
function drag(press, part, handle) {
  const send = gesture(part);
  press.preventDefault();
  dragging = true;
  track(press, {
    move: (event) => {
      const values = Object.entries(handle.to(...fromEvent(event))).map(([name, value]) => {
        if (typeof value === 'string') return [name, value];
        return [name, Math.abs(value - valueOf(part, name)) < 1e-9 ? part.settings.get(name) ?? '' : short(value)]; // one that stays is not rounded
      });
      send({ op: 'set', values: Object.fromEntries(values) });
    },
    end: () => { dragging = false; },
  });
}

plot.addEventListener('dblclick', (event) => {
  const part = selection();
  const { name, points } = part ? pointsOf(part) : {};
  if (!part || !name || !points || !isEditable()) return;
  const hit = /** @type {Element} */ (event.target).getAttribute('data-handle');
  const [x, y] = fromEvent(event);
  const next = hit ? points.toSpliced(Number(hit), 1)
    : [...points.filter(([other]) => Number(other) !== Number(spellX(x))), [spellX(x), short(y)]].sort((a, b) => Number(a[0]) - Number(b[0]));
  if (next.length > 0) edit(part, { op: 'set', values: { [name]: spell(next) } });
});

function showMarker() {
  const part = selection();
  const [x, y] = [stateOf(part?.children[0])?.value, stateOf(part)?.value];
  const [cx, cy] = x === undefined || y === undefined ? [-99, -99] : toPlot([x, y]);
  marker.setAttribute('transform', `translate(${cx} ${cy})`);
}
on(['frame'], showMarker);

/** Returns the one plot, drawn for a node, or nothing if that is no curve. @param {Part} part */
export function plotFor(part) {
  const samples = part.node.curve;
  if (!samples) return undefined;
  const handles = isEditable() ? handlesOf(part) : [];
  const [from, to] = [samples[0][0], samples[samples.length - 1][0]];
  const room = from === 0 && to === 1 ? 0 : (to - from) / 4; // so that the ends of a range can be dragged outward
  if (!dragging) domain = [from - room, to + room];
  const line = [[domain[0], samples[0][1]], ...samples, [domain[1], samples[samples.length - 1][1]]].map(([x, y]) => toPlot([x, y])).join(' ');
  const quarters = [0, 0.25, 0.5, 0.75, 1];
  const bottom = size.top + size.height;
  plot.replaceChildren(
    svg('rect', { x: size.left, y: size.top, width: size.width, height: size.height }),
    svg('path', { d: quarters.map((q) => `M${size.left + q * size.width},${size.top}v${size.height}M${size.left},${size.top + q * size.height}h${size.width}`).join('') }),
    ...[0, 0.5, 1].flatMap((q) => [
      svg('text', { x: size.left + q * size.width, y: bottom + 17 }, spellX(domain[0] + q * (domain[1] - domain[0]))),
      svg('text', { x: 10, y: bottom + 3 - q * size.height }, q)]),
    svg('polygon', { points: `${size.left},${bottom} ${line} ${size.left + size.width},${bottom}` }), svg('polyline', { points: line }), marker,
    ...handles.map((handle, i) => {
      const [cx, cy] = toPlot(handle.at);
      return svg('circle', { cx, cy, r: 6, 'data-handle': i, pointerdown: (press) => drag(press, part, handle) }, svg('title', {}, handle.title));
    }));
  caption.textContent = isEditable() && pointsOf(part).name ? 'Double-click to add or remove a point.' : '';
  showMarker();
  return holder;
}
