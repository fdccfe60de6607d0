// Decides which of the open file's nodes the agent runs. The agent's graph may have been made from
// another version of the file, and then only the nodes that both versions have are paired.

import { ask } from './api.js';
import { deskNow, isDirty } from './desk.js';
import { match } from './match.js';
import { Model } from './model.js';
import { dry, run } from './run-state.js';
import { changed, state } from './state.js';
import { survivors } from './survivors.js';

/** @import {Part} from './model.js' */

/** Returns the versions that the game had at the tick shown. Its paths may begin above the editor's folder. @param {string} file */
function loadedVersions(file) {
  if (!run.loaded) return [state.folder.versions[file]];
  return Object.entries(run.loaded).flatMap(([path, version]) => (path === file || path.endsWith(`/${file}`) ? [version] : []));
}

/** Whether the game has, or had at the tick shown, a file as the page shows it. @param {string} file */
const isLoaded = (file) => !isDirty(file) && loadedVersions(file).includes(state.folder.versions[file]);

/** @returns {string[]} The files on the canvas, and the agent's own, that the game runs in another version. */
export function outdatedFiles() {
  if (run.mode !== 'live' || !run.frame) return [];
  const running = new Set(run.model?.parts.map(({ node }) => node.graph));
  const inUse = (/** @type {Part} */ { node }) => node.graph && running.has(node.graph);
  const shown = state.model?.parts.some(inUse) ? state.model.parts.map(({ source }) => source.file ?? state.file) : [];
  return [...new Set([...shown, state.view?.graphs[run.frame.graph] ?? ''])].filter((file) => file && !isLoaded(file));
}

const maxVersions = 20;

/** @type {Map<string, Model | undefined>} Files as the game has loaded them, by name and version. */
const versions = new Map();

/** Draws the open file as the disk has it, while the game has that version too. */
async function keepVersion() {
  const { file, folder } = state;
  const key = `${file} ${folder.versions[file]}`;
  if (versions.has(key) || !folder.versions[file] || !loadedVersions(file).includes(folder.versions[file])) return;
  versions.set(key, undefined);
  for (const old of [...versions.keys()].slice(0, -maxVersions)) versions.delete(old);
  const view = await ask('view', { ...deskNow(), drafts: {}, marks: { folded: [], opened: [] } }).catch(() => undefined);
  if (!view?.scene || key !== `${file} ${view.files[file]?.base}`) return;
  versions.set(key, new Model(view.scene, view.kinds));
  rematch();
  changed('frame');
}

/** @returns {Model | undefined} The open file as it was when the agent's graph was made of it, if that is known. */
function sourceOfGraph() {
  if (run === dry) return run.editions.get(run.frame?.edition ?? 0);
  keepVersion();
  return isLoaded(state.file) ? state.model : loadedVersions(state.file).map((version) => versions.get(`${state.file} ${version}`)).find(Boolean);
}

/** @param {(copies: Part[]) => Part | undefined} choose As for match. @returns {Map<Part, Part>} */
function twinsIn(choose) {
  const source = run.frame && sourceOfGraph();
  const twins = match(source, run.model, choose);
  if (source === state.model) {
    const outdated = outdatedFiles();
    return new Map([...twins].filter(([part]) => !outdated.includes(part.source.file ?? '')));
  }
  return new Map([...survivors(state.model, source)].flatMap(([part, was]) => {
    const twin = twins.get(was);
    return twin ? [[part, twin]] : [];
  }));
}

/** Of a graph that is used in several places, the file shows the copy that runs, or else one that has just run. */
export function rematch() {
  const known = (/** @type {Part} */ { index }) => run.frame?.states[index];
  run.twins = twinsIn((copies) => copies.find((root) => known(root)?.status === 'running') ?? copies.find((root) => known(root)?.fresh) ?? copies[0]);
}

/** Returns one of the file's nodes in each place that the agent runs it. @param {Part} part */
export function everyTwinOf(part) {
  /** @type {Part[]} */
  const found = [];
  for (let twin; (twin = twinsIn((copies) => copies[found.length]).get(part));) found.push(twin);
  return found;
}
