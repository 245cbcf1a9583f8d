@tool
extends RefCounted
## The cells that a designer painted: those of the TileMapLayers under a node's child "painted",
## each of which is named after a layer of the map. They are only read. The map shows the result.

const FOLDER: NodePath = ^"painted"

## What [member _cells] was made from: each layer's name, TileSet and data.
var _source: Array = []
var _cells: Array = []


static func layers_of(node: Node) -> Array[TileMapLayer]:
	var layers: Array[TileMapLayer] = []
	var folder: Node = node.get_node_or_null(FOLDER)
	for child: Node in folder.get_children() if folder != null else []:
		if child is TileMapLayer:
			layers.append(child)
	return layers


## The cells of an entry of [member MapstageNode.kept_cells].
static func rects_of(entry: Dictionary) -> Array[Rect2i]:
	var rects: Array[Rect2i] = []
	for cells: Variant in entry["cells"] if entry.get("cells") is Array else []:
		if cells is Vector2i:
			var cell: Vector2i = cells
			rects.append(Rect2i(cell, Vector2i.ONE))
		elif cells is Rect2i:
			rects.append(cells)
	return rects


## From a cell of the map to its middle in a layer's own pixels. The layer's tiles may have another
## size or shape than the map has by now.
static func lattice_of(layer: TileMapLayer) -> Transform2D:
	var size: Vector2 = layer.tile_set.tile_size
	var origin: Vector2 = layer.map_to_local(Vector2i.ZERO)
	if layer.tile_set.tile_shape == TileSet.TILE_SHAPE_ISOMETRIC:
		return Transform2D(size / 2, Vector2(-size.x, size.y) / 2, origin)
	return Transform2D(Vector2(size.x, 0), Vector2(0, size.y), origin)


static func cell_of(layer: TileMapLayer, coords: Vector2i) -> Vector2i:
	if layer.tile_set.tile_shape != TileSet.TILE_SHAPE_ISOMETRIC:
		return coords
	return Vector2i((lattice_of(layer).affine_inverse() * layer.map_to_local(coords)).round())


## Keeps them from being drawn, colliding and navigating beside the map's own layers.
static func disable(node: Node) -> void:
	for layer: TileMapLayer in layers_of(node):
		layer.enabled = false


## A Dictionary for each tile of each layer: "layer", "tile_set", "source", "at", "alternative", and
## the map's "cells" that it is painted on.
func read(node: Node) -> Array:
	var layers: Array[TileMapLayer] = layers_of(node)
	var source: Array = []
	for layer: TileMapLayer in layers:
		source.append([layer.name, layer.tile_set, layer.tile_map_data])
	if source != _source:
		_source = source
		_cells = []
		for layer: TileMapLayer in layers:
			if layer.tile_set != null:
				_cells.append_array(_tiles_of(layer))
	return _cells


static func _tiles_of(layer: TileMapLayer) -> Array:
	var tiles: Dictionary[Vector4i, Dictionary] = {}
	var used: Array[Vector2i] = layer.get_used_cells()
	# The order of painting must not decide the map.
	used.sort()
	for coords: Vector2i in used:
		var source: int = layer.get_cell_source_id(coords)
		var at: Vector2i = layer.get_cell_atlas_coords(coords)
		var alternative: int = layer.get_cell_alternative_tile(coords)
		var key: Vector4i = Vector4i(source, at.x, at.y, alternative)
		if not tiles.has(key):
			tiles[key] = {"layer": str(layer.name), "tile_set": layer.tile_set, "cells": []}
			tiles[key].merge({"source": source, "at": at, "alternative": alternative})
		var cells: Array = tiles[key]["cells"]
		cells.append(cell_of(layer, coords))
	return tiles.values()
