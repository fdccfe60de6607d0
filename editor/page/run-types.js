// What the server sends of a dry run and of the game. The Go types of the same names say what each field means.

/** @import {Scene} from './types.js' */

/**
 * @typedef {{name: string, text: string, level?: number}} Fact
 * @typedef {{status?: string, fresh?: boolean, value?: number, seconds?: number, cause?: string, decision?: string, facts?: Fact[]}} NodeState
 * @typedef {{tick: number, type: string, status: string, node: string, text: string}} Entry
 * @typedef {{tick: number, first: number, last: number, seconds: number, graph: string, status: string, gone?: boolean, shape: number,
 *   scene?: Scene, states: Record<number, NodeState>, keys: Fact[], facts: Fact[], run: number, since: number, entries: Entry[]}} Frame
 * @typedef {{role: string, name: string, status: string, value: number}} Input
 * @typedef {{inputs: Input[], frame: Frame, fault?: string}} Rehearsal
 * @typedef {{serial: number, name: string, graph: string}} Agent
 * @typedef {{tick: number, paused: boolean, hit?: string, picked: Agent | null, frame: Frame | null,
 *   agents: Agent[] | null, more?: boolean, graphs: string[] | null}} Sighting
 */

export {};
