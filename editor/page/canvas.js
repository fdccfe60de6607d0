// Draws the scene. A box that looks as it did keeps its elements, so an edit to a large graph makes few.

import { camera, fit, fitAround, moveTo, panBy, readableScale, reveal, scaleToFit, showsAll } from './camera.js';
import { byId, svg } from './dom.js';
import { isEditable, on, selection, selections, shownModel, state } from './state.js';
import { into } from './targets.js';

/** @import {Model, Part} from './model.js' */
/** @import {Box, Edge} from './types.js' */

/** @type {Map<Part, SVGGElement>} */
export const elements = new Map();
/** @type {Map<Part, string>} The line from each node's parent. */
export const branches = new Map();
/** @type {WeakMap<Element, Part | undefined>} */
const parts = new WeakMap();
/** @type {Map<string, SVGGElement[]>} The boxes, by how they look. */
let pool = new Map();

/** @param {EventTarget | null} target */
export function partAt(target) {
  const element = target instanceof Element && target.closest('.part');
  return element ? parts.get(element) : undefined;
}

/** @param {Box} box @param {Part | undefined} part */
function classesOf(box, part) {
  const { source, node } = part ?? {};
  const own = source?.hole ? 'hole' : part?.id === '/' ? 'file' : undefined;
  const look = own ?? (box.style === 'state' || box.style === 'machine' || !node || node.sort === 'behaviour' ? box.style : node.sort);
  return ['part', box.style ? look : 'label', source?.fault, source?.folded && 'folded', source?.file && 'foreign'].filter(Boolean).join(' ');
}

/** @param {Box} box @param {Part | undefined} part */
function makeBox(box, part) {
  const [, , width, height] = box.rect;
  const round = box.style === 'start' || box.style === 'terminal' || part?.node.sort === 'perception';
  return svg('g', { class: classesOf(box, part) },
    svg('rect', { class: 'body', width, height, rx: round ? 14 : 6 }),
    ...(box.lines ?? []).map(({ x, y, text, strong }) => svg('text', { x, y, class: strong && 'strong' }, text)),
    box.plot && svg('rect', { class: 'paper', x: width - 56, y: height / 2 - 15, width: 48, height: 30, rx: 3 }),
    box.plot && svg('polyline', { points: box.plot }),
    part?.source.fault && svg('g', { class: 'fault' }, svg('circle', { r: 7 }), svg('text', { y: 4 }, '!')),
    part?.hasTransitions && !part.source.folded && isEditable() && svg('circle', { class: 'port', cx: width, cy: 14, r: 6 },
      svg('title', {}, part.isState ? 'Drag to another state for a transition' : 'Drag to a state for a transition from any state')));
}

/** @param {Edge} edge @param {Part | undefined} part */
function makeArrow(edge, part) {
  const label = edge.label && makeBox(edge.label, part);
  label?.setAttribute('transform', `translate(${edge.label?.rect[0]} ${edge.label?.rect[1]})`);
  label?.classList.remove('part');
  return svg('g', { class: `part arrow ${part?.source.fault ?? ''}` },
    svg('path', { class: 'reach', d: edge.path }), svg('path', { class: 'line', d: edge.path }), label);
}

/** @param {SVGGElement} element @param {Part | undefined} part */
function adopt(element, part) {
  parts.set(element, part);
  if (part) elements.set(part, element);
  if (part && element.dataset.id !== part.id) element.dataset.id = part.id;
  return element;
}

