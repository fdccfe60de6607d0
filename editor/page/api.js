/** The server did not answer, or is not the one that served this page. */
export class Offline extends Error {}

/**
 * Calls the server. The page's own address holds the token.
 * @param {string} name
 * @param {object} request
 * @returns {Promise<any>}
 */
export async function ask(name, request = {}) {
  const response = await fetch(`api/${name}`, { method: 'POST', body: JSON.stringify(request) }).catch(() => undefined);
  if (!response || response.status === 403) throw new Offline('The editor has stopped.');
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Returns a function that runs jobs one at a time, in order. @param {(error: unknown) => void} report */
export function queue(report) {
  let last = Promise.resolve();
  return (/** @type {() => unknown} */ job) => (last = last.then(job).then(() => {}, report));
}
