// What the user can do to the selected node.

import { fit, toPage } from './camera.js';
import { apply, clipOf, edit, inTurn, toggleMark } from './desk.js';
import { pick, search, toast } from './dialogs.js';
import { byId } from './dom.js';
import { select, selection, shownModel, state } from './state.js';
import { clipFor, editFor, intoSlot, near } from './targets.js';

/** @import {Choice} from './dialogs.js' */
/** @import {Part} from './model.js' */
/** @import {Target} from './targets.js' */
/** @import {Clip, PaletteItem, Param} from './types.js' */

/** @type {Record<string, string>} */
const roleNames = { node: 'action', perception: 'condition', factor: 'factor', targets: 'list of targets' };

/** The selection, or else the file. */
export const subject = () => selection() ?? shownModel()?.parts[0];

/** @param {Part | undefined} part */
export function placeBy(part) {
  const rect = part?.drawn?.box?.rect;
  const { left, top } = byId('stage').getBoundingClientRect();
  return rect ? toPage(rect[0] + 12, rect[1] + Math.min(rect[3], 40) + 8) : { x: left + 40, y: top + 40 };
}

/** With no game to say which leaves there are, any name makes one. @param {string} query @returns {PaletteItem[]} */
export function newLeaves(query) {
  const name = query.trim();
  const isNew = (/** @type {string} */ role) => !state.view?.palette.some((item) => item.name === name && item.role === role);
  return name && state.view?.trusting ? Object.keys(roleNames).filter(isNew).map((role) => ({ name, role, summary: `A new ${roleNames[role]} of the game.` })) : [];
}

/** How many nodes are below one, in its own graph. @param {Part | undefined} part @returns {number} */
const countBelow = (part) => (!part || part.source.uses ? 0 : part.children.reduce((sum, child) => sum + countBelow(child) + Number(!child.source.hole), 0));

/** Puts a clip in, and goes to the field that it still lacks, if any. @param {Target} target @param {Clip} clip */
export const put = (target, clip) => inTurn(async () => {
  await apply(editFor(target, { clip }));
  if (target.op === 'instead' && countBelow(selection()) < countBelow(target.part)) {
    toast(`${clip.kind} has no place for all that was in ${target.part.node.title}. Undo brings it back.`, 'error');
  }
  const lacking = byId('form').querySelector(clip.role === 'group' && !clip.text ? '.label input' : 'input:is([required], [data-main])[value=""]');
  if (lacking instanceof HTMLInputElement) lacking.select();
});

/**
 * Offers all that has a place.
 * @param {string} title
 * @param {(clip: Clip) => Target | undefined} placeOf
 * @param {Param[]} slots Whose groups to offer too.
 * @param {{x: number, y: number}} at
 */
export function offer(title, placeOf, slots = [], at = placeBy(subject())) {
  const nouns = new Set(slots.flatMap((slot) => slot.noun ?? []));
  const groups = [...nouns].map((name) => ({ name, role: 'group', summary: `An empty ${name}.` }));
  /** @param {PaletteItem} item @returns {Choice[]} */
  const choiceOf = (item) => {
    const target = placeOf(clipFor(item));
    return target ? [{ label: item.name, note: item.summary, role: item.role, take: () => put(target, clipFor(item)) }] : [];
  };
  const known = [...groups, ...(state.view?.palette ?? [])].flatMap(choiceOf);
  pick(title, (query) => {
    const found = search(known, query);
    const byName = found.filter((choice) => choice.label.includes(query.trim()));
    return [...byName, ...newLeaves(query).flatMap(choiceOf), ...found.filter((choice) => !byName.includes(choice))];
  }, at);
}

/** @param {Part} part */
export const add = (part) => offer(part.source.hole ? 'Search, or type a name' : `Add to ${part.node.title}`, (clip) => near(part, clip),
  [...part.slots, ...(part.slot ? [part.slot] : [])]);

/** @param {Part} part @param {Param} slot @param {{x: number, y: number}} at */
export function addToSlot(part, slot, at) {
  if (slot.noun === 'transition') connect(part, at);
  else if (slot.noun) put({ op: 'into', part, slot }, { role: 'group', kind: slot.noun });
  else offer(`${slot.name} of ${part.node.title}`, (clip) => intoSlot(part, slot, clip), [], at);
}

/** @param {Part} part @param {{x: number, y: number}} at */
export function connect(part, at = placeBy(part)) {
  const slot = part.slots.find(({ noun }) => noun === 'transition');
  /** @type {Choice[]} */
  const choices = [
    ...part.states.map((to) => ({ label: to.node.title, role: 'state', take: () => edit({ op: 'connect', node: part.id, other: to.id }) })),
    ...['finish: success', 'finish: failure', 'pop: true'].map((text) => ({
      label: text.replace(': true', '').replace(':', ' with'),
      take: () => put({ op: 'into', part, slot }, { role: 'group', kind: 'transition', text: `{${text}}` }),
    })),
  ];
  pick(`From ${part.isState ? part.node.title : 'any state'} to`, (query) => search(choices, query), at);
}

/** @param {Part} part */
export const fold = (part) => toggleMark(part.source.uses ? 'opened' : 'folded', part.id);

/** @param {Part} part @param {-1 | 1} by */
export function shift(part, by) {
  const neighbour = part.siblings[part.siblings.indexOf(part) + by];
  return neighbour && apply({ op: by < 0 ? 'before' : 'after', node: neighbour.id, other: part.id });
}

/** Other tabs of the editor share it, and the system's clipboard gets the text. @param {Part} part */
export async function copy(part) {
  const clip = await clipOf(part.id);
  localStorage.setItem('clip', JSON.stringify(clip));
  navigator.clipboard.writeText(clip.text ?? '').catch(() => {});
}

/** @param {Part} part */
export function paste(part) {
  /** @type {Clip | null} */
  const clip = JSON.parse(localStorage.getItem('clip') ?? 'null');
  const target = clip && near(part, clip);
  if (!target) return toast(clip ? `The copied ${clip.kind} has no place in or after ${part.node.title}.` : 'Copy a node first.', 'error');
  return apply(editFor(target, { clip }));
}

/** @param {Part} part */
export const duplicate = async (part) => apply({ op: 'after', node: part.id, clip: await clipOf(part.id) });

/** @param {Part} part @param {string} key An arrow key. */
export function walk(part, key) {
  const family = part.parent?.children.filter((other) => other.box) ?? [];
  const next = new Map([
    ['ArrowLeft', part.parent],
    ['ArrowRight', part.children.find((child) => child.source.slot !== 'blackboard')],
    ['ArrowUp', family[family.indexOf(part) - 1]],
    ['ArrowDown', family[family.indexOf(part) + 1]],
  ]).get(key);
  select((next ?? part).id);
}

export function find() {
  const choices = (shownModel()?.parts ?? []).filter((part) => !part.source.hole)
    .map(({ id, node, kind }) => ({ label: node.title, note: node.detail, role: kind.role, take: () => select(id) }));
  pick('Find a node', (query) => search(choices, query), placeBy(undefined));
}

export function fitAll() {
  const scene = shownModel()?.scene;
  if (scene) fit(scene);
}
