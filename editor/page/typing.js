// The text fields of forms. What is typed into one is kept in its file's sheet until the edit has
// been made, so it outlives a redrawn form, a refusal, a silent server and a reload of the page.

import { messageOf } from './api.js';
import { apply, drafts, editing, originOf } from './desk.js';
import { byId, h, isFilling } from './dom.js';
import { changed } from './state.js';

/** @import {Sheet, Typing} from './drafts.js' */
/** @import {Part} from './model.js' */
/** @import {Edit} from './types.js' */

/** Commits the fields that have lost the focus. */
export function commitTypings() {
  const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.key;
  for (const { key, typing } of drafts.typings) if (typing.stage === 'open' && key !== focused) typing.commit?.();
}

/** @param {Sheet} sheet @param {string} key */
export function dropTyping(sheet, key) {
  sheet.typings.delete(key);
  changed('selection', 'drafts');
}

/**
 * Makes a field commit on Enter or on leaving it, and go back on Escape.
 * @param {HTMLInputElement | HTMLTextAreaElement} field It holds the file's value.
 * @param {Part} part
 * @param {string} name
 * @param {(text: string) => Edit} editFor
 * @returns {HTMLElement | false} Why what it holds was refused, if it was.
 */
export function holdTyping(field, part, name, editFor) {
  const { sheet, numbering } = originOf(part) ?? {};
  if (!sheet) return false;
  const [key, value] = [`${part.id} ${name}`, field.defaultValue];
  const was = `${part.kind.name} ${value}`;

  /** @param {Typing} typing */
  async function commit(typing) {
    typing.stage = 'sent';
    const why = await editing(() => apply(part, editFor(typing.text))).then(() => '', messageOf);
    if (!sheet || sheet.typings.get(key) !== typing) return; // more has been typed since
    if (why) Object.assign(typing, { stage: 'refused', why });
    else sheet.typings.delete(key);
    changed('selection', 'drafts');
  }

  const record = () => {
    /** @type {Typing} */
    const typing = { node: part.id, label: `${name} of ${part.node.title}`, was, numbering, text: field.value, stage: 'open', commit: () => commit(typing) };
    sheet.typings.set(key, typing);
    changed('drafts');
  };

  const held = sheet.typings.get(key);
  const isOwn = held && (held.numbering === numbering || held.was === was || held.stage === 'open');
  if (held && !isOwn) sheet.typings.set(`${key} ${crypto.randomUUID()}`, held).delete(key); // another node has its id now; the Problems still list it
  if (isOwn) field.value = held.text;
  if (isOwn && held.stage === 'open') held.commit = () => commit(held);
  Object.assign(field.dataset, { key, holdsTyping: '' });
  field.ariaInvalid = String(Boolean(isOwn && held.stage === 'refused'));
  field.addEventListener('input', record);
  field.addEventListener('change', () => { // a suggestion was chosen
    const typing = sheet.typings.get(key);
    if (field.hasAttribute('list') && typing?.stage === 'open') commit(typing);
  });
  field.addEventListener('blur', () => { if (!isFilling()) commitTypings(); });
  /** @type {HTMLElement} */ (field).addEventListener('keydown', (event) => {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.preventDefault();
    if (event.key === 'Escape') sheet.typings.delete(key);
    else if (sheet.typings.get(key)?.stage === 'refused') record();
    byId('stage').focus();
    if (event.key === 'Escape') dropTyping(sheet, key);
  });
  return Boolean(isOwn) && held?.stage === 'refused' && h('p', { class: 'refusal', role: 'alert' }, `Not applied: ${held.why}`);
}
