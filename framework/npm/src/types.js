// The plain data that goes in and comes out.

/** @typedef {[x: number, y: number]} Cell */
/** @typedef {[x: number, y: number, width: number, height: number]} Rect */
/** @typedef {number | bigint | string} Seed A whole number, or any text. */
/** @typedef {Record<string, unknown> | Map<string, unknown>} Changes Such as {"towers.count": 12}. */
/** @typedef {"tiles" | "mask" | "field" | "points" | "paths" | "regions" | "records"} Kind */

/**
 * @typedef {object} LayerInfo
 * @property {string} name
 * @property {string} role
 * @property {Kind} kind
 * @property {number} count The length of a tile layer's legend, or the number of items.
 */

/**
 * @typedef {{cell: Cell} & Record<string, unknown>} Point
 * @typedef {{rect: Rect} & Record<string, unknown>} Region
 * @typedef {Point | Region | Cell[] | Record<string, unknown>} Item
 */

/**
 * @typedef {object} Atlas
 * @property {number} source
 * @property {string} name
 * @property {[number, number]} tile_size
 * @property {number} margin
 * @property {number} spacing
 * @property {[number, number]} offset
 */

/**
 * @typedef {object} Plane
 * @property {string} name
 * @property {string} layer
 * @property {Rect} bounds
 * @property {boolean} shifted Its tiles lie on the corners of cells, half a cell up and left.
 * @property {boolean} hidden
 */

/**
 * @typedef {object} Art
 * @property {[number, number]} tile_size
 * @property {boolean} isometric
 * @property {Atlas[]} atlases
 * @property {Plane[]} planes In the order in which they are drawn.
 */

/**
 * @typedef {object} Description
 * @property {string[]} configs
 * @property {{name: string, revision: number, summary: string, settings: object}[]} stages
 * @property {{name: string, summary: string}[]} metrics
 * @property {string[]} formats
 */

/**
 * @typedef {object} SettingDeclaration
 * @property {string} name
 * @property {"flag" | "integer" | "number" | "pair" | "text" | "texts" | "choice" | "selection"
 *   | "tile"} type
 * @property {unknown} [default]
 * @property {string} [help]
 * @property {number} [min]
 * @property {number} [max]
 * @property {string[]} [words] Those of a choice.
 */

/**
 * @typedef {object} LayerDeclaration
 * @property {string} name
 * @property {Kind} kind
 * @property {"reads" | "reads if present" | "changes" | "changes if present" | "creates"
 *   | "creates or changes"} [access] The first unless given.
 * @property {string} [role]
 */

/**
 * @typedef {object} StageDeclaration
 * @property {string} name
 * @property {number} [revision]
 * @property {string} [summary]
 * @property {SettingDeclaration[]} [settings]
 * @property {LayerDeclaration[]} [layers]
 * @property {boolean} [places] It calls `place`.
 * @property {boolean} [road] It is a road generator, and is called for each leg.
 * @property {number} [reach] How far it looks from a cell. An endless world needs this.
 */

/**
 * @typedef {object} MetricDeclaration
 * @property {string} name
 * @property {string} [summary]
 * @property {LayerDeclaration[]} [layers]
 */

export {};
