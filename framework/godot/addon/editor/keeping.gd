@tool
extends RefCounted
## Painting, locking and releasing cells, each as one step of the history.

const Marks := preload("marks.gd")
const Painted := preload("../internal/painted.gd")
const ProjectArt := preload("project_art.gd")
const Setup := preload("../internal/setup.gd")
const Undo := preload("undo.gd")


static func layers_to_paint(node: MapstageNode) -> Array:
	var generator: MapstageGenerator = _generator_of(node)
	var kinds: Dictionary = generator.get_layer_kinds() if generator != null else {}
	return kinds.keys().filter(func(layer: String) -> bool: return kinds[layer] == "tiles")


## The TileMapLayer on which a layer of the map is painted. It is added if it is missing, and gets
## the map's TileSet while it is empty. Null if that cannot be had.
static func layer_to_paint(node: MapstageNode, layer: String) -> TileMapLayer:
	var folder: Node = node.get_node_or_null(Painted.FOLDER)
	var found: TileMapLayer = folder.get_node_or_null(layer) as TileMapLayer if folder else null
	var is_used: bool = found != null and found.get_used_rect().has_area()
	var tile_set: TileSet = found.tile_set if is_used else _tile_set_for(node, layer)
	var fit: Transform2D = _fit(found, node) if is_used else Transform2D.IDENTITY
	var is_ready: bool = found and found.tile_set == tile_set and not Undo.is_closed(found)
	if tile_set == null or (is_ready and found.transform.is_equal_approx(fit)):
		return found
	var step: Undo = Undo.new("Paint on " + layer, node)
	if folder != null:
		step.open(found if found else folder)
	if found != null:
		step.change(found, &"tile_set", tile_set)
		step.change(found, &"transform", fit)
	else:
		found = TileMapLayer.new()
		found.name = layer
		found.tile_set = tile_set
		if folder == null:
			folder = Node2D.new()
			folder.name = str(Painted.FOLDER)
			step.add(node, folder, Undo.owner_for(node))
		step.add(folder, found, Undo.owner_for(node))
	step.commit()
	return found


## Keeps all that the map now has in these cells.
static func lock(map: MapstageMap, cells: Rect2i) -> void:
	var generator: MapstageGenerator = Setup.new(map.get_inputs()).get_generator()
	var is_shown: bool = generator != null and map.has_map() and map.last_error.is_empty()
	var entries: Variant = generator.get_locked(map.get_seed(), cells) if is_shown else null
	if not entries:
		return
	var kept: Array[Dictionary] = _without(map.kept_cells, cells)
	for entry: Dictionary in entries:
		kept.append(entry)
	var step: Undo = Undo.new("Lock cells", map)
	step.change(map, &"kept_cells", kept)
	step.commit()


## Gives locked and painted cells back to the stages.
static func release(map: MapstageMap, cells: Rect2i) -> void:
	var step: Undo = Undo.new("Release cells", map)
	step.change(map, &"kept_cells", _without(map.kept_cells, cells))
	for layer: TileMapLayer in Painted.layers_of(map):
		var used: Array = layer.get_used_cells() if layer.tile_set != null else []
		var released: Array = used.filter(
			func(coords: Vector2i) -> bool: return cells.has_point(Painted.cell_of(layer, coords))
		)
		if released:
			step.open(layer)
		for coords: Vector2i in released:
			var source: int = layer.get_cell_source_id(coords)
			var at: Vector2i = layer.get_cell_atlas_coords(coords)
			step.on_do(layer, &"erase_cell", [coords])
			var alternative: int = layer.get_cell_alternative_tile(coords)
			step.on_undo(layer, &"set_cell", [coords, source, at, alternative])
	step.commit()


## Lays a layer over the map, though it was painted with tiles of another size or shape.
static func _fit(layer: TileMapLayer, node: MapstageNode) -> Transform2D:
	var map: MapstageMap = node as MapstageMap
	if map == null or not map.has_map() or layer.tile_set == null:
		return layer.transform
	return Marks.lattice_of(map) * Painted.lattice_of(layer).affine_inverse()


static func _tile_set_for(node: MapstageNode, layer: String) -> TileSet:
	var own_tiles: TileSet = _generator_of(node).get_tile_set(layer)
	return ProjectArt.lasting(own_tiles)


static func _without(kept: Array[Dictionary], area: Rect2i) -> Array[Dictionary]:
	var rest: Array[Dictionary] = []
	for entry: Dictionary in kept:
		var cells: Array[Rect2i] = []
		for rect: Rect2i in Painted.rects_of(entry):
			cells.append_array(_parts_outside(rect, area))
		if cells:
			rest.append(entry.merged({"cells": cells}, true))
	return rest


static func _parts_outside(rect: Rect2i, area: Rect2i) -> Array:
	var hole: Rect2i = rect.intersection(area)
	if not hole.has_area():
		return [rect]
	var parts: Array[Rect2i] = [
		Rect2i(rect.position, Vector2i(rect.size.x, hole.position.y - rect.position.y)),
		Rect2i(rect.position.x, hole.position.y, hole.position.x - rect.position.x, hole.size.y),
		Rect2i(hole.end.x, hole.position.y, rect.end.x - hole.end.x, hole.size.y),
		Rect2i(rect.position.x, hole.end.y, rect.size.x, rect.end.y - hole.end.y),
	]
	return parts.filter(func(part: Rect2i) -> bool: return part.has_area())


## Without the kept cells, which may be what is wrong.
static func _generator_of(node: MapstageNode) -> MapstageGenerator:
	var inputs: Array = node.get_inputs()
	inputs[Setup.KEPT] = []
	inputs[Setup.PAINTED] = []
	return Setup.new(inputs).get_generator()
