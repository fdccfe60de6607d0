// A scene's nodes as a tree.

/** @import {Box, Kind, Param, Scene, SceneNode, Source} from './types.js' */

/** One node of a file, or of an agent's graph. */
export class Part {
  /** @type {Part[]} */
  children = [];
  /** @type {Box | undefined} Its box, or a transition's label. */
  box;

  /** @param {SceneNode} node @param {number} index @param {Part | undefined} parent @param {Kind[]} kinds */
  constructor(node, index, parent, kinds) {
    this.node = node;
    this.id = node.id;
    this.index = index;
    this.parent = parent;
    /** @type {Source} */
    this.source = node.source ?? { kind: -1 };
    /** @type {Kind} */
    this.kind = kinds[this.source.kind] ?? { name: node.kind, role: node.sort === 'behaviour' ? 'node' : node.sort };
    /** @type {Map<string, string>} */
    this.settings = new Map(Object.entries(this.source.settings ?? {}));
    parent?.children.push(this);
  }

  get params() { return this.kind.parameters ?? []; }

  /** The parameters that hold other nodes. */
  get slots() { return this.params.filter((param) => param.holds); }

  /** @returns {Param | undefined} The one that holds it. */
  get slot() {
    if (this.parent?.source.uses) return { name: 'root', type: 'node', holds: 'node', takes: ['node', 'perception'] };
    return this.parent?.slots.find((slot) => slot.name === this.source.slot);
  }

  /** @param {Param | undefined} slot */
  childrenIn(slot) { return this.children.filter((child) => child.source.slot === slot?.name && !child.source.hole); }

  get siblings() { return this.parent?.childrenIn(this.slot) ?? []; }

  get hasTransitions() { return this.slots.some((slot) => slot.noun === 'transition'); }

  get isState() { return this.hasTransitions && this.source.label !== undefined; }

  /** @returns {Part[]} Those of the machine that it is, or is in. */
  get states() {
    return this.hasTransitions && !this.isState ? this.children.filter((child) => child.isState) : this.parent?.states ?? [];
  }

  /** @returns {Part} The file, or the graph in it, that has the keys which it can read. */
  get scope() { return this.parent && !this.slots.some((slot) => slot.name === 'blackboard') ? this.parent.scope : this; }

  get keys() { return this.source.file ? [] : this.scope.children.filter((child) => child.source.slot === 'blackboard'); }

  /** @returns {Part[]} From the top down to itself. */
  get ancestry() { return [...(this.parent?.ancestry ?? []), this]; }

  /** The nearest that is drawn: itself, or one above it. */
  get drawn() { return this.ancestry.findLast((part) => part.box); }
}

export class Model {
  /** @param {Scene} scene @param {Kind[]} kinds */
  constructor(scene, kinds = []) {
    this.scene = scene;
    /** @type {Part[]} */
    this.parts = [];
    for (const node of scene.nodes) this.parts.push(new Part(node, this.parts.length, this.parts[node.parent], kinds));
    this.byId = new Map(this.parts.map((part) => [part.id, part]));
    for (const box of [...scene.boxes, ...scene.edges.map((edge) => edge.arrow && edge.label)]) {
      if (box && box.node >= 0) this.parts[box.node].box = box;
    }
  }
}
