// Making elements. Text only ever goes in as text nodes, so no name from a file can become markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined | ((event: any) => unknown)>} Attributes A function is a listener. */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function dress(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => children.flatMap((child) => (child || child === 0 ? [child instanceof Node ? child : String(child)] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const h = (tag, attributes = {}, ...children) => dress(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) => dress(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {Attributes} attributes
 */
export const button = (label, click, attributes = {}) => h('button', { type: 'button', click: () => click(), ...attributes }, label);

/** @type {Node | null} What the pointer is held down on. */
let pressed = null;
/** @type {Map<HTMLElement, Child[]>} */
const waiting = new Map();
let filling = false;

/** Whether the pointer is held down, as in a drag. */
export const isPressing = () => pressed !== null;

/** Whether a field is losing the focus only because its container is being filled anew. */
export const isFilling = () => filling;

const lastAt = { keydown: 0, pointerdown: 0 };

/** Whether no key or button has been pressed since a time of performance.now. @param {number} time */
export const isQuietSince = (time) => Math.max(lastAt.keydown, lastAt.pointerdown) <= time;

/** @param {number} time */
export const hasClickedSince = (time) => lastAt.pointerdown > time;

for (const type of /** @type {const} */ (['keydown', 'pointerdown'])) addEventListener(type, () => { lastAt[type] = performance.now(); }, true);

addEventListener('pointerdown', (event) => { pressed = /** @type {Node} */ (event.target); }, true);
for (const type of ['pointerup', 'pointercancel', 'change']) {
  addEventListener(type, (event) => {
    if (type === 'change' && !(event.target instanceof HTMLSelectElement)) return;
    pressed = null;
    setTimeout(() => waiting.forEach((children, container) => fill(container, ...children)));
  }, true);
}
// Removing a field would otherwise commit half a word.
addEventListener('change', (event) => { if (filling) event.stopPropagation(); }, true);

// While an input method composes a word, Enter, Escape and the arrows are its own.
addEventListener('keydown', (event) => { if (event.isComposing) event.stopImmediatePropagation(); }, true);

/** @param {unknown} element */
export const isField = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;

/**
 * Replaces what a container holds. It waits while the user is pressing
 * something there, and keeps the focus and the typing of a field with data-key.
 * @param {HTMLElement} container
 * @param {Child[]} children
 */
export function fill(container, ...children) {
  waiting.set(container, children);
  if (container.contains(pressed)) return;
  waiting.delete(container);
  const old = document.activeElement;
  const key = old instanceof HTMLElement && container.contains(old) ? old.dataset.key : undefined;
  filling = true;
  container.replaceChildren(...present(children));
  filling = false;
  const next = key && container.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!(next instanceof HTMLElement)) return;
  next.focus({ preventScroll: true });
  if (isField(old) && isField(next) && old.selectionStart !== null) {
    if (old.value !== old.defaultValue && !('holdsTyping' in next.dataset)) next.value = old.value;
    next.setSelectionRange(old.selectionStart, old.selectionEnd);
  }
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * Fills a container, unless it already shows the same data.
 * @param {HTMLElement} container
 * @param {unknown} data
 * @param {() => Child[]} build
 */
export function show(container, data, build) {
  const signature = JSON.stringify(data);
  if (shown.get(container) === signature) return;
  shown.set(container, signature);
  fill(container, ...build());
}

/**
 * A text field that commits on Enter or on leaving it, and goes back on Escape.
 * @param {string} value
 * @param {(text: string) => unknown} commit
 * @param {Attributes} attributes
 */
export function textField(value, commit, attributes = {}) {
  const input = h('input', { type: 'text', value, spellcheck: 'false', autocomplete: 'off', ...attributes });
  const finish = () => {
    if (filling || input.value === input.defaultValue) return;
    input.defaultValue = input.value;
    commit(input.value);
  };
  input.addEventListener('change', finish);
  input.addEventListener('blur', () => { if (document.hasFocus()) finish(); });
  input.addEventListener('keydown', (event) => {
    if (event.key === 'Escape') input.value = input.defaultValue;
    if (event.key === 'Escape' || event.key === 'Enter') byId('stage').focus();
  });
  return input;
}

/**
 * Follows a press until it ends. Escape gives it up.
 * @param {PointerEvent} press
 * @param {{move: (event: PointerEvent) => void, drop?: (event: PointerEvent) => void, click?: () => void, end?: () => void}} handlers
 */
export function track(press, { move, drop, click, end }) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let moved = false;
  const stop = () => { listening.abort(); end?.(); };
  addEventListener('pointermove', (event) => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 3;
    if (moved) move(event);
  }, options);
  addEventListener('pointerup', (event) => {
    if (moved) drop?.(event);
    else click?.();
    stop();
  }, options);
  addEventListener('pointercancel', stop, options);
  addEventListener('keydown', (event) => {
    if (event.key !== 'Escape') return;
    event.stopPropagation();
    stop();
  }, options);
}

/** @param {number} x @param {number} least @param {number} most */
export const clamp = (x, least, most) => Math.max(least, Math.min(x, most));

/** A number with no more digits than a designer wants. @param {number} x */
export const short = (x) => String(Number(x.toFixed(Math.abs(x) < 10 ? 2 : Math.abs(x) < 100 ? 1 : 0)));
