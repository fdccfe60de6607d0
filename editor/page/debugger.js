// The panels of the dry run and of the live game.

import { isDirty, open } from './desk.js';
import { pick, prompt, search } from './dialogs.js';
import { button, byId, h, show, textField } from './dom.js';
import { direct, loadDry, saveAsTest, setInput } from './dry-run.js';
import { order } from './live-game.js';
import { playOrPause, scrub, showAgent, step, stop } from './run.js';
import { showHistory } from './run-history.js';
import { changed, on, run, state } from './state.js';
import { outdatedFiles } from './twins.js';
import { factRow, showWhy } from './why.js';

/** @import {Fact, Input} from './run-types.js' */

/** @param {string} text */
const heading = (text) => h('h3', {}, text);

/** @param {string} text */
const hint = (text) => h('p', { class: 'hint' }, text);

/** @param {Input} input */
function inputRow(input) {
  const attributes = { 'data-key': `${input.role} ${input.label}`, 'aria-label': input.label };
  const controls = [];
  if (input.role === 'perception') {
    controls.push(h('input', { ...attributes, type: 'checkbox', role: 'switch', checked: input.value !== 0, change: (event) => setInput(input, { value: Number(event.target.checked) }) }));
  } else if (input.role === 'factor') {
    const slide = (/** @type {string} */ text) => Number.isFinite(Number(text)) && setInput(input, { value: Number(text) });
    const number = textField(String(input.value), slide, { 'data-key': `number ${input.label}`, size: 3, title: 'Any number' });
    controls.push(h('input', { ...attributes, type: 'range', min: 0, max: 1, step: 0.01, value: input.value, input: (event) => slide(number.defaultValue = event.target.value) }), number);
  } else {
    controls.push(h('span', { class: 'segments' }, ...[['running', 'runs'], ['success', 'succeeds'], ['failure', 'fails']].map(([status, word]) => (
      button(word, () => setInput(input, { status }), { 'data-status': status, 'aria-pressed': String(input.status === status), 'data-key': `${status} ${input.label}` })))));
  }
  return h('div', { class: 'input', 'data-role': input.role, 'data-name': input.label }, h('b', { title: input.label }, input.label), ...controls);
}

function showInputs() {
  const rows = ['perception', 'factor', 'node'].flatMap((role) => run.inputs.filter((input) => input.role === role));
  show(byId('cast'), rows, () => [heading('What the leaves answer'), ...rows.map(inputRow)]);
}

/** @type {HTMLInputElement} */
const agentSearch = h('input', {
  type: 'search', placeholder: 'Find an agent', 'aria-label': 'Find an agent', input: () => order({ search: run.search = agentSearch.value }),
});
const agentList = h('div');

function showAgents() {
  const picked = run.game?.picked?.serial;
  show(byId('cast'), 'agents', () => [agentSearch, agentList]);
  show(agentList, [run.agents, run.more, picked], () => [
    ...run.agents.map(({ serial, name, graph }) => h('button', {
      type: 'button', class: 'line', 'aria-current': String(serial === picked), 'data-key': `agent ${serial}`,
      click: () => { run.tick = undefined; order({ verb: 'pick', agent: serial }); },
    }, h('b', {}, name), h('small', {}, graph))),
    run.agents.length === 0 && hint('No agent matches.'),
    run.more && hint('There are more; search to find them.'),
  ]);
}

function showKeys() {
  const { keys = [], facts = [] } = run.frame ?? {};
  /** @param {Fact} key */
  const keyField = ({ name, text }) => {
    const set = (/** @type {string} */ value) => direct({ keys: { [name.replace('$', '')]: value.trim() } });
    return h('label', { class: 'fact' }, h('span', {}, name), textField('', set, { placeholder: text, 'data-key': `key ${name}` }),
      button('×', () => set(''), { class: 'bare', title: `Clear ${name}` }));
  };
  show(byId('keys'), [run.mode, keys, facts], () => [
    heading('Blackboard'), ...keys.map((key) => (run.mode === 'dry' ? keyField(key) : factRow(key))), keys.length === 0 && hint('No keys.'),
    facts.length > 0 && heading('Facts'), ...facts.map(factRow),
  ]);
}

