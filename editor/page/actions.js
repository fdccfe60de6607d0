// What the user can do to the selected node.

import { busiest, fit, fitAround, toPage } from './camera.js';
import { apply, clipOf, edit, editing, toggleMark } from './desk.js';
import { isSameName, pick, search, toast } from './dialogs.js';
import { byId, isField } from './dom.js';
import { withPath } from './files.js';
import { select, selection, selections, shownModel, state } from './state.js';
import { clipFor, editFor, intoSlot, near } from './targets.js';
import { complain } from './turns.js';

/** @import {Choice} from './dialogs.js' */
/** @import {Part} from './model.js' */
/** @import {Target} from './targets.js' */
/** @import {Clip, PaletteItem, Param} from './types.js' */

/** @type {Record<string, string>} */
const roleNames = { node: 'action', perception: 'condition', factor: 'factor', targets: 'list of targets', points: 'source of points' };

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

/** @param {Part[]} parts */
export const idsOf = (parts) => parts.map(({ id }) => id);

/** Says what a change of kind had no place for. @param {Part} was @param {Part | undefined} now @param {string} kind */
function tellOfLosses(was, now, kind) {
  const kept = [...now?.settings.values() ?? []];
  const lost = [...was.settings].filter(([, value]) => !kept.includes(value)).map(([name, value]) => `${name}: ${value}`);
  if (countBelow(now) < countBelow(was)) lost.unshift(`all that was in ${was.node.title}`);
  if (lost.length > 0) toast(`${kind} has no place for ${lost.join(', or for ')}. Undo brings it back.`, 'error');
}

/** Puts a clip in, and goes to the field that it still lacks, if any. @param {Target} target @param {Clip} clip */
export const put = (target, clip) => editing(async () => {
  await apply(target.part, editFor(target, { clip }));
  if (target.op === 'instead' && state.model) tellOfLosses(target.part, state.model.byId.get(target.part.id), clip.kind);
  const lacking = byId('form').querySelector(clip.role === 'group' && !clip.text ? '.label input' : 'input:is([required], [data-main])[value=""]');
  if (lacking instanceof HTMLInputElement && !isField(document.activeElement)) lacking.select();
}).catch(complain);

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
    const isNamed = (/** @type {Choice} */ { label }) => label.includes(query.trim()) || isSameName(label.slice(0, query.trim().length), query) || isSameName(label, query);
    const byName = found.filter(isNamed); // these come before a new leaf, so that Wait is the kind wait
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
    ...part.states.map((to) => ({ label: to.node.title, role: 'state', take: () => edit(part, { op: 'connect', other: to.id }) })),
    ...['finish: success', 'finish: failure', 'pop: true'].map((text) => ({
      label: text.replace(': true', '').replace(':', ' with'),
      take: () => put({ op: 'into', part, slot }, { role: 'group', kind: 'transition', text: `{${text}}` }),
    })),
  ];
  pick(`From ${part.isState ? part.node.title : 'any state'} to`, (query) => search(choices, query), at);
}

/** @param {Part} part */
export const fold = (part) => toggleMark(part.source.uses ? 'opened' : 'folded', part.id);

/** Moves nodes of one list past their neighbour. @param {Part[]} parts @param {-1 | 1} by */
export function shift(parts, by) {
  const edge = parts[by < 0 ? 0 : parts.length - 1];
  const neighbour = edge.siblings[edge.siblings.indexOf(edge) + by];
  const [other, ...more] = idsOf(parts);
  return neighbour && apply(neighbour, { op: by < 0 ? 'before' : 'after', other, more });
}

/** Other tabs of the editor share it, and the system's clipboard gets the text. @param {Part[]} parts @param {boolean} cut */
export async function copy(parts, cut = false) {
  const clip = await clipOf(parts, cut);
  localStorage.setItem('clip', JSON.stringify(clip));
  navigator.clipboard.writeText([clip, ...clip.more ?? []].map(({ text }) => text).join('\n')).catch(() => {});
}

/** @param {Part[]} parts */
export const remove = ([part, ...more]) => apply(part, { op: 'remove', more: idsOf(more) });

/** Moves nodes into a new file, which the node that takes their place runs. @param {Part[]} parts */
export function extract([part, ...more]) {
  const folder = state.file.slice(0, state.file.lastIndexOf('/') + 1);
  const name = more.length === 0 && part.settings.get('name')?.replace(/[^\p{L}\p{N}]+/gu, '_');
  withPath({
    title: `Extract ${more.length > 0 ? `${more.length + 1} nodes` : part.node.title} to a new file`, action: 'Extract', value: `${folder}${name || 'part'}.yaml`,
    about: ['A use of that file takes its place, and shares the keys that it needs. Both files are then unsaved.'],
  }, (file) => apply(part, { op: 'extract', name: file, more: idsOf(more) }));
}

/** @param {Part} part */
export function paste(part) {
  /** @type {Clip | null} */
  const clip = JSON.parse(localStorage.getItem('clip') ?? 'null');
  const target = clip && near(part, clip);
  if (!target) return toast(clip ? `The copied ${clip.kind} has no place in or after ${part.node.title}.` : 'Copy a node first.', 'error');
  return apply(target.part, editFor(target, { clip }));
}

/** @param {Part[]} parts */
export const duplicate = async (parts) => apply(parts[parts.length - 1], { op: 'after', clip: await clipOf(parts) });

/** Whether a node can be one of several that are selected. @param {Part} part */
export const isSelectable = (part) => !state.showsAgent && Boolean(part.parent) && !part.source.hole;

/** Adds a node to the selection, or takes it out. @param {Part} part */
export function toggleSelected(part) {
  const ids = idsOf(selections().filter(isSelectable));
  if (!isSelectable(part)) select(part.id);
  else select(...(ids.includes(part.id) ? ids.filter((id) => id !== part.id) : [...ids, part.id]));
}

/** Takes the selection on to the next node of a list, or back from it. @param {Part} part @param {-1 | 1} by */
export function extendSelection(part, by) {
  const next = part.siblings[part.siblings.indexOf(part) + by];
  const ids = idsOf(selections());
  if (next) select(...ids.filter((id) => id !== next.id && (id !== part.id || !ids.includes(next.id))), next.id);
}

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

/** Shows as much as can be read, around the selection or else where the nodes stand thickest. */
export function fitReadably() {
  const scene = shownModel()?.scene;
  if (scene) fitAround(scene, selection()?.drawn?.box?.rect ?? busiest(scene.boxes.map(({ rect }) => rect)));
}
