// Toasts, questions and the searchable menu.

import { messageOf } from './api.js';
import { button, byId, clamp, h } from './dom.js';

let toastTimer = 0;

/** @param {string} text @param {'note' | 'error'} sort */
export function toast(text, sort = 'note') {
  const element = byId('toast');
  element.textContent = text;
  element.className = sort;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => { element.className = ''; }, 2500 + 50 * text.length);
}

/** @param {HTMLDialogElement} dialog @returns {Promise<string>} Its return value. */
export function showModal(dialog) {
  document.body.append(dialog);
  dialog.showModal();
  dialog.addEventListener('pointerdown', (event) => { if (event.target === dialog) dialog.close(); });
  return new Promise((resolve) => dialog.addEventListener('close', () => {
    dialog.remove();
    resolve(dialog.returnValue);
  }));
}

/**
 * Asks before doing some work. The question stays open until that is done, and shows its error, so nothing typed there is lost.
 * @param {{title: string, about: string[], action: string, field?: HTMLElement}} question
 * @param {() => unknown} work
 * @returns {Promise<boolean>} Whether the work was done while the question was open.
 */
export async function confirm({ title, about, action, field }, work = () => {}) {
  const refusal = h('p', { class: 'problem error', role: 'alert', hidden: true });
  const go = h('button', { class: 'primary' }, action);
  const submit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    go.disabled = true;
    field?.setAttribute('readonly', '');
    try {
      await work();
      if (dialog.open) dialog.close(action);
    } catch (error) {
      if (!dialog.open) toast(messageOf(error), 'error');
      Object.assign(refusal, { textContent: messageOf(error), hidden: false });
    }
    go.disabled = false;
    field?.removeAttribute('readonly');
  };
  /** @type {HTMLDialogElement} */
  const dialog = h('dialog', {}, h('form', { submit }, h('h2', {}, title), ...about.map((text) => h('p', {}, text)), field, refusal,
    h('footer', {}, button('Cancel', () => dialog.close()), go)));
  return Boolean(await showModal(dialog));
}

/** @param {string} title @param {string} text @param {string} value @param {string} placeholder @returns {Promise<string>} '' for Cancel. */
export async function prompt(title, text, value, placeholder) {
  const field = h('input', { type: 'text', value, placeholder, autofocus: true, spellcheck: 'false', 'aria-label': title });
  field.select();
  return await confirm({ title, about: [text], action: 'OK', field }) ? field.value.trim() : '';
}

/** @typedef {{label: string, note?: string, role?: string, keys?: string, take: () => unknown}} Choice */

/** Whether two names differ only as WaitTicks and wait_ticks do. @param {string} a @param {string} b */
export const isSameName = (a, b) => a.toLowerCase().replace(/[\s_]/g, '') === b.toLowerCase().replace(/[\s_]/g, '');

/**
 * Returns the choices that match a query: by the start of their label first, then by any of their words.
 * @template {{label: string, note?: string}} C
 * @param {C[]} choices
 * @param {string} query
 */
export function search(choices, query) {
  const wanted = query.trim().toLowerCase();
  const rank = (/** @type {C} */ { label, note = '' }) => {
    const name = label.toLowerCase();
    return [label === query.trim(), isSameName(label, query), name.startsWith(wanted), name.includes(wanted), note.toLowerCase().includes(wanted)].indexOf(true);
  };
  return choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b));
}

const mostListed = 150;

/** A menu that typing narrows. @param {string} title @param {(query: string) => Choice[]} choicesFor @param {{x: number, y: number}} at */
export function pick(title, choicesFor, at) {
  /** @type {Choice[]} */
  let choices = [];
  let current = 0;
  const list = h('div', { class: 'choices', role: 'listbox' });
  const take = (/** @type {Choice | undefined} */ choice) => {
    dialog.close();
    byId('stage').focus();
    choice?.take();
  };
  const point = (/** @type {number} */ index) => {
    list.children[current]?.setAttribute('aria-selected', 'false');
    current = clamp(index, 0, choices.length - 1);
    list.children[current]?.setAttribute('aria-selected', 'true');
    list.children[current]?.scrollIntoView({ block: 'nearest' });
  };
  const narrow = () => {
    choices = choicesFor(input.value).slice(0, mostListed);
    list.replaceChildren(...choices.map((choice, i) => h('div', { role: 'option', 'data-role': choice.role, click: () => take(choice), pointermove: () => point(i) },
      h('b', {}, choice.label), h('small', {}, choice.note), choice.keys && h('kbd', {}, choice.keys))));
    if (choices.length === 0) list.append(h('p', { class: 'hint' }, 'Nothing that fits here matches.'));
    point(0);
  };
  const input = h('input', {
    type: 'text', placeholder: title, 'aria-label': title, autofocus: true, spellcheck: 'false', input: narrow,
    keydown: (/** @type {KeyboardEvent} */ event) => {
      if (event.key === 'Enter') take(choices[current]);
      else if (event.key === 'ArrowDown' || event.key === 'ArrowUp') point(current + (event.key === 'ArrowDown' ? 1 : -1));
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
  });
  const dialog = h('dialog', { class: 'picker' }, h('div', {}, input, list));
  narrow();
  showModal(dialog);
  dialog.style.left = `${clamp(at.x, 8, innerWidth - dialog.offsetWidth - 8)}px`;
  dialog.style.top = `${clamp(at.y, 8, innerHeight - dialog.offsetHeight - 8)}px`;
}
