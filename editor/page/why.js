// The panel that says why: of the selected node, or else of the agent.

import { button, byId, h, short, show } from './dom.js';
import { selectRunning } from './frames.js';
import { plotOfPoints } from './points.js';
import { setBreak } from './run.js';
import { goTo } from './run-history.js';
import { run } from './run-state.js';
import { selection, state, stateOf, twinOf } from './state.js';
import { outdatedFiles } from './twins.js';

/** @import {Part} from './model.js' */
/** @import {Fact, Reason} from './run-types.js' */

/** @param {Fact} fact */
export const factRow = ({ name, text, level, status }) => h('div', { class: `fact ${status ?? ''}` }, name && h('span', {}, name),
  level !== undefined && h('meter', { value: level }), h('span', {}, level === undefined ? text : short(level)));

/** @param {Reason[]} reasons */
const accountOf = (reasons) => reasons.flatMap((reason, i) => [
  reason.heading !== reasons[i - 1]?.heading && h('h3', {}, reason.heading),
  button(reason.text, () => (reason.heading === 'Earlier' ? goTo(reason) : selectRunning(reason.node)), { class: 'line reason' }),
]);

/** @param {Part} part @param {Part} twin */
function breakButtons(part, twin) {
  const buttons = (run.breakable[twin.index] ?? []).flatMap((words, sort) => (words
    ? [button(words, () => setBreak(part, sort), { 'aria-pressed': String(run.breaks[sort].has(twin.id)), 'data-key': `break ${sort}` })] : []));
  return buttons.length > 0 && h('p', { class: 'breaks' }, 'Pause when it', ...buttons);
}

/** @param {Part} part @param {Part} twin */
function nodeAccount(part, twin) {
  const { status, standing, value, oldScore, cause, decision, plot, facts = [] } = stateOf(part) ?? {};
  const isLive = status === 'running' || status === 'paused';
  const score = value !== undefined && `${oldScore ? 'last scored' : 'score'} ${short(value)}`;
  return [
    h('h3', { 'data-status': status, class: 'standing' }, [standing, score].filter(Boolean).join('; ') || facts.length === 0 && 'Nothing is known of it at this tick'),
    decision && h('p', {}, decision), isLive && cause && h('p', {}, `Last time: ${cause}`),
    plot && plotOfPoints(plot), ...facts.map(factRow), breakButtons(part, twin),
  ];
}

export function showWhy() {
  const part = selection();
  const twin = twinOf(part);
  if (part && twin) {
    show(byId('why'), [part.id, twin.id, stateOf(part), run.breaks.map((set) => set.has(twin.id))], () => nodeAccount(part, twin));
  } else if (part?.parent && outdatedFiles().includes(part.source.file ?? state.file)) {
    show(byId('why'), 'outdated', () => [h('p', { class: 'hint' }, 'Not known: this node cannot be found in the version that the game runs.')]);
  } else {
    const reasons = part?.parent ? [] : run.frame?.why ?? [];
    show(byId('why'), reasons, () => accountOf(reasons));
  }
}
