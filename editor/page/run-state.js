// What the page knows of the agent that it debugs.

/** @import {Model, Part} from './model.js' */
/** @import {Agent, Entry, Frame, Input, Sighting} from './run-types.js' */

/** The agent of the dry run, or of the game. */
export const run = {
  /** @type {'' | 'dry' | 'live'} */
  mode: '',
  /** @type {Frame | undefined} */
  frame: undefined,
  /** @type {Model | undefined} */
  model: undefined,
  /** @type {Map<Part, Part>} The agent's node for each of the file's that it has. */
  twins: new Map(),
  /** @type {Entry[]} */
  entries: [],
  /** @type {number | undefined} The past tick that is shown. */
  tick: undefined,
  /** @type {Set<string>} The agent's nodes whose start pauses it. */
  breaks: new Set(),
  /** What is wrong, or why it has paused. */
  notice: '',
  playing: false,
  /** The canvas pans to whatever begins to run. */
  follows: false,
  /** @type {Input[]} */
  inputs: [],
  /** @type {Sighting | undefined} */
  game: undefined,
  /** @type {Agent[]} */
  agents: [],
  more: false,
  /** @type {string[]} */
  graphs: [],
  search: '',
};
