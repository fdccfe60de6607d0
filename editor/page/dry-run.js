// Drives the dry run.

import { ask, messageOf, queue } from './api.js';
import { deskNow } from './desk.js';
import { confirm, toast } from './dialogs.js';
import { h } from './dom.js';
import { receive } from './frames.js';
import { dry, run, tab } from './run-state.js';
import { changed, selection, state, twinOf } from './state.js';

/** @import {Model, Part} from './model.js' */
/** @import {Input, Rehearsal} from './run-types.js' */

const inOrder = queue((error) => toast(messageOf(error), 'error'));

/** For how many edits the file is kept as it stood, to show earlier ticks on it. */
const maxEditions = 50;

/** @param {object} direction @param {Model} [loaded] The file that it loads. */
async function rehearse(direction, loaded) {
  /** @type {Rehearsal} */
  const { inputs, frame, fault, hit, loads } = await ask('dry', { ...direction, ...dry.request });
  if (!dry.active) return;
  if ('load' in direction) dry.editions.set(loads, loaded).delete(loads - maxEditions);
  dry.notice = fault ?? (hit ? `Breakpoint: ${hit}` : '');
  dry.playing &&= !dry.notice;
  dry.inputs = inputs;
  receive(dry, frame);
}

/** @param {object} direction @param {() => boolean} isWanted Asked when its turn comes. */
export const direct = (direction, isWanted = () => true) => inOrder(() => dry.frame && isWanted() && rehearse(direction));

/** The run is to begin again once the file loads. Otherwise it goes on, even after an edit that broke the file for a while. */
let restarting = false;
/** The folder and the file that it runs. */
let running = '';

/** Runs the open file as it now stands. Another file begins afresh in any case. @param {boolean} afresh */
export const loadDry = (afresh) => inOrder(async () => {
  restarting ||= afresh;
  if (run !== dry || !state.file) return;
  const load = deskNow();
  restarting ||= running !== `${load.dir}/${load.file}`;
  running = `${load.dir}/${load.file}`;
  if (restarting) dry.tick = undefined;
  const { ancestry = [], children = [] } = selection() ?? {};
  const graph = [...ancestry, ...children, ...state.model?.parts ?? []].find(({ node }) => node.graph)?.node.graph; // the selected offer's, or the first's
  await rehearse({ load, graph, afresh: restarting }, state.model).then(() => { restarting = false; }, (error) => {
    Object.assign(dry, { notice: `It cannot run: ${messageOf(error)}`, playing: false, inputs: [] });
    receive(dry, null);
  });
});

/** @param {Input} input @param {Partial<Input>} to */
export function setInput(input, to) {
  const file = running;
  return direct({ inputs: [{ ...input, ...to }] }, () => file === running);
}

/** In a dry run, gives a leaf its next answer. @param {Part} part @returns {boolean} Whether it is such a leaf. */
export function flip(part) {
  const input = run === dry && dry.inputs.find(({ nodes, role }) => nodes.includes(twinOf(part)?.id ?? '') && role !== 'factor');
  if (!input) return false;
  const cycle = ['running', 'success', 'failure'];
  setInput(input, input.role === 'node' ? { status: cycle[(cycle.indexOf(input.status) + 1) % 3] } : { value: 1 - input.value });
  return true;
}

/** Asks for a name, and adds the run so far to a test file beside the behaviour. */
export async function saveAsTest() {
  dry.playing = false;
  changed('frame');
  await inOrder(() => {}); // the ticks that were asked for belong to the run
  const desk = deskNow();
  const stem = desk.file.replace(/^.*\//, '').replace(/\..*$/, '');
  const name = h('input', { type: 'text', name: 'case', placeholder: 'flees when hurt', required: true, autofocus: true });
  const file = h('input', { type: 'text', name: 'test', value: `${stem}.aitest`, required: true, spellcheck: 'false' });
  const field = h('div', { class: 'labelled' }, h('label', {}, 'What it shows', name), h('label', {}, 'File', file));
  const about = [`The test repeats what you did since the run began, and expects what happened. It goes beside ${desk.file}. A file that is there already keeps its cases.`];
  await confirm({ title: 'Save as a test', about, action: 'Save', field }, async () => {
    /** @type {{path: string, cases: number}} */
    const { path, cases } = await ask('test', { ...desk, tab, case: name.value.trim(), test: file.value.trim() });
    toast(`${cases === 1 ? 'Saved' : `Added as case ${cases} of`} ${path}. Run it with ebimiso test.`);
  });
}
