// The plot of the points that a pick has tried, seen from above.

import { h, short, svg } from './dom.js';

/** @import {Plot, PlotPoint} from './run-types.js' */

const size = { width: 276, height: 200, margin: 12 };
const reasonColours = 5;

/** @param {PlotPoint} point */
function describe({ x, y, score, passed, chosen, dropped }) {
  const fate = chosen ? 'picked' : dropped ?? (passed ? 'passed' : 'not tested further');
  return `[${short(x)}, ${short(y)}]: ${score === undefined ? '' : `${short(score)}, `}${fate}`;
}

/** Returns what takes a place in the world to one in the plot. @param {{x: number, y: number}[]} places */
function fitting(places) {
  const [xs, ys] = [places.map(({ x }) => x), places.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const scale = Math.min((size.width - 2 * size.margin) / (right - left || 1e-9), (size.height - 2 * size.margin) / (bottom - top || 1e-9));
  return (/** @type {{x: number, y: number}} */ { x, y }) => (
    `translate(${size.width / 2 + (x - (left + right) / 2) * scale} ${size.height / 2 + (y - (top + bottom) / 2) * scale})`);
}

/** Returns the plot and its legend. A better score is larger and greener. @param {Plot} plot */
export function plotOfPoints({ agent, points }) {
  const place = fitting([agent, ...points]);
  const scores = points.flatMap(({ score, dropped }) => (dropped || score === undefined ? [] : [score]));
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const reasons = [...new Set(points.flatMap(({ dropped }) => dropped ?? []))];
  const classOf = (/** @type {string} */ reason) => `dropped${reasons.indexOf(reason) % reasonColours}`;
  const marks = points.map((point) => {
    const share = most > least ? ((point.score ?? least) - least) / (most - least) : 1;
    return svg('g', { transform: place(point), class: point.dropped ? classOf(point.dropped) : 'kept' }, svg('title', {}, describe(point)),
      point.dropped ? svg('path', { d: 'M-3,-3l6,6m0,-6l-6,6' }) : svg('circle', { r: 2 + 2.5 * share, fill: `hsl(${215 - 75 * share} 70% 58%)` }),
      svg('circle', { class: point.chosen ? 'chosen' : 'around', r: point.chosen ? 8 : 5 }));
  });
  return h('div', { id: 'points' },
    svg('svg', { viewBox: `0 0 ${size.width} ${size.height}` }, ...marks,
      svg('path', { class: 'agent', transform: place(agent), d: 'M0,-6l6,6l-6,6l-6,-6z' }, svg('title', {}, 'The agent'))),
    h('p', {}, h('span', {}, '◆ the agent'), scores.length > 0 && h('span', { class: 'kept' }, `● ${scores.length} scored from ${short(least)} to ${short(most)}`),
      ...reasons.map((reason) => h('span', { class: classOf(reason) }, `✕ ${points.filter(({ dropped }) => dropped === reason).length} ${reason}`))));
}
