// The History panel: what the agent did up to the tick that is shown.

import { button, byId, h, show } from './dom.js';
import { selectRunning } from './frames.js';
import { refresh, scrub } from './run.js';
import { run } from './run-state.js';

/** @import {Entry} from './run-types.js' */

/** Shows a tick, and selects a node as it was then. @param {{tick: number, node: string}} place */
export async function goTo({ tick, node }) {
  await scrub(tick);
  selectRunning(node);
}

function toggleNoise() {
  run.showsNoise = !run.showsNoise;
  refresh();
}

function showEarlier() {
  run.lines *= 4;
  refresh();
}

/** @param {Entry} entry */
const lineOf = (entry) => h('button', { type: 'button', class: `line ${entry.type} ${entry.status}`, click: () => goTo(entry) },
  h('small', {}, entry.tick), h('span', {}, entry.text));

function whyEmpty() {
  if (run.mode === 'dry') return run.tick === undefined ? 'Step, or play.' : 'Nothing had happened yet.';
  return run.frame ? 'It has done nothing new since it was picked.' : 'Pick an agent to watch it.';
}

const [bar, list] = [h('div', { class: 'bar' }), h('div')];

export function showHistory() {
  const { history = [], earlier, interruption } = run.frame ?? {};
  show(byId('history'), 'history', () => [bar, list]);
  show(bar, [!interruption, run.showsNoise, !run.frame], () => [
    h('h3', {}, 'History'),
    button('Previous interruption', () => run.frame?.interruption && goTo(run.frame.interruption), { id: 'interruption', disabled: !interruption, 'data-key': 'interruption' }),
    button('All', toggleNoise, { id: 'noise', 'aria-pressed': String(run.showsNoise), disabled: !run.frame, title: 'List every start, stop and repeat', 'data-key': 'noise' }),
  ]);
  show(list, [history, earlier, whyEmpty()], () => [
    history.length === 0 && h('p', { class: 'hint' }, whyEmpty()), ...history.map(lineOf), earlier && button('Show earlier', showEarlier, { id: 'earlier' }),
  ]);
}
