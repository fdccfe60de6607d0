// What the mouse does on the canvas.

import { add, connect, fold, toggleSelected } from './actions.js';
import { camera, moveTo } from './camera.js';
import { partAt } from './canvas.js';
import { showMenu } from './commands.js';
import { byId, track } from './dom.js';
import { dragNode, dragSelection, dragTransition } from './drag.js';
import { flip } from './run.js';
import { isEditable, select, selection, selections, state, stateOf } from './state.js';

/** @import {Part} from './model.js' */

/** @param {PointerEvent} press @param {() => void} [click] */
function pan(press, click) {
  const from = { ...camera };
  track(press, { move: (event) => moveTo({ x: from.x + event.clientX - press.clientX, y: from.y + event.clientY - press.clientY }), click });
}

/** @param {PointerEvent} press */
function onPress(press) {
  const target = /** @type {Element} */ (press.target);
  const part = partAt(target);
  const action = target.closest('[data-action]')?.getAttribute('data-action');
  const selected = selection();
  byId('stage').focus(); // commits the field that was being typed in
  getSelection()?.removeAllRanges();
  if (press.button === 1) pan(press);
  else if (press.button !== 0) return;
  else if ((press.shiftKey || press.ctrlKey || press.metaKey) && !state.showsAgent) dragSelection(press, () => part && toggleSelected(part));
  else if (action && selected) pan(press, () => (action === 'add' ? add(selected) : fold(selected)));
  else if (!part) pan(press, () => select(''));
  else if (target.matches('.port')) dragTransition(press, part, () => connect(part));
  else if (part.source.hole && isEditable()) pan(press, () => { select(part.id); add(part); });
  else if (!isEditable() || !part.parent || isOnFloor(press, part)) pan(press, () => select(part.id));
  else dragNode(press, { role: part.kind.role, kind: part.kind.name }, { moved: selections().includes(part) ? selections() : [part], click: () => select(part.id) });
}

/** A machine or a state may fill the screen, so only its heading drags it. @param {PointerEvent} press @param {Part} part */
function isOnFloor(press, part) {
  const { top } = /** @type {Element} */ (press.target).getBoundingClientRect();
  return (part.box?.style === 'machine' || part.box?.style === 'state') && press.clientY - top > 32 * camera.scale;
}

/** @param {Part} part */
function tooltip(part) {
  const problems = (state.view?.problems ?? []).filter(({ node }) => node && state.model?.byId.get(node)?.drawn === part);
  const advice = (state.view?.advice ?? []).filter(({ users }) => users?.includes(part.id));
  return [...[...problems, ...advice].map(({ message }) => message), part.source.comment, part.kind.summary, stateOf(part)?.cause].filter(Boolean).join('\n');
}

export function startPointer() {
  const canvas = byId('canvas');
  canvas.addEventListener('pointerdown', onPress);
  canvas.addEventListener('pointerover', (event) => {
    const part = partAt(event.target);
    byId('stage').title = part ? tooltip(part) : '';
  });
  canvas.addEventListener('dblclick', (event) => {
    const part = partAt(event.target);
    if (!part || event.shiftKey || flip(part) || state.showsAgent) return;
    if (part.source.uses || part.source.folded || part.children.length > 0 && !part.kind.arrow && part.parent) fold(part);
    else byId('form').querySelector('input')?.select();
  });
  canvas.addEventListener('contextmenu', (event) => {
    const part = partAt(event.target) ?? (state.showsAgent ? undefined : state.model?.parts[0]);
    event.preventDefault();
    if (!part) return;
    if (!selections().includes(part)) select(part.id);
    showMenu(part, { x: event.clientX, y: event.clientY });
  });
}
