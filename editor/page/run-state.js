// What the page knows of the agents that it debugs. The dry run and the live game each keep their own while the other is shown.

/** @import {Model, Part} from './model.js' */
/** @import {Agent, Frame, Input, Sighting} from './run-types.js' */

/** Tells this tab's requests from those of the browser's other tabs. */
export const tab = crypto.getRandomValues(new Uint32Array(2)).join('-');

/** How many lines of history are asked for at first. */
export const firstLines = 150;

export class Run {
  /** It has been begun, and not stopped. */
  active = false;
  /** @type {Frame | undefined} */
  frame;
  /** @type {Model | undefined} The frame's nodes. */
  model;
  /** @type {Map<Part, Part>} The agent's node for each of the file's that it has. */
  twins = new Map();
  /** @type {Record<number, [string, string]>} What sets off each node's breakpoints, by its index in the model. */
  breakable = {};
  /** @type {[Set<string>, Set<string>]} The agent's nodes whose start pauses it, and those whose failure does. */
  breaks = [new Set(), new Set()];
  /** @type {number | undefined} The past tick that is shown. */
  tick;
  lines = firstLines;
  /** The history lists every entry. */
  showsNoise = false;
  /** What is wrong, or why it has paused. */
  notice = '';
  playing = false;
  /** The canvas pans to whatever begins to run. */
  follows = false;

  /** @type {Input[]} */
  inputs = [];
  /** @type {Map<number, Model | undefined>} In a dry run, the file as it stood for each edition. */
  editions = new Map();

  /** @type {Sighting | undefined} */
  game;
  /** @type {Record<string, string> | undefined} The version of each file that the game had loaded at the frame's tick, if it tells. */
  loaded;
  /** @type {Agent[]} */
  agents = [];
  more = false;
  /** @type {string[]} */
  graphs = [];
  search = '';

  /** @param {'' | 'dry' | 'live'} mode */
  constructor(mode) { this.mode = mode; }

  /** What each request says of the run. */
  get request() {
    const { frame, tick, lines, showsNoise: noise, breaks: [onStart, onFail] } = this;
    return { tab, breaks: [...onStart], failBreaks: [...onFail], cursor: { shape: frame?.shape ?? 0, edition: frame?.edition ?? 0, tick, lines, noise } };
  }
}

export const [idle, dry, live] = [new Run(''), new Run('dry'), new Run('live')];

/** The one that is shown. */
export let run = idle;

/** @param {Run} next */
export function showRun(next) { run = next; }
