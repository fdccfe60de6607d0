// All that the page knows, and who to tell when it changes.

import { run } from './run-state.js';

export { run };

/** @import {Folder, Marks, View} from './types.js' */
/** @import {Model, Part} from './model.js' */

/** @typedef {'problems' | 'text' | 'dry' | 'live'} Tab */

export const state = {
  /** @type {Folder} */
  folder: { dir: '', epoch: 0, hasGame: false, versions: {} },
  /** Why the server cannot be reached, or ''. */
  offline: '',
  file: '',
  /** @type {Marks} */
  marks: { folded: [], opened: [] },
  /** @type {View | undefined} */
  view: undefined,
  /** @type {Model | undefined} The open file's nodes. */
  model: undefined,
  /** The id of a node of the model that is shown, or ''. */
  selected: '',
  /** @type {Tab} */
  tab: 'problems',
  /** The canvas shows the graph as the agent has it, and not the file. */
  showsAgent: false,
};

/** @typedef {'folder' | 'view' | 'selection' | 'tab' | 'frame'} Topic */

/** @type {{topics: Topic[], listener: () => void}[]} */
const listeners = [];

/** @param {Topic[]} topics @param {() => void} listener */
export const on = (topics, listener) => listeners.push({ topics, listener });

/** @param {Topic[]} topics */
export function changed(...topics) {
  for (const entry of listeners) if (topics.some((topic) => entry.topics.includes(topic))) entry.listener();
}

export const shownModel = () => (state.showsAgent ? run.model : state.model);

export const selection = () => shownModel()?.byId.get(state.selected);

/** @param {string} id */
export function select(id) {
  state.selected = id;
  changed('selection');
}

export const isEditable = () => !state.showsAgent && !state.offline && Boolean(state.view?.native && state.model);

/** Returns the agent's node for one that is shown. @param {Part | undefined} part */
export const twinOf = (part) => (!part || state.showsAgent ? part : run.twins.get(part));

/** Returns what the agent is doing in a node that is shown. @param {Part | undefined} part */
export const stateOf = (part) => run.frame?.states[twinOf(part)?.index ?? -1];
