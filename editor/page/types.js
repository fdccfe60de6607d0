// What the server sends. The Go types of the same names say what each field means.

/**
 * @typedef {{name: string, type: string, key?: string, flags?: string[], default?: string, min?: number, max?: number,
 *   choices?: string[], unit?: string, doc?: string, holds?: string, many?: boolean, labelled?: boolean, noun?: string, takes?: string[]}} Param
 * @typedef {{name: string, role: string, summary?: string, parameters?: Param[], family?: string, trusted?: boolean, arrow?: boolean}} Kind
 * @typedef {{name: string, role: string, family?: string, summary?: string, takes?: string[]}} PaletteItem
 *
 * @typedef {{kind: number, slot?: string, label?: string, settings?: Record<string, string>, line?: number, file?: string,
 *   comment?: string, uses?: string, folded?: boolean, hole?: boolean, fault?: string, fuzzy?: Fuzzy}} Source
 * @typedef {{rules?: string[], setting: string, sets: FuzzySet[], whole: boolean}} Fuzzy
 * @typedef {{name: string, shape: string, values: string[]}} FuzzySet
 * @typedef {{id: string, parent: number, sort: string, kind: string, role?: string, title: string, detail?: string,
 *   graph?: string, shared?: boolean, curve?: Point[], source?: Source}} SceneNode
 * @typedef {[number, number]} Point
 * @typedef {[number, number, number, number]} Rect
 * @typedef {{node: number, rect: Rect, style?: string, lines?: {x: number, y: number, text: string, strong?: boolean}[], plot?: string}} Box
 * @typedef {{node: number, path: string, arrow?: boolean, label?: Box}} Edge
 * @typedef {{width: number, height: number, nodes: SceneNode[], boxes: Box[], edges: Edge[]}} Scene
 *
 * @typedef {{folded: string[], opened: string[]}} Marks
 * @typedef {{data: string, base: string, text: string}} Snapshot A file on disk. Its data is its bytes in base64.
 * @typedef {{data: string, base: string, text?: string}} Draft
 * @typedef {{role: string, kind: string, label?: string, text?: string, takes?: string[], more?: Clip[]}} Clip
 * @typedef {{op: string, node?: string, values?: Record<string, string>, name?: string, slot?: string, clip?: Clip, other?: string, more?: string[]}} Edit
 * @typedef {{file: string, line: number, column?: number, message: string, warning?: boolean, isNote?: boolean, node?: string}} Problem
 * @typedef {{node: string, users?: string[], line: number, message: string, warning?: boolean, share?: boolean}} Advice
 * @typedef {{changes: Record<string, {before: Snapshot, text: string}>, selected: string, also?: string[], marks: Marks, notes?: string[],
 *   files: Record<string, Snapshot | null>, native: boolean, scene: Scene | null, why: string, guess?: string, kinds: Kind[], palette: PaletteItem[],
 *   trusting: boolean, problems: Problem[], advice?: Advice[], callersKeys?: Record<string, Record<string, string>>, graphs: Record<string, string>}} View
 * @typedef {{dir: string, epoch: number, hasGame: boolean, versions: Record<string, string>, movedTo?: string}} Folder
 * @typedef {{errors?: string[], restarts?: string[]}} Reloaded
 * @typedef {{written: Record<string, Snapshot>, conflicts: Record<string, string>, failures: string[], reloaded: Reloaded | null}} Saved
 * @typedef {Snapshot & {notes?: string[]}} Created
 * @typedef {{written: Record<string, Snapshot & {was: string}>, texts: Record<string, string>, oldID: string, newID: string, reloaded: Reloaded | null}} Moved
 * @typedef {{disk: Snapshot, mine: string, theirs: string, merged: string | null}} Comparison
 * @typedef {{hits: {file: string, line: number, text: string}[], more: boolean}} Found
 */

export {};
