// Pairs a file's nodes with those of a running graph. The two have nearly one
// shape, but a kind may order its children otherwise or wrap them. The file
// must be the version that the graph was made from.

/** @import {Model, Part} from './model.js' */

/** @param {Part} written @param {Part} running */
function isAlike(written, { node }) {
  const { label } = written.source;
  if (label !== undefined) return node.kind === written.kind.name && [label, `${node.kind} ${label}`, `${node.kind}: ${label}`].includes(node.title);
  if (written.kind.role === 'group') return node.sort === 'group' && !node.shared;
  return node.kind === written.kind.name;
}

/** Returns a state's transitions from any state. A running state has a copy of each, ahead of its own. @param {Part} state */
const inheritedBy = (state) => (state.isState ? state.parent?.children ?? [] : [])
  .filter(({ node, settings }) => node.shared && (settings.get('push') ?? settings.get('to')) !== state.source.label);

/** @param {Part} written @param {Part} running @param {Map<Part, Part>} twins */
function pair(written, running, twins) {
  twins.set(written, running);
  const children = written.children.filter(({ source, node }) => !source.hole && !node.shared);
  /** @type {(parent: Part, depth: number) => Part[]} Its children, seen through those that the file does not have. */
  const candidatesIn = (parent, depth) => parent.children.flatMap((child) => (
    depth === 0 || children.some((own) => isAlike(own, child)) ? [child] : candidatesIn(child, depth - 1)));
  const free = new Set(candidatesIn(running, 2));
  const copies = running.children.filter(({ node }) => node.sort === 'group');
  inheritedBy(written).forEach((transition, i) => {
    free.delete(copies[i]);
    if (copies[i] && !twins.has(transition)) pair(transition, copies[i], twins);
  });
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

/**
 * @param {Model | undefined} file
 * @param {Model | undefined} agent
 * @param {(copies: Part[]) => Part | undefined} choose Given the roots of a graph in each place that the agent runs it.
 */
export function match(file, agent, choose) {
  /** @type {Map<Part, Part>} */
  const twins = new Map();
  for (const root of file?.parts.filter(({ node }) => node.graph) ?? []) {
    const copies = agent?.parts.filter((part) => part.node.graph === root.node.graph && isAlike(root, part)) ?? [];
    const running = choose(copies);
    if (running) pair(root, running, twins);
  }
  return twins;
}
