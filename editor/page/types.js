// What the server sends. The Go types of the same names say what each field means.

/**
 * @typedef {{name: string, type: string, key?: string, flags?: string[], default?: string, min?: number, max?: number,
 *   choices?: string[], unit?: string, doc?: string, holds?: string, many?: boolean, labelled?: boolean, noun?: string, takes?: string[]}} Param
 * @typedef {{name: string, role: string, summary?: string, parameters?: Param[], family?: string, trusted?: boolean, arrow?: boolean}} Kind
 * @typedef {{name: string, role: string, family?: string, summary?: string, takes?: string[]}} PaletteItem
 *
 * @typedef {{kind: number, slot?: string, label?: string, settings?: Record<string, string>, line?: number, file?: string,
 *   comment?: string, uses?: string, folded?: boolean, hole?: boolean, fault?: string}} Source
 * @typedef {{id: string, parent: number, sort: string, kind: string, role?: string, title: string, detail?: string,
 *   graph?: string, shared?: boolean, curve?: Point[], source?: Source}} SceneNode
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Rect
 * @typedef {{node: number, rect: Rect, style?: string, lines?: {x: number, y: number, text: string, strong?: boolean}[], plot?: string}} Box
 * @typedef {{node: number, path: string, arrow?: boolean, label?: Box}} Edge
 * @typedef {{width: number, height: number, nodes: SceneNode[], boxes: Box[], edges: Edge[]}} Scene
 *
 * @typedef {{folded: string[], opened: string[]}} Marks
 * @typedef {{data: string, base: string}} Draft Its data is base64, which the page never looks into.
 * @typedef {{role: string, kind: string, label?: string, text?: string, takes?: string[]}} Clip
 * @typedef {{op: string, node: string, values?: Record<string, string>, name?: string, slot?: string, clip?: Clip, other?: string}} Edit
 * @typedef {{file: string, line: number, message: string, warning?: boolean, node?: string}} Problem
 * @typedef {{changes: Record<string, {before: Draft, after: string}>, selected: string, marks: Marks, native: boolean, text: string,
 *   scene: Scene | null, why: string, kinds: Kind[], palette: PaletteItem[], trusting: boolean, problems: Problem[], graphs: Record<string, string>}} View
 * @typedef {{dir: string, epoch: number, hasGame: boolean, versions: Record<string, string>}} Folder
 * @typedef {{versions: Record<string, string>, conflicts: Record<string, string>, failures: string[],
 *   reloaded: {errors?: string[], restarts?: string[]} | null}} Saved
 */

export {};
