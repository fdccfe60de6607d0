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
  /** A request has gone unanswered for long, as when the process is suspended. */
  stalled: false,
  /** The browser's storage has all the unsaved work. */
  isStored: true,
  file: '',
  /** @type {Marks} */
  marks: { folded: [], opened: [] },
  /** @type {View | undefined} */
  view: undefined,
  /** @type {Model | undefined} The open file's nodes. */
  model: undefined,
  /** The id of a node of the model that is shown, or ''. */
  selected: '',
  /** @type {string[]} The ids of several selected nodes. They count only while selected is one of them. */
  group: [],
  /** @type {Tab} */
  tab: 'problems',
  /** The canvas shows the graph as the agent has it, and not the file. */
  showsAgent: false,
};

/** @typedef {'folder' | 'drafts' | 'view' | 'selection' | 'tab' | 'frame'} Topic */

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

/** @returns {Part[]} All the selected nodes in the file's order, less those that are inside another of them. */
export function selections() {
  const ids = new Set(state.group.includes(state.selected) ? state.group : [state.selected]);
  const parts = [...ids].flatMap((id) => shownModel()?.byId.get(id) ?? []);
  return parts.filter(({ parent }) => !parent?.ancestry.some(({ id }) => ids.has(id))).sort((a, b) => a.index - b.index);
}

/** Selects nodes. The last is the one that the arrow keys go on from. @param {string[]} ids */
export function select(...ids) {
  Object.assign(state, { selected: ids.at(-1) ?? '', group: ids });
  changed('selection');
}

export const isEditable = () => !state.showsAgent && !state.offline && Boolean(state.view?.native && state.model);

/** Returns the agent's node for one that is shown. @param {Part | undefined} part */
export const twinOf = (part) => (!part || state.showsAgent ? part : run.twins.get(part));

/** Returns what the agent is doing in a node that is shown. @param {Part | undefined} part */
export const stateOf = (part) => run.frame?.states[twinOf(part)?.index ?? -1];
