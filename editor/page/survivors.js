// Finds the nodes of a file in an earlier version of it. Where it cannot be sure, it pairs nothing.

/** @import {Model, Part} from './model.js' */

/** What a used graph holds belongs to another place. @param {Part} part */
const childrenOf = (part) => (part.source.uses ? [] : part.children.filter(({ source }) => !source.hole));

/**
 * @typedef {object} Print
 * @property {string} whole The node with all below it, as one text.
 * @property {string} shape The same without the settings.
 * @property {string[]} leaves The texts of the nodes at the bottom.
 */

/** @type {WeakMap<Part, Print>} */
const prints = new WeakMap();

/** @param {Part} part @returns {Print} */
function printOf(part) {
  const known = prints.get(part);
  if (known) return known;
  const { label, slot, settings, folded } = part.source;
  const children = childrenOf(part).map(printOf);
  const shape = JSON.stringify([part.kind.name, slot, label]);
  const own = shape + JSON.stringify(settings ?? {}) + (folded ? JSON.stringify([part.node.detail]) : '');
  const print = {
    whole: `${own}(${children.map(({ whole }) => whole)})`,
    shape: `${shape}(${children.map((child) => child.shape)})`,
    leaves: children.length > 0 ? children.flatMap(({ leaves }) => leaves) : [own],
  };
  prints.set(part, print);
  return print;
}

/** How much two nodes have in common: 0 for nothing, and above 1 for most of their leaves. @param {Part} a @param {Part} b */
function likeness(a, b) {
  if (a.kind.name !== b.kind.name || a.source.label !== b.source.label) return 0;
  if (a.source.label !== undefined) return 2;
  const [mine, theirs] = [printOf(a), printOf(b)];
  const leaves = new Set(theirs.leaves);
  const shared = mine.leaves.filter((leaf) => leaves.has(leaf)).length;
  return 2 * shared / Math.max(mine.leaves.length, theirs.leaves.length) || (mine.shape === theirs.shape ? 0.01 : 0);
}

/** @param {Part} part @param {Part[]} candidates @returns {Part | undefined} The one that is more like it than any other. */
function likest(part, candidates) {
  const [best, second] = candidates.map((other) => ({ other, score: likeness(part, other) })).sort((x, y) => y.score - x.score);
  return best?.score > (second?.score ?? 0) ? best.other : undefined;
}

/** @param {Part[]} parts */
function byText(parts) {
  /** @type {Map<string, Part[]>} */
  const groups = new Map();
  for (const part of parts) groups.set(printOf(part).whole, [...groups.get(printOf(part).whole) ?? [], part]);
  return groups;
}

/** Pairs the nodes of one list: first those that are unchanged, and then those that were edited. @param {Part[]} now @param {Part[]} was */
function pairSiblings(now, was) {
  /** @type {Map<Part, Part>} */
  const pairs = new Map();
  const [present, earlier] = [byText(now), byText(was)];
  for (const [text, alike] of present) {
    const before = earlier.get(text) ?? [];
    // Of several that read the same, it is not known which was deleted.
    if (before.length === alike.length) alike.forEach((part, i) => pairs.set(part, before[i]));
  }
  const edited = now.filter((part) => !earlier.has(printOf(part).whole));
  const gone = was.filter((part) => !present.has(printOf(part).whole));
  const isInPlace = (/** @type {Part} */ part, /** @type {Part} */ old) => now.length === was.length && now.indexOf(part) === was.indexOf(old);
  for (const part of edited) {
    const old = likest(part, gone);
    if (old && likest(old, edited) === part && (likeness(part, old) > 1 || isInPlace(part, old))) pairs.set(part, old);
  }
  // What is in a folded node cannot be compared, but the only one left in its place is the same.
  const [part, old] = [edited[0], gone[0]];
  if (edited.length === 1 && gone.length === 1 && (part.source.folded || old.source.folded) && part.kind.name === old.kind.name && isInPlace(part, old)) {
    pairs.set(part, old);
  }
  return pairs;
}

/** @param {Model | undefined} now @param {Model | undefined} earlier @returns {Map<Part, Part>} The earlier node for each that survives. */
export function survivors(now, earlier) {
  /** @type {Map<Part, Part>} */
  const found = new Map();
  /** @type {(part: Part, old: Part) => void} */
  const pair = (part, old) => {
    found.set(part, old);
    for (const slot of new Set(childrenOf(part).map(({ source }) => source.slot))) {
      const inSlot = (/** @type {Part} */ parent) => childrenOf(parent).filter(({ source }) => source.slot === slot);
      const [children, before] = [inSlot(part), inSlot(old)];
      const isRoot = slot === 'root' && children[0].kind.name === before[0]?.kind.name;
      for (const [child, was] of isRoot ? [[children[0], before[0]]] : pairSiblings(children, before)) pair(child, was);
    }
  };
  if (now && earlier && now.parts[0].node.title === earlier.parts[0].node.title) pair(now.parts[0], earlier.parts[0]);
  return found;
}