async function sendEvent() {
  const name = await prompt('Send an event', 'The agent gets it in its next tick.', '', 'alarm');
  if (name) await (run.mode === 'dry' ? direct({ event: name }) : order({ verb: 'send', name }));
}

/** @param {MouseEvent} event */
function swap(event) {
  const choices = run.graphs.map((name) => ({ label: name, take: () => order({ verb: 'swap', name }) }));
  pick('Swap the agent to', (query) => search(choices, query), { x: event.clientX, y: event.clientY });
}

const controls = h('span');
const timeline = /** @type {HTMLInputElement} */ (byId('timeline'));
const clock = h('span', { id: 'clock' });

function showTransport() {
  const { frame, playing } = run;
  const isLive = run.mode === 'live';
  show(controls, [isLive, playing, !frame], () => [
    button(playing ? 'Pause' : 'Play', playOrPause, { id: 'play', class: 'primary', title: 'P', 'data-key': 'play', disabled: !isLive && !frame }),
    button('Step', step, { id: 'step', title: '.', 'data-key': 'step', disabled: !isLive && !frame }),
    isLive ? h('button', { type: 'button', id: 'swap', click: swap, disabled: !frame }, 'Swap') : button('Restart', () => loadDry(true), { id: 'restart' }),
    button('Send', sendEvent, { id: 'send', title: 'Send an event', disabled: !frame }),
    !isLive && button('Save as test', saveAsTest, { id: 'save-test', title: 'Keep this run as a case for ebimiso test', disabled: !frame }),
  ]);
  Object.assign(timeline, { min: frame?.first ?? 0, max: frame?.last ?? 0, value: run.tick ?? frame?.last ?? 0, disabled: !frame });
  clock.textContent = `tick ${frame?.tick ?? run.game?.tick ?? 0}`;
  clock.classList.toggle('past', run.tick !== undefined);
}

/** Says what the game runs in place of a file, and what would bring it up to date. @param {string} file */
function versionNotice(file) {
  if (run.tick !== undefined) return h('p', {}, `At this tick the game ran another version of ${file}.`);
  if (isDirty(file)) return h('p', {}, `The game runs an older version of ${file} until you save.`);
  return h('p', {}, `The game runs an older version of ${file} than the disk has.`, button('Reload', () => order({ verb: 'reload' }), { id: 'reload' }));
}

function showNotices() {
  const outdated = outdatedFiles();
  show(byId('notice'), [run.notice, outdated, outdated.map(isDirty), run.tick === undefined], () => [
    ...outdated.map(versionNotice), run.notice && h('p', {}, run.notice.split('\n')[0]),
  ]);
}

function follow() {
  run.follows = !run.follows;
  changed('frame');
}

function showViews() {
  const name = run.game?.picked?.name ?? 'Agent';
  const file = run.mode === 'live' && state.view?.graphs[run.frame?.graph ?? ''];
  show(byId('views'), [!run.frame, state.showsAgent, name, run.follows, file, state.file], () => (run.frame ? [
    file && file !== state.file && button(`Open ${file}`, () => open(file), { id: 'its-file', title: 'The file that the agent runs now' }),
    button('Follow', follow, { 'aria-pressed': String(run.follows), title: 'Keep what is running in sight' }),
    h('span', { class: 'segments' },
    button('File', () => showAgent(false), { 'aria-pressed': String(!state.showsAgent), title: 'The file, which you can edit as it runs' }),
    button(name, () => showAgent(true), { 'aria-pressed': String(state.showsAgent), title: 'All that the agent runs, with used, pushed and borrowed graphs' }))] : []));
}

export function startDebugger() {
  byId('transport').append(controls, clock, button('×', stop, { id: 'stop', class: 'bare', title: 'Stop this run. A game plays on.' }));
  timeline.addEventListener('input', () => scrub(timeline.valueAsNumber));
  on(['frame', 'selection'], () => { showWhy(); showViews(); });
  on(['frame', 'folder'], showNotices);
  on(['frame', 'tab'], () => {
    byId('transport').hidden = !run.mode;
    if (!run.mode) return;
    (run.mode === 'dry' ? showInputs : showAgents)();
    showTransport();
    showKeys();
    showHistory();
  });
}
