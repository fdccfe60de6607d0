// Dragging nodes into place, drawing transitions, and selecting with a rectangle.

import { idsOf, isSelectable } from './actions.js';
import { camera, panBy, toScene } from './camera.js';
import { edit } from './desk.js';
import { byId, h, svg, track } from './dom.js';
import { isEditable, select, selections, state } from './state.js';
import { describe, dropOn, editFor, into, intoSlot } from './targets.js';

/** @import {Part} from './model.js' */
/** @import {Target} from './targets.js' */
/** @import {Clip, Rect} from './types.js' */

const stage = byId('stage');
const guides = byId('guides');

/** Returns the boxes at a point or close by, the closest and smallest first. @param {{x: number, y: number}} point */
function partsAround({ x, y }) {
  const reach = 8;
  const cost = (/** @type {Part} */ { box }) => {
    const [left, top, width, height] = box?.rect ?? [Infinity, 0, 0, 0];
    const away = Math.max(0, left - x, x - left - width, top - y, y - top - height);
    return away > reach ? Infinity : away + (box?.style === 'state' || box?.style === 'machine' ? reach + Math.log(width * height) : 0);
  };
  return (state.model?.parts ?? []).filter((part) => cost(part) < Infinity).sort((a, b) => cost(a) - cost(b));
}

/** @param {PointerEvent} event @param {Clip} clip @returns {Target | undefined} */
function targetAt(event, clip) {
  const under = document.elementFromPoint(event.clientX, event.clientY);
  const row = under?.closest('[data-slot]');
  if (row instanceof HTMLElement) {
    const owner = state.model?.byId.get(row.dataset.owner ?? '');
    return owner && intoSlot(owner, owner.slots.find((slot) => slot.name === row.dataset.slot), clip);
  }
  if (!stage.contains(under) || !state.model) return undefined;
  const point = toScene(event);
  const [part] = partsAround(point);
  if (part?.box) return dropOn(part, clip, point.y - part.box.rect[1]);
  const root = into(state.model.parts[0], clip);
  return root?.op === 'into' ? root : undefined;
}

/** @param {Part} part @param {string} op */
function guide(part, op) {
  const [x, y, width, height] = part.drawn?.box?.rect ?? [0, 0, 0, 0];
  if (op === 'before' || op === 'after') return svg('path', { class: 'gap', d: `M${x - 6},${op === 'before' ? y - 4 : y + height + 4}h${Math.max(width, 80) + 12}` });
  return svg('rect', { class: op, x: x - 4, y: y - 4, width: width + 8, height: height + 8, rx: 9 });
}

/**
 * Follows a drag, and pans while the pointer rests near the stage's edge.
 * @param {PointerEvent} press
 * @param {{move: (event: PointerEvent) => void, drop: () => void, click?: () => void, end?: () => void}} handlers
 */
function trackOnStage(press, { move, drop, click, end }) {
  /** @type {PointerEvent | undefined} */
  let last;
  let since = 0;
  const timer = setInterval(() => {
    const { left, top, right, bottom } = stage.getBoundingClientRect();
    const push = (/** @type {number} */ at, /** @type {number} */ from, /** @type {number} */ to) => Math.max(0, from + 24 - at) - Math.max(0, at - to + 24);
    if (!last || last.clientX < left || last.clientX > right || last.clientY < top || last.clientY > bottom) return;
    const [dx, dy] = [push(last.clientX, left, right), push(last.clientY, top, bottom)];
    since = dx || dy ? since + 1 : 0;
    if (since < 15) return; // it may only be passing through
    panBy(dx, dy);
    move(last);
  }, 20);
  track(press, {
    move: (event) => move(last = event),
    drop,
    click,
    end: () => {
      clearInterval(timer);
      guides.replaceChildren();
      end?.();
    },
  });
}

/**
 * Drags a new node, or some that are in the file.
 * @param {PointerEvent} press
 * @param {Clip} clip
 * @param {{moved?: Part[], click?: () => void}} options
 */
export function dragNode(press, clip, { moved = [], click }) {
  const ids = idsOf(moved);
  const hint = h('small');
  const ghost = h('div', { id: 'ghost', 'data-role': clip.role }, h('b', {}, moved.length > 1 ? `${moved.length} nodes` : moved[0]?.node.title ?? clip.kind), hint);
  /** @type {Target | undefined} */
  let target;
  trackOnStage(press, {
    move: (event) => {
      target = isEditable() ? targetAt(event, clip) : undefined;
      if (target?.part.ancestry.some(({ id }) => ids.includes(id))) target = undefined;
      document.body.append(ghost);
      ghost.style.translate = `${event.clientX + 14}px ${event.clientY + 14}px`;
      hint.textContent = target ? describe(target) : '';
      guides.replaceChildren(...(target ? [guide(target.part, target.op)] : []));
    },
    drop: () => {
      if (target) edit(moved[0] ?? target.part, { ...editFor(target, moved.length > 0 ? { other: ids[0], more: ids.slice(1) } : { clip }), node: target.part.id });
      stage.focus();
    },
    click,
    end: () => ghost.remove(),
  });
}

/** Draws a transition from a state, or from any state of a machine. @param {PointerEvent} press @param {Part} from @param {() => void} click */
export function dragTransition(press, from, click) {
  const start = toScene(press);
  /** @type {Part | undefined} */
  let to;
  trackOnStage(press, {
    move: (event) => {
      const point = toScene(event);
      to = partsAround(point).find((part) => from.states.some((candidate) => candidate.id === part.id));
      const bend = 60 / camera.scale;
      guides.replaceChildren(...(to ? [guide(to, 'into')] : []),
        svg('path', { class: 'thread', d: `M${start.x},${start.y}Q${start.x + bend},${start.y} ${point.x},${point.y}` }));
    },
    drop: () => to && edit(from, { op: 'connect', other: to.id }),
    click,
  });
}

/** Adds to the selection the nodes whose boxes are wholly inside a dragged rectangle. @param {PointerEvent} press @param {() => void} click */
export function dragSelection(press, click) {
  const [start, before] = [toScene(press), idsOf(selections().filter(isSelectable))];
  /** @type {Part[]} */
  let inside = [];
  trackOnStage(press, {
    move: (event) => {
      const end = toScene(event);
      const [x, y, width, height] = [Math.min(start.x, end.x), Math.min(start.y, end.y), Math.abs(end.x - start.x), Math.abs(end.y - start.y)];
      const holds = (/** @type {Rect} */ [left, top, across, down]) => left >= x && top >= y && left + across <= x + width && top + down <= y + height;
      inside = state.model?.parts.filter((part) => isSelectable(part) && part.box && !part.kind.arrow && holds(part.box.rect)) ?? [];
      guides.replaceChildren(svg('rect', { class: 'around', x, y, width, height }));
    },
    drop: () => select(...before, ...idsOf(inside)),
    click,
  });
}
