// Watches the game, and gives it orders.

import { ask, messageOf, queue, sleep } from './api.js';
import { open } from './desk.js';
import { toast } from './dialogs.js';
import { byId, isField } from './dom.js';
import { receive, showAgent } from './frames.js';
import { live, run, tab } from './run-state.js';
import { changed, state } from './state.js';

/** @import {Sighting} from './run-types.js' */

/** @typedef {{verb?: string, agent?: number, name?: string, search?: string}} Order */

const inOrder = queue((error) => toast(messageOf(error), 'error'));

/** The user has picked or swapped an agent, and its graph is to be shown. A swap that the game makes opens nothing. */
let awaitsGraph = false;
/** @type {string | undefined} The file that was open then, unless the user has since clicked among the files or the nodes. */
let askedIn;

/** @param {Sighting} game */
function noticeOf({ hit, frame, elsewhere }) {
  if (hit) return `Breakpoint: ${hit}`;
  if (elsewhere) return 'Another tab has paused the game.';
  return frame?.gone ? 'The agent has left the game.' : '';
}

/** @param {Order} request */
async function look(request) {
  if (!live.active) return;
  awaitsGraph ||= request.verb === 'pick' || request.verb === 'swap' && request.name !== live.frame?.graph;
  /** @type {Sighting} */
  const game = await ask('game', { ...request, ...live.request });
  if (!live.active) return;
  const isNewGraph = game.frame && (game.frame.graph !== live.frame?.graph || request.verb === 'pick');
  if (run !== live && game.hit && game.hit !== live.game?.hit) toast(`The game has paused at a breakpoint: ${game.hit}`);
  if (game.agents) Object.assign(live, { agents: game.agents, more: game.more, graphs: game.graphs });
  Object.assign(live, { game, playing: !game.paused, notice: noticeOf(game) });
  receive(live, game.frame);
  if (!isNewGraph || !awaitsGraph) return;
  awaitsGraph = false;
  const isEditing = isField(document.activeElement) && !document.activeElement.closest('#run');
  if (run !== live || isEditing || askedIn !== state.file) return; // the user has moved on meanwhile
  const file = state.view?.graphs[game.frame?.graph ?? ''];
  if (!file) showAgent(true);
  else if (file !== state.file) open(file);
}

/** @param {Order} request @param {() => boolean} isWanted Asked when its turn comes. */
export function order(request, isWanted = () => true) {
  if (request.verb === 'pick' || request.verb === 'swap') askedIn = state.file;
  return inOrder(() => isWanted() && look(request));
}

/** Ends this tab's recording and its pause. */
export const leaveGame = () => inOrder(() => state.folder.hasGame && ask('game', { verb: 'leave', tab }));

/** Looks at the game for as long as the page is open. Behind a dry run it looks less often, and so keeps its agent and its pause. */
export async function watchGame() {
  for (const id of ['left', 'canvas']) byId(id).addEventListener('pointerdown', () => { askedIn = undefined; });
  addEventListener('pagehide', () => live.active && navigator.sendBeacon('api/game', JSON.stringify({ verb: 'leave', tab })));
  for (let turn = 0; ; turn++) {
    const pause = sleep(50);
    if (live.active && !state.offline && (run === live || turn % 10 === 0)) {
      // A search may read every agent's name, so only the plain list is kept fresh.
      await inOrder(() => look({ search: turn % 20 === 0 && !live.search || !live.game ? live.search : undefined }).catch((error) => {
        live.notice = messageOf(error);
        changed('frame');
      }));
    }
    await pause;
  }
}