/** @param {Model | undefined} model */
function draw(model) {
  const spare = pool;
  /** @type {SVGGElement[]} */
  const frames = [];
  pool = new Map();
  elements.clear();
  branches.clear();
  const { boxes = [], edges = [] } = model?.scene ?? {};
  const roles = edges.flatMap((edge) => (!edge.arrow && edge.label ? [{ ...edge.label, node: -1 }] : []));
  for (const box of [...boxes, ...roles]) {
    const part = model?.parts[box.node];
    const isFrame = box.style === 'machine' || box.style === 'state';
    const look = JSON.stringify([classesOf(box, part), box.rect.slice(2), box.lines, box.plot, part?.hasTransitions]);
    const element = adopt((isFrame ? undefined : spare.get(look)?.pop()) ?? makeBox(box, part), part);
    const place = `translate(${box.rect[0]} ${box.rect[1]})`;
    if (element.getAttribute('transform') !== place) element.setAttribute('transform', place);
    if (isFrame) {
      frames.push(element);
      continue;
    }
    if (!element.isConnected) byId('boxes').append(element);
    pool.set(look, pool.get(look) ?? []).get(look)?.push(element);
  }
  for (const [look, unused] of spare) {
    unused.forEach((element) => element.remove());
    pool.get(look)?.reverse();
  }
  for (const edge of edges) if (!edge.arrow && model?.parts[edge.node]) branches.set(model.parts[edge.node], edge.path);
  byId('frames').replaceChildren(...frames);
  byId('branches').setAttribute('d', edges.filter((edge) => !edge.arrow).map((edge) => edge.path).join(''));
  byId('arrows').replaceChildren(...edges.filter((edge) => edge.arrow).map((edge) => adopt(makeArrow(edge, model?.parts[edge.node]), model?.parts[edge.node])));
}

/** @type {Model | undefined} */
let drawn;
let drawnName = '';
/** @type {Map<string, typeof camera>} */
const cameras = new Map();

/**
 * Keeps the selection, or what is nearest above it, where it was on the
 * screen, unless that hides some of a graph that was all in sight and still can be.
 * @param {Model} was
 * @param {Model} model
 */
function holdStill(was, model) {
  const wasInSight = showsAll(was.scene);
  const anchor = selection()?.ancestry.findLast((part) => part.box && was.byId.get(part.id)?.node.kind === part.node.kind);
  const [from, to] = [anchor && was.byId.get(anchor.id)?.box?.rect, anchor?.box?.rect];
  if (from && to) panBy((from[0] - to[0]) * camera.scale, (from[1] - to[1]) * camera.scale);
  if (wasInSight && !showsAll(model.scene) && scaleToFit(model.scene) >= Math.min(camera.scale, readableScale)) fit(model.scene, 0, camera.scale);
}

function showModel() {
  const [was, model] = [drawn, shownModel()];
  if (model === was) return;
  const name = state.showsAgent ? `agent ${model?.parts[0]?.node.graph}` : `${state.folder.dir}/${state.file}`;
  if (was) cameras.set(drawnName, { ...camera });
  draw(drawn = model);
  if (model && cameras.has(name)) moveTo({ ...cameras.get(name) });
  else if (model) fitAround(model.scene, model.parts[0]?.box?.rect);
  if (was && model && name === drawnName) holdStill(was, model);
  drawnName = name;
}

/** @param {string} action @param {string} sign @param {string} title @param {number} x @param {number} y */
const handle = (action, sign, title, x, y) => svg('g', { class: 'handle', 'data-action': action, transform: `translate(${x} ${y})` },
  svg('title', {}, title), svg('circle', { r: 8 }), svg('text', { y: 4 }, sign));

let revealed = '';

function showSelection() {
  const part = selection();
  const box = part?.drawn?.box;
  document.querySelectorAll('#world .selected').forEach((element) => element.classList.remove('selected'));
  byId('handles').replaceChildren();
  for (const { drawn: chosen } of selections()) if (chosen) elements.get(chosen)?.classList.add('selected');
  if (box && revealed !== part.id) reveal(box.rect);
  revealed = part?.id ?? '';
  if (!part?.box || part.kind.arrow || part.source.hole || state.showsAgent || selections().length > 1) return;
  const [x, y, width, height] = part.box.rect;
  const holdsAny = ['node', 'perception', 'factor'].some((role) => into(part, { role, kind: '' }));
  const isOpen = part.source.uses ? state.marks.opened.includes(part.id) : !part.source.folded;
  if (isEditable() && part.parent) byId('handles').append(handle('add', '+', 'Add  A', holdsAny ? x + width : x + width / 2, y + height));
  if (part.parent && (part.children.length > 0 || !isOpen)) byId('handles').append(handle('fold', isOpen ? '‹' : '›', 'Fold or open  Space', x + width, y));
}

export function startCanvas() {
  on(['view', 'frame'], showModel);
  on(['selection'], showSelection);
}
