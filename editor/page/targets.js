// Where a node can go.

/** @import {Part} from './model.js' */
/** @import {Clip, Edit, PaletteItem, Param} from './types.js' */

/** @typedef {{op: 'into' | 'before' | 'after' | 'around' | 'instead', part: Part, slot?: Param, more?: string[]}} Target With more, it is around those nodes too. */

/** @param {PaletteItem} item @returns {Clip} */
export const clipFor = (item) => ({ role: item.role, kind: item.name, takes: item.takes });

/** @param {Target} target @param {{clip: Clip} | {other: string, more: string[]}} what @returns {Edit} */
export const editFor = ({ op, slot, more }, what) => ({ op, slot: slot?.name, more, ...what });

/** @param {Target} target */
export function describe({ op, part, slot }) {
  if (op === 'into' && slot && !slot.many && !slot.flags?.includes('main')) return `as ${slot.name} of ${part.node.title}`;
  return `${op === 'instead' ? 'instead of' : op} ${part.node.title}`;
}

/** @param {Param | undefined} slot @param {Clip} clip */
const accepts = (slot, clip) => (clip.role === 'group' ? slot?.noun === clip.kind : Boolean(slot?.takes?.includes(clip.role)));

/** Fills a slot, or joins what it has. @param {Part} part @param {Param | undefined} slot @param {Clip} clip @returns {Target | undefined} */
export function intoSlot(part, slot, clip) {
  if (!accepts(slot, clip)) return undefined;
  const [occupant] = part.childrenIn(slot);
  return slot?.many || !occupant ? { op: 'into', part, slot } : beside(occupant, clip, 'after');
}

/** @param {Part} part @param {Clip} clip */
export function into(part, clip) {
  if (part.source.hole) return part.parent && intoSlot(part.parent, part.slot, clip);
  const slots = part.slots.filter((slot) => accepts(slot, clip) && (clip.role === 'group' || slot.noun !== 'transition'));
  const exact = slots.filter((slot) => slot.holds === clip.role);
  const lacking = exact.find((slot) => slot.flags?.includes('required') && part.childrenIn(slot).length === 0);
  return intoSlot(part, lacking ?? exact[0] ?? slots[0], clip);
}

/** @param {Part} part @param {Clip} clip @param {'before' | 'after'} op @returns {Target | undefined} */
export function beside(part, clip, op) {
  const { slot } = part;
  const hasRoom = slot?.many ? !part.kind.arrow || clip.role === 'group' : slot?.holds !== 'group' && slot?.holds !== 'targets';
  return accepts(slot, clip) && hasRoom && !part.source.hole ? { op, part } : undefined;
}

/** @param {Part} part @param {Clip} clip @returns {Target | undefined} */
export const instead = (part, clip) => (accepts(part.slot, clip) && part.slot?.holds !== 'group' && !part.source.hole ? { op: 'instead', part } : undefined);

/** @param {Part} part @param {Clip} clip @returns {Target | undefined} */
export const around = (part, clip) => (instead(part, clip) && clip.takes?.includes(part.kind.role) ? { op: 'around', part } : undefined);

/** Where adding or pasting puts a clip: in the node if it can hold that, else after it. @param {Part} part @param {Clip} clip */
export const near = (part, clip) => into(part, clip) ?? beside(part, clip, 'after');

/**
 * Where a drop puts a clip.
 * @param {Part} part
 * @param {Clip} clip
 * @param {number} y Below the top of the part's box.
 */
export function dropOn(part, clip, y) {
  const height = part.box?.rect[3] ?? 0;
  const edge = Math.min(height * 0.27, 10);
  const side = beside(part, clip, y < height / 2 ? 'before' : 'after');
  const inside = into(part, clip);
  if (side && (y < edge || y > height - edge)) return side;
  return inside?.op === 'into' ? inside : around(part, clip) ?? inside ?? side;
}
