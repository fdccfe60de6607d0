// What the server sends of a dry run and of the game. The Go types of the same names say what each field means.

/** @import {Scene} from './types.js' */

/**
 * @typedef {{name: string, text: string, level?: number, status?: string}} Fact
 * @typedef {{status?: string, fresh?: boolean, value?: number, oldScore?: boolean, standing?: string, cause?: string, decision?: string,
 *   facts?: Fact[], plot?: Plot}} NodeState
 * @typedef {{x: number, y: number, score?: number, passed?: boolean, chosen?: boolean, dropped?: string}} PlotPoint
 * @typedef {{agent: PlotPoint, points: PlotPoint[]}} Plot
 * @typedef {{tick: number, type: string, status: string, node: string, text: string}} Entry
 * @typedef {{heading: string, text: string, node: string, tick: number}} Reason
 * @typedef {{tick: number, first: number, last: number, seconds: number, graph: string, status: string, gone?: boolean, shape: number,
 *   scene?: Scene, states: Record<number, NodeState>, keys: Fact[], facts: Fact[], history?: Entry[], earlier?: boolean, interruption?: Entry,
 *   why?: Reason[], breakable?: Record<number, [string, string]>, edition: number, loaded?: Record<string, string>}} Frame
 * @typedef {{role: string, name: string, label: string, status: string, value: number, nodes: string[]}} Input
 * @typedef {{inputs: Input[], frame: Frame, fault?: string, hit?: string, loads: number}} Rehearsal
 * @typedef {{serial: number, name: string, graph: string}} Agent
 * @typedef {{tick: number, paused: boolean, elsewhere?: boolean, hit?: string, picked: Agent | null, frame: Frame | null,
 *   agents: Agent[] | null, more?: boolean, graphs: string[] | null}} Sighting
 */

export {};
