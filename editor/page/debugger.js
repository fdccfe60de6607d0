// The panels of the dry run and of the live game.

import { open } from './desk.js';
import { pick, prompt, search } from './dialogs.js';
import { button, byId, h, short, show, textField } from './dom.js';
import { direct, loadDry, order, playOrPause, scrub, selectRunning, setInput, showAgent, step, stop } from './run.js';
import { changed, on, run, selection, state, stateOf } from './state.js';

/** @import {Fact, Input} from './run-types.js' */

/** @param {string} text */
const heading = (text) => h('h3', {}, text);

/** @param {string} text */
const hint = (text) => h('p', { class: 'hint' }, text);

/** @param {Fact} fact */
const factRow = ({ name, text, level }) => h('div', { class: 'fact' }, h('span', {}, name),
  level !== undefined && h('meter', { value: level }), h('span', {}, level === undefined ? text : short(level)));

/** @param {Input} input */
function inputRow(input) {
  const attributes = { 'data-key': `${input.role} ${input.name}`, 'aria-label': input.name };
  const controls = [];
  if (input.role === 'perception') {
    controls.push(h('input', { ...attributes, type: 'checkbox', role: 'switch', checked: input.value !== 0, change: (event) => setInput(input, { value: Number(event.target.checked) }) }));
  } else if (input.role === 'factor') {
    const slide = (/** @type {string} */ text) => Number.isFinite(Number(text)) && setInput(input, { value: Number(text) });
    const number = textField(String(input.value), slide, { 'data-key': `number ${input.name}`, size: 3, title: 'Any number' });
    controls.push(h('input', { ...attributes, type: 'range', min: 0, max: 1, step: 0.01, value: input.value, input: (event) => slide(number.defaultValue = event.target.value) }), number);
  } else {
    controls.push(h('span', { class: 'segments' }, ...[['running', 'runs'], ['success', 'succeeds'], ['failure', 'fails']].map(([status, word]) => (
      button(word, () => setInput(input, { status }), { 'data-status': status, 'aria-pressed': String(input.status === status), 'data-key': `${status} ${input.name}` })))));
  }
  return h('div', { class: 'input', 'data-role': input.role, 'data-name': input.name }, h('b', {}, input.name), ...controls);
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

function showHistory() {
  const until = run.frame?.tick ?? 0;
  const entries = run.entries.slice(-120).reverse();
  const idle = run.mode === 'dry' ? 'Step, or play.' : run.frame ? 'It has done nothing new since it was picked.' : 'Pick an agent to watch it.';
  show(byId('history'), [entries, run.tick, idle], () => [heading('History'), entries.length === 0 && hint(idle),
    ...entries.map(({ tick, text, type, status, node }) => h('button', {
      type: 'button', class: `line ${type} ${status} ${tick > until ? 'later' : ''}`, click: () => { scrub(tick); selectRunning(node); },
    }, h('small', {}, tick), h('span', {}, text)))]);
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
  ]);
  Object.assign(timeline, { min: frame?.first ?? 0, max: frame?.last ?? 0, value: run.tick ?? frame?.last ?? 0, disabled: !frame });
  clock.textContent = `tick ${frame?.tick ?? run.game?.tick ?? 0}`;
  clock.classList.toggle('past', run.tick !== undefined);
}

function showWhy() {
  const known = stateOf(selection());
  const { status, seconds, value, cause, decision, facts = [] } = known ?? {};
  show(byId('why'), known ?? null, () => (known ? [
    h('h3', { 'data-status': status }, [status, seconds && `for ${seconds.toFixed(1)}s`, value !== undefined && `score ${short(value)}`].filter(Boolean).join(' ')),
    decision && h('p', {}, decision), cause && h('p', {}, `Last ended: ${cause}`), ...facts.map(factRow),
  ] : []));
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
  byId('transport').append(controls, clock, button('×', stop, { id: 'stop', class: 'bare', title: 'Stop, and let the game play on' }));
  timeline.addEventListener('input', () => scrub(timeline.valueAsNumber));
  on(['frame', 'selection'], () => { showWhy(); showViews(); });
  on(['frame', 'tab'], () => {
    show(byId('notice'), run.notice, () => [run.notice.split('\n')[0]]);
    byId('transport').hidden = !run.mode;
    if (!run.mode) return;
    (run.mode === 'dry' ? showInputs : showAgents)();
    showTransport();
    showKeys();
    showHistory();
  });
}
