// The queue of the editor's requests, so that each sees the result of those before it.

import { Offline, ask, messageOf } from './api.js';
import { toast } from './dialogs.js';
import { changed, state } from './state.js';

/** @type {Promise<unknown>} */
let last = Promise.resolve();
let jobs = 0;

/** Whether none of the user's jobs is running or waiting. */
export const isIdle = () => jobs === 0;

/**
 * Runs a job once those before it are done. The caller deals with its error.
 * @template T
 * @param {() => T | Promise<T>} job
 * @param {boolean} isUsers False for what the page does of its own accord.
 * @returns {Promise<T>}
 */
export function takeTurn(job, isUsers = true) {
  jobs += Number(isUsers);
  const result = last.then(job).finally(() => { jobs -= Number(isUsers); });
  last = result.catch(() => {});
  return result;
}

/** @param {unknown} error */
export function complain(error) {
  if (!(error instanceof Offline && state.offline)) toast(messageOf(error), 'error');
  changed('selection'); // puts back a control whose edit was refused
}

/** Is takeTurn, with any error shown to the user. @param {() => unknown} job */
export const inTurn = (job) => takeTurn(job).then(() => {}, complain);

/** How many milliseconds a request may take before the page says that the editor is not answering. */
const patience = 2500;

/** @param {boolean} stalled */
function setStalled(stalled) {
  if (state.stalled === stalled) return;
  state.stalled = stalled;
  changed('drafts');
}

/** Is ask, for a job in its turn. It waits as long as it takes, since a process that is suspended may go on. @param {string} name @param {object} request */
export function call(name, request) {
  const timer = setTimeout(() => setStalled(true), patience);
  return ask(name, request).finally(() => {
    clearTimeout(timer);
    setStalled(false);
  });
}
