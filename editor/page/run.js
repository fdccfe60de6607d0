// The commands that the dry run and the live game share, and which of the two is shown.

import { sleep } from './api.js';
import { toast } from './dialogs.js';
import { direct, flip, loadDry } from './dry-run.js';
import { receive, showAgent } from './frames.js';
import { leaveGame, order, watchGame } from './live-game.js';
import { dry, firstLines, idle, live, run, showRun } from './run-state.js';
import { changed, on, state, twinOf } from './state.js';
import { everyTwinOf, rematch } from './twins.js';

/** @import {Part} from './model.js' */
/** @import {Run} from './run-state.js' */
/** @import {Tab} from './state.js' */

export { flip, showAgent };

export function playOrPause() {
  run.tick = undefined;
  if (run === live) return order({ verb: run.playing ? 'pause' : 'play' });
  if (run !== dry) openTab('dry');
  run.playing = !run.playing;
  return changed('frame');
}

export function step() {
  if (run.tick !== undefined) return scrub(run.tick + 1);
  if (run === live) return order({ verb: 'step' });
  if (run !== dry) openTab('dry');
  run.playing = false;
  return direct({ step: true });
}

/** Asks for the frame again, after a change in what is wanted of it. */
export const refresh = () => (run === live ? order({}) : direct({}));

/** Shows the agent as it was. The game itself stays where it is. @param {number} tick */
export function scrub(tick) {
  const scrubbed = run;
  const wanted = run.tick = tick < (run.frame?.last ?? 0) ? tick : undefined;
  const isWanted = () => scrubbed.tick === wanted;
  if (run === live) return order({ verb: run.playing ? 'pause' : '' }, isWanted);
  run.playing = false;
  return direct({}, isWanted);
}

/** @param {Part} part @param {number} sort 0 for a breakpoint on its start, and 1 for one on its failure. */
export function setBreak(part, sort) {
  const twin = twinOf(part);
  if (!twin || !run.breakable[twin.index]?.[sort]) return toast('This never starts, so it takes no breakpoint. Put one on what it belongs to.');
  const wasSet = run.breaks[sort].has(twin.id);
  for (const { id } of state.showsAgent ? [twin] : everyTwinOf(part)) run.breaks[sort][wasSet ? 'delete' : 'add'](id);
  changed('frame');
  return run === live ? order({}) : undefined;
}

/** @param {Part} part */
export const toggleBreak = (part) => setBreak(part, 0);

/** Shows one of the runs. The other keeps its agent and its history. @param {Run} next */
function turnTo(next) {
  const isNew = !next.active;
  if (state.showsAgent) showAgent(false);
  dry.playing = false;
  next.active = next !== idle;
  showRun(next);
  rematch();
  changed('frame');
  if (next === dry) loadDry(isNew);
}

/** @param {Run} ended */
function end(ended) {
  Object.assign(ended, { active: false, tick: undefined, lines: firstLines, notice: '', playing: false, inputs: [], game: undefined });
  if (ended === live) leaveGame();
  receive(ended, null);
  if (ended !== run) return;
  const wasShown = state.tab === run.mode;
  // A game that is still watched may be paused, and must not be so out of sight.
  turnTo(live.active ? live : idle);
  openTab(wasShown ? run.mode || 'problems' : state.tab);
}

export const stop = () => end(run);

/** A run goes on behind the other tabs. @param {Tab} tab */
export function openTab(tab) {
  state.tab = tab;
  if ((tab === 'dry' || tab === 'live') && tab !== run.mode) turnTo(tab === 'dry' ? dry : live);
  changed('tab');
}

export async function startRuns() {
  on(['view'], () => loadDry(false));
  on(['view', 'folder'], rematch);
  on(['folder'], () => live.active && !state.folder.hasGame && end(live));
  watchGame();
  for (;;) {
    const pause = sleep(100);
    if (dry.playing && !state.offline) await direct({ step: true }, () => dry.playing);
    await pause;
  }
}
