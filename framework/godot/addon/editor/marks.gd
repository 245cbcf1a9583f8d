@tool
extends Node2D
## What the preview draws over a map: its points, the road's area, and a line round kept cells.

const Painted := preload("../internal/painted.gd")
const Setup := preload("../internal/setup.gd")
const COLOURS: Dictionary[String, Color] = {
	"enemy_start": Color.TOMATO,
	"player_start": Color.DODGER_BLUE,
	"towers": Color.ORANGE,
}
const CORNERS: Array[Vector2i] = [Vector2i.ZERO, Vector2i.RIGHT, Vector2i.ONE, Vector2i.DOWN]
## The neighbour beyond the edge that starts at each of those.
const SIDES: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]
## More would hide the map, and slow the editor.
const MOST_MARKS: int = 2000

var _map: MapstageMap
var _kept: Array = []
## Pairs of corners, in cells.
var _outline: PackedVector2Array = []


func _init(map: MapstageMap) -> void:
	_map = map
	z_index = 1


## From a cell to its middle in the map's own pixels.
static func lattice_of(map: MapstageMap) -> Transform2D:
	var origin: Vector2 = map.to_local(map.cell_to_position(Vector2i.ZERO))
	var right: Vector2 = map.to_local(map.cell_to_position(Vector2i.RIGHT))
	var down: Vector2 = map.to_local(map.cell_to_position(Vector2i.DOWN))
	return Transform2D(right - origin, down - origin, origin)


func _draw() -> void:
	if not _map.has_map():
		return
	var lattice: Transform2D = lattice_of(_map)
	var kinds: Dictionary = _map.get_layer_kinds()
	for layer: String in kinds:
		if kinds[layer] != "points" or _map.scenes.get(layer) != null:
			continue
		var colour: Color = COLOURS.get(layer, Color(Color.WHITE, 0.6))
		for point: Vector2 in _map.get_points(layer).slice(0, MOST_MARKS):
			draw_circle(to_local(point), lattice.x.x * 0.36, Color(Color.BLACK, 0.6))
			draw_circle(to_local(point), lattice.x.x * 0.3, colour)

	draw_set_transform_matrix(lattice.translated_local(-Vector2.ONE / 2))
	if kinds.get("road_area") == "regions":
		for region: Dictionary in _map.get_layer("road_area"):
			var rect: Rect2i = region["rect"]
			draw_rect(rect, Color.WHITE, false)
	_follow_kept_cells()
	if _outline:
		draw_multiline(_outline, Color.MAGENTA, 0.12)


func _follow_kept_cells() -> void:
	var inputs: Array = _map.get_inputs()
	var kept: Array = [inputs[Setup.KEPT], inputs[Setup.PAINTED], _map.get_bounds()]
	if kept == _kept:
		return
	_kept = kept.duplicate(true)
	var cells: Dictionary[Vector2i, bool] = {}
	for entry: Dictionary in _map.kept_cells:
		for rect: Rect2i in Painted.rects_of(entry):
			var inside: Rect2i = rect.intersection(_map.get_bounds())
			for y: int in range(inside.position.y, inside.end.y):
				for x: int in range(inside.position.x, inside.end.x):
					cells[Vector2i(x, y)] = true
	for tile: Dictionary in inputs[Setup.PAINTED]:
		for cell: Vector2i in tile["cells"]:
			cells[cell] = true
	_outline.clear()
	for cell: Vector2i in cells:
		for side: int in SIDES.size():
			if not cells.has(cell + SIDES[side]):
				_outline.append(cell + CORNERS[side])
				_outline.append(cell + CORNERS[(side + 1) % CORNERS.size()])
