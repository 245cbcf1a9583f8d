// The shapes that the modules and the server (src/reports.cpp) share.

/**
 * A setting's value. One that was read from YAML is text even where it stands for a number.
 * @typedef {string | number | boolean | null | JsonList | JsonTable} Json
 * @typedef {Json[]} JsonList
 * @typedef {{[key: string]: Json | undefined}} JsonTable
 */

/**
 * The part of JSON Schema that setting types produce.
 * @typedef {{
 *   type?: string | string[], title?: string, description?: string, default?: Json,
 *   enum?: string[], minimum?: number, maximum?: number, anyOf?: Schema[],
 *   items?: Schema, minItems?: number, maxItems?: number, required?: string[],
 *   properties?: Record<string, Schema>, additionalProperties?: Schema | boolean,
 *   "x-unit"?: string, "x-file"?: boolean, slider?: {low: number, high: number, whole: boolean},
 * }} Schema `slider` is the page's own, for one that spans less than the setting allows.
 */

/**
 * @typedef {{name: string, kind: string, access: string}} LayerUse
 * @typedef {{name: string, summary: string, settings: Schema, layers: LayerUse[]}} StageType
 * @typedef {{name: string, summary: string, extension: string}} Format
 * @typedef {{config: string, identity: string, stages: StageType[], options: Schema, formats: Format[]}} Catalogue
 */

/**
 * @typedef {JsonTable & {id: string, use: string}} Stage
 * @typedef {JsonTable & {stages: Stage[]}} Config
 * @typedef {(string | JsonTable)[]} Way Into a setting's value, by keys and rows.
 * @typedef {{
 *   set?: string, to?: Json, unset?: string, add?: string, use?: string, remove?: string,
 *   move?: string, before?: string, insert?: string, shift?: string, at?: Way, row?: number,
 * }} Edit See src/edits.hpp.
 * @typedef {{message: string, stage?: string, place?: string, line?: number, excerpt?: string}} Problem
 */

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 * @typedef {{isometric: boolean, aspect: number}} Shape Of a cell: `aspect` is height over width.
 * @typedef {{
 *   name: string, kind: string, shown: boolean, rows?: JsonTable[], count?: number,
 *   range?: [number, number],
 * }} Layer Records have `rows` and `count`, and a field has `range`.
 * @typedef {{id: string, writes: string[], layer_count: number}} Step
 * @typedef {{
 *   number: number, seed: string, size: [number, number], cell_size: number, bounds: Rect,
 *   endless: boolean, shape: Shape, layers: Layer[], steps: Step[], times?: number[],
 *   metrics?: Metric[],
 * }} MapInfo The `bounds` of an endless world are the window that its view starts at.
 *   `times` are the microseconds of each step. They and `metrics` may come later.
 * @typedef {{name: string, summary: string, value: number | null}} Metric
 * @typedef {{number: number, metrics: string[]}} PipelineInfo Of a config that has no mistake.
 * @typedef {{map: number, step?: number, layer: string}} Source A layer of a map that is kept.
 * @typedef {{
 *   revision?: number, problems: Problem[], skipped?: number[], config?: Config, map?: MapInfo,
 *   pipeline?: PipelineInfo, saved_params?: JsonTable | null,
 * }} RunReport
 */

/**
 * `box` is what the canvas covers, from the north-west corner of the cell `first`, in widths and
 * heights of a cell. `note` is whatever text follows the picture.
 * @typedef {{canvas: HTMLCanvasElement, first: Point, box: Rect, note: string}} Pixels
 */

/**
 * `x` and `y` are the cell at the centre, and `zoom` is CSS pixels across a cell.
 * @typedef {{x: number, y: number, zoom: number}} View
 * @typedef {"a" | "b"} Side One of the two variants.
 */

/**
 * All that the address holds.
 * @typedef {object} State
 * @property {"map" | "seeds" | "compare"} mode
 * @property {string | null} seed Null for the config's own.
 * @property {string | null} seedB Null while B shares A's.
 * @property {Edit[]} a
 * @property {Edit[] | null} b Null until the first comparison.
 * @property {string | null} config The identity of the config that `a` and `b` were made for.
 * @property {Side} side The variant that the panels show and edit.
 * @property {string | null} step The id of the stage after which the map is shown.
 * @property {string[]} show Layers turned on.
 * @property {string[]} hide Layers turned off.
 * @property {View | null} view Null fits the map, or the start of an endless world, to its pane.
 * @property {string | null} first The seed that the grid starts at.
 * @property {string | null} metric Shown under each map of the grid.
 * @property {number} count How many seeds the grid tries.
 * @property {"seed" | "low" | "high"} sort The grid's order: by seed, or by the metric.
 * @property {string | null} where The condition that the maps of the grid meet.
 */

export {};
