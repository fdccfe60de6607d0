// Drives the dry run, and watches the game.

import { ask, messageOf, queue, sleep } from './api.js';
import { deskNow, open } from './desk.js';
import { toast } from './dialogs.js';
import { isField } from './dom.js';
import { match } from './match.js';
import { Model } from './model.js';
import { changed, on, run, select, selection, state, twinOf } from './state.js';

/** @import {Part} from './model.js' */
/** @import {Tab} from './state.js' */
/** @import {Frame, Input, Rehearsal, Sighting} from './run-types.js' */

const maxEntries = 300;

const inOrder = queue((error) => toast(messageOf(error), 'error'));

const cursor = () => ({ run: run.frame?.run ?? -1, since: run.frame?.last ?? 0, shape: run.frame?.shape ?? 0, tick: run.tick });

function rematch() {
  run.twins = match(state.model, run.model, ({ index }) => run.frame?.states[index]?.status === 'running');
}

/** @param {Frame | null} frame */
function receive(frame) {
  const isNewShape = !frame || frame.scene;
  run.frame = frame ?? undefined;
  run.entries = frame ? [...run.entries.filter(({ tick }) => tick < frame.since), ...frame.entries].slice(-maxEntries) : [];
  if (isNewShape) run.model = frame?.scene && new Model(frame.scene);
  if (!frame && state.showsAgent) return showAgent(false);
  if (isNewShape || state.model?.parts[0].children.some(({ source }) => source.slot === 'graphs')) rematch();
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

/** @param {object} direction */
export const direct = (direction) => inOrder(async () => {
  if (run.mode !== 'dry' || !run.frame) return;
  await rehearse(direction);
});

/** @param {object} direction */
async function rehearse(direction) {
  const last = run.frame?.last ?? 0;
  /** @type {Rehearsal} */
  const { inputs, frame, fault } = await ask('dry', { ...direction, cursor: cursor() });
  if (run.mode !== 'dry') return;
  const hit = frame.entries.find(({ tick, type, status, node }) => tick > last && run.breaks.has(node) && (type === 'started' || type === 'perceived' && status === 'success'));
  run.notice = fault ?? (hit ? `Breakpoint: ${hit.text}` : '');
  run.playing &&= !run.notice;
  run.inputs = inputs;
  receive(frame);
}

/** The run is to begin again once the file loads. Otherwise it goes on, even after an edit that broke the file for a while. */
let restarting = false;

/** Runs the open file as it now stands. @param {boolean} afresh */
export const loadDry = (afresh) => inOrder(async () => {
  if (run.mode !== 'dry' || !state.file) return;
  if (afresh) run.tick = undefined;
  restarting ||= afresh;
  const { ancestry = [], children = [] } = selection() ?? {};
  const graph = [...ancestry, ...children, ...state.model?.parts ?? []].find(({ node }) => node.graph)?.node.graph; // the selected offer's, or the first's
  await rehearse({ load: deskNow(), graph, afresh: restarting }).then(() => { restarting = false; }, (error) => {
    Object.assign(run, { notice: `It cannot run: ${messageOf(error)}`, playing: false, inputs: [] });
    receive(null);
  });
});

/** @param {Input} input @param {Partial<Input>} to */
export const setInput = (input, to) => direct({ inputs: [{ ...input, ...to }] });

/** In a dry run, gives a leaf its next answer. @param {Part} part @returns {boolean} Whether it is such a leaf. */
export function flip(part) {
  const input = run.mode === 'dry' && run.inputs.find(({ name, role }) => name === part.kind.name && role !== 'factor');
  if (!input) return false;
  const cycle = ['running', 'success', 'failure'];
  setInput(input, input.role === 'node' ? { status: cycle[(cycle.indexOf(input.status) + 1) % 3] } : { value: 1 - input.value });
  return true;
}

/** The user has picked or swapped an agent, and its graph is to be shown. A swap that the game makes opens nothing. */
let awaitsGraph = false;

/** @param {{verb?: string, agent?: number, name?: string, search?: string}} request */
async function look(request) {
  awaitsGraph ||= request.verb === 'pick' || request.verb === 'swap' && request.name !== run.frame?.graph;
  /** @type {Sighting} */
  const game = await ask('game', { ...request, breaks: [...run.breaks], cursor: cursor() });
  if (run.mode !== 'live') return;
  const isNewGraph = game.frame && (game.frame.graph !== run.frame?.graph || request.verb === 'pick');
  if (game.agents) Object.assign(run, { agents: game.agents, more: game.more, graphs: game.graphs });
  Object.assign(run, { game, playing: !game.paused, notice: game.hit ? `Breakpoint: ${game.hit}` : game.frame?.gone ? 'The agent has left the game.' : '' });
  receive(game.frame);
  if (!isNewGraph || !awaitsGraph) return;
  awaitsGraph = false;
  if (isField(document.activeElement) && !document.activeElement.closest('#run')) return; // the user has begun to edit meanwhile
  const file = state.view?.graphs[game.frame?.graph ?? ''];
  if (!file) showAgent(true);
  else if (file !== state.file) open(file);
}

/** @param {{verb?: string, agent?: number, name?: string, search?: string}} request */
export const order = (request) => inOrder(() => look(request));

export function playOrPause() {
  run.tick = undefined;
  if (run.mode === 'live') return order({ verb: run.playing ? 'pause' : 'play' });
  if (run.mode !== 'dry') openTab('dry');
  run.playing = !run.playing;
  return changed('frame');
}

export function step() {
  if (run.tick !== undefined) return scrub(run.tick + 1);
  if (run.mode === 'live') return order({ verb: 'step' });
  if (run.mode !== 'dry') openTab('dry');
  run.playing = false;
  return direct({ step: true });
}

/** Shows the agent as it was. The game itself stays where it is. @param {number} tick */
export function scrub(tick) {
  const wanted = run.tick = tick < (run.frame?.last ?? 0) ? tick : undefined;
  if (run.mode === 'dry') run.playing = false;
  return inOrder(() => run.tick === wanted && (run.mode === 'dry' ? rehearse({}) : look({ verb: run.playing ? 'pause' : '' })));
}

/** @param {Part} part */
export function toggleBreak(part) {
  const id = twinOf(part)?.id ?? '';
  if (!run.breaks.delete(id)) run.breaks.add(id);
  changed('frame');
}

/** @param {typeof run.mode} mode */
function begin(mode) {
  if (run.mode === 'live' && state.folder.hasGame) inOrder(() => ask('game', { verb: 'leave' }));
  Object.assign(run, { mode, tick: undefined, notice: '', playing: false, inputs: [], game: undefined });
  receive(null);
  loadDry(true);
}

/** A run goes on behind the other tabs. @param {Tab} tab */
export function openTab(tab) {
  state.tab = tab;
  if ((tab === 'dry' || tab === 'live') && tab !== run.mode) begin(tab);
  changed('tab');
}

export function stop() {
  const wasShown = state.tab === run.mode;
  begin('');
  openTab(wasShown ? 'problems' : state.tab);
}

export async function startRuns() {
  let file = '';
  on(['view'], () => {
    rematch();
    loadDry(file !== state.file);
    file = state.file;
  });
  on(['folder'], () => run.mode === 'live' && !state.folder.hasGame && stop());
  for (let turn = 0; ; turn++) {
    const pause = sleep(run.mode === 'dry' ? 100 : 50);
    if (run.mode === 'dry' && run.playing && !state.offline) await direct({ step: true });
    if (run.mode === 'live' && !state.offline) {
      // A search may read every agent's name, so only the plain list is kept fresh.
      await inOrder(() => look({ search: turn % 20 === 0 && !run.search || !run.game ? run.search : undefined }).catch((error) => {
        run.notice = messageOf(error);
        changed('frame');
      }));
    }
    await pause;
  }
}
