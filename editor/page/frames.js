// Takes in an agent's frames, and ties its nodes to the canvas.

import { Model } from './model.js';
import { run } from './run-state.js';
import { changed, select, selection, state, twinOf } from './state.js';
import { rematch } from './twins.js';

/** @import {Run} from './run-state.js' */
/** @import {Frame} from './run-types.js' */

/** @param {Run} into @param {Frame | null} frame */
export function receive(into, frame) {
  const isNewShape = !frame || frame.scene;
  const isNewEdition = frame?.edition !== into.frame?.edition;
  into.frame = frame ?? undefined;
  if (isNewShape) Object.assign(into, { model: frame?.scene && new Model(frame.scene), breakable: frame?.breakable ?? {} });
  if (isNewEdition) into.loaded = frame?.loaded;
  if (into.tick !== undefined && into.tick >= (frame?.last ?? 0)) into.tick = undefined;
  if (into !== run) return undefined;
  const hasInnerGraphs = state.model?.parts[0].children.some(({ source }) => source.slot === 'graphs');
  if (isNewShape || isNewEdition || hasInnerGraphs) rematch();
  if (!frame && state.showsAgent) return showAgent(false);
  return isNewShape && state.showsAgent ? changed('frame', 'selection') : changed('frame');
}

/** Turns the canvas to the graph as the agent has it, or back to the file. @param {boolean} shown */
export function showAgent(shown) {
  const running = twinOf(selection());
  state.showsAgent = shown;
  state.selected = (shown ? running : [...run.twins].find(([, twin]) => twin === running)?.[0])?.id ?? '';
  changed('frame', 'selection');
}

/** Selects what stands for one of the agent's nodes. @param {string} id */
export function selectRunning(id) {
  const written = [...run.twins].find(([, twin]) => twin.id === id)?.[0];
  if (!written && !state.showsAgent && run.model?.byId.has(id)) showAgent(true);
  select(state.showsAgent ? id : written?.id ?? '');
}
