// Pairs a file's nodes with those of a running graph. The two have nearly one
// shape, but a kind may order its children otherwise or wrap them, and the file
// may have been edited since the agent's graph was compiled.

/** @import {Model, Part} from './model.js' */

/** @param {Part} written @param {Part} running */
function isAlike(written, { node }) {
  const { label } = written.source;
  if (label !== undefined) return node.kind === written.kind.name && [label, `${node.kind} ${label}`, `${node.kind}: ${label}`].includes(node.title);
  if (written.kind.role === 'group') return node.sort === 'group' && !node.shared;
  return node.kind === written.kind.name;
}

/** @param {Part} written @param {Part} running @param {Map<Part, Part>} twins */
function pair(written, running, twins) {
  twins.set(written, running);
  const children = written.children.filter(({ source, node }) => !source.hole && !node.shared);
  /** @type {(parent: Part, depth: number) => Part[]} Its children, seen through those that the file does not have. */
  const candidatesIn = (parent, depth) => parent.children.flatMap((child) => (
    depth === 0 || children.some((own) => isAlike(own, child)) ? [child] : candidatesIn(child, depth - 1)));
  const free = new Set(candidatesIn(running, 2));
  for (const child of children) {
    let twin;
    for (const candidate of free) {
      if (!isAlike(child, candidate)) continue;
      twin ??= candidate;
      if (child.kind.role === 'group' || (candidate.node.role ?? '') === (child.node.role ?? '')) {
        twin = candidate;
        break;
      }
    }
    if (!twin) continue;
    free.delete(twin);
    pair(child, twin, twins);
  }
}

/** @param {Model | undefined} file @param {Model | undefined} agent @param {(part: Part) => boolean} isActive */
export function match(file, agent, isActive) {
  /** @type {Map<Part, Part>} */
  const twins = new Map();
  for (const root of file?.parts.filter(({ node }) => node.graph) ?? []) {
    const copies = agent?.parts.filter((part) => part.node.graph === root.node.graph && isAlike(root, part)) ?? [];
    const running = copies.find(isActive) ?? copies[0];
    if (running) pair(root, running, twins);
  }
  return twins;
}
