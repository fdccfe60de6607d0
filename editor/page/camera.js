// Pan and zoom.

import { button, byId, clamp } from './dom.js';

/** @import {Rect} from './types.js' */

const stage = byId('stage');
const world = byId('world');
const readout = button('100%', () => zoomBy(1 / camera.scale), { title: 'Actual size' });

/** A point of the scene is drawn at x + scale times its own x, from the stage's corner. */
export const camera = { x: 0, y: 0, scale: 1 };

const leastScale = 0.02;
const mostScale = 2.5;
/** Below this, text is too small to read and is left out. */
const textScale = 0.3;
/** The canvas zooms out past this only when the user asks. */
export const readableScale = 0.8;

/** @param {Partial<typeof camera>} to */
export function moveTo(to) {
  const { x, y, scale } = Object.assign(camera, to);
  world.setAttribute('transform', `translate(${Math.round(x)} ${Math.round(y)}) scale(${scale})`);
  world.classList.toggle('far', scale < textScale);
  readout.textContent = `${Math.round(scale * 100)}%`;
}

/** @param {number} dx @param {number} dy */
export const panBy = (dx, dy) => moveTo({ x: camera.x + dx, y: camera.y + dy });

/** @param {number} factor @param {number} x The place on the stage that stays still. @param {number} y */
export function zoomBy(factor, x = stage.clientWidth / 2, y = stage.clientHeight / 2) {
  const scale = clamp(camera.scale * factor, leastScale, mostScale);
  const by = scale / camera.scale;
  moveTo({ scale, x: x - (x - camera.x) * by, y: y - (y - camera.y) * by });
}

/** @typedef {{width: number, height: number}} Size */

/** The scale at which a scene clears the buttons above and below it. @param {Size} scene */
export const scaleToFit = ({ width, height }) => Math.min((stage.clientWidth - 24) / width, (stage.clientHeight - 72) / height);

/** @param {Size} scene */
export const showsAll = ({ width, height }) => Math.min(camera.x, camera.y,
  stage.clientWidth - camera.x - width * camera.scale, stage.clientHeight - camera.y - height * camera.scale) >= 0;

/** Shows all of a scene, or as much as a least scale allows. @param {Size} scene @param {number} least @param {number} most */
export function fit({ width, height }, least = leastScale, most = 1.1) {
  const scale = clamp(scaleToFit({ width, height }), least, most);
  moveTo({ scale, x: Math.max(12, (stage.clientWidth - width * scale) / 2), y: Math.max(12, (stage.clientHeight - height * scale) / 2) });
}

/** Shows all of a scene if it can then be read, or else the part of it around a rectangle. @param {Size} scene @param {Rect | undefined} rect */
export function fitAround(scene, rect) {
  fit(scene, readableScale);
  if (!rect) return;
  const along = (/** @type {number} */ fitted, /** @type {number} */ start, /** @type {number} */ size, /** @type {number} */ whole, /** @type {number} */ room) => {
    const [length, middle] = [whole * camera.scale, start * camera.scale + Math.min(size * camera.scale, room - 48) / 2];
    return length <= room - 24 ? fitted : clamp(room / 2 - middle, room - 12 - length, 12);
  };
  moveTo({ x: along(camera.x, rect[0], rect[2], scene.width, stage.clientWidth), y: along(camera.y, rect[1], rect[3], scene.height, stage.clientHeight) });
}

/** Of some rectangles, returns the one with the most others in sight around it when they can be read. @param {Rect[]} rects */
export function busiest(rects) {
  const [across, down] = [stage.clientWidth / readableScale / 2, stage.clientHeight / readableScale / 2];
  const candidates = rects.filter((_, i) => i % Math.ceil(rects.length / 200) === 0);
  const counts = candidates.map(([x, y, width, height]) => rects.filter(([left, top, w, h]) => (
    Math.abs(left + w / 2 - x - width / 2) + w / 2 < across && Math.abs(top + h / 2 - y - height / 2) + h / 2 < down)).length);
  return candidates[counts.indexOf(Math.max(...counts))];
}

/** Pans just enough to show a rectangle, or the corner of a large one. @param {Rect} rect @param {number} margin */
export function reveal([x, y, width, height], margin = 40) {
  const { scale } = camera;
  const shift = (/** @type {number} */ start, /** @type {number} */ size, /** @type {number} */ room) => {
    const needed = size > room - 2 * margin ? 30 : size;
    return start >= 0 && start + needed <= room ? 0 : Math.max(margin - start, Math.min(0, room - margin - start - needed));
  };
  panBy(shift(camera.x + x * scale, width * scale, stage.clientWidth), shift(camera.y + y * scale, height * scale, stage.clientHeight));
}

/** @param {{clientX: number, clientY: number}} event */
export function toScene({ clientX, clientY }) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: (clientX - left - camera.x) / camera.scale, y: (clientY - top - camera.y) / camera.scale };
}

/** @param {number} x @param {number} y */
export function toPage(x, y) {
  const { left, top } = stage.getBoundingClientRect();
  return { x: left + camera.x + x * camera.scale, y: top + camera.y + y * camera.scale };
}

/** @param {() => void} fitReadably @param {() => void} fitAll */
export function startCamera(fitReadably, fitAll) {
  byId('zoom').append(button('−', () => zoomBy(0.8), { title: 'Zoom out  -' }), readout,
    button('+', () => zoomBy(1.25), { title: 'Zoom in  +' }),
    button('Fit', fitReadably, { title: 'Show as much as can be read  F' }), button('All', fitAll, { title: 'Show it all, however small  Shift+F' }));
  stage.addEventListener('wheel', (event) => {
    event.preventDefault();
    const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 20;
    const { left, top } = stage.getBoundingClientRect();
    if (event.ctrlKey || event.metaKey) zoomBy(Math.exp(-clamp(event.deltaY * unit, -25, 25) / 120), event.clientX - left, event.clientY - top);
    else panBy(-event.deltaX * unit, -event.deltaY * unit);
  }, { passive: false });
}
