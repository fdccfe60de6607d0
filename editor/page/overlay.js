// Shows on the canvas what the agent is doing.

import { reveal } from './camera.js';
import { branches, elements } from './canvas.js';
import { byId, clamp, short, svg } from './dom.js';
import { on, run, stateOf, twinOf } from './state.js';

/** @import {Part} from './model.js' */

/** @type {WeakMap<Element, {look: string, marks: SVGGElement}>} */
const painted = new WeakMap();

/** An option tells its score as a fact. @param {Part} part */
function scoreOf(part) {
  const known = stateOf(part);
  return known?.value ?? known?.facts?.find(({ level }) => level !== undefined)?.level;
}

/** @param {Part} part @param {number | undefined} score @param {boolean} isBreak */
function marksOf(part, score, isBreak) {
  const [, , width, height] = part.box?.rect ?? [0, 0, 0, 0];
  const marks = svg('g', { class: stateOf(part)?.oldScore ? 'marks old' : 'marks' }, isBreak && svg('circle', { class: 'break', cy: 14, r: 5 }));
  if (score === undefined || part.kind.arrow) return marks;
  marks.append(svg('rect', { class: 'level', x: 4, y: height - 4, width: (width - 8) * clamp(score, 0, 1), height: 3, rx: 1.5 }),
    svg('rect', { class: 'tag', x: width - 43, y: -8, width: 34, height: 13, rx: 6 }), svg('text', { x: width - 26, y: 2 }, short(score)));
  const [samples, input] = [part.node.curve, stateOf(part.children[0])?.value];
  if (samples && input !== undefined) {
    const along = clamp((input - samples[0][0]) / (samples[samples.length - 1][0] - samples[0][0]), 0, 1);
    marks.append(svg('circle', { class: 'now', r: 3, cx: width - 54 + 44 * along, cy: height / 2 + 13 - 26 * clamp(score, 0, 1) }));
  }
  return marks;
}

/** @type {Part | undefined} */
let followed;

function paint() {
  let trail = '';
  let innermost;
  for (const [part, element] of elements) {
    const known = stateOf(part);
    const status = known?.status ? known.status + (known.fresh || known.status === 'running' || known.status === 'paused' ? '' : ' stale') : '';
    const score = scoreOf(part);
    const isBreak = run.breaks.some((set) => set.has(twinOf(part)?.id ?? ''));
    const look = score === undefined && !isBreak ? '' : `${isBreak} ${known?.oldScore} ${score?.toFixed(2)} ${stateOf(part.children[0])?.value?.toFixed(2)}`;
    if (status === 'running') trail += branches.get(part) ?? '';
    if (status === 'running' && part.index > (innermost?.index ?? -1)) innermost = part;
    if ((element.dataset.status ?? '') !== status) element.dataset.status = status;
    if ((painted.get(element)?.look ?? '') === look) continue;
    painted.get(element)?.marks.remove();
    painted.set(element, { look, marks: element.appendChild(marksOf(part, score, isBreak)) });
  }
  if (byId('trail').getAttribute('d') !== trail) byId('trail').setAttribute('d', trail);
  if (run.follows && innermost?.box && innermost.id !== followed?.id) reveal(innermost.box.rect, byId('stage').clientHeight / 3);
  followed = run.follows ? innermost : undefined;
}

export const startOverlay = () => on(['view', 'folder', 'frame'], paint);
