@tool
extends RefCounted
## Says where the points, regions and paths of a map are, in global positions.

var _map: Node2D
var _data: MapstageData


func _init(map: Node2D, data: MapstageData) -> void:
	_map = map
	_data = data


## Where a point is shown on the map's node: in the middle of its cell, or of the large thing whose
## corner it is.
static func place_of(data: MapstageData, cell: Vector2i) -> Vector2:
	var cells: Rect2i = data.get_footprint(cell)
	if cells.position != cell:
		cells = Rect2i(cell, Vector2i.ONE)
	return data.to_pixels(Rect2(cells).get_center())


func of_cell(cell: Vector2i) -> Vector2:
	return _map.to_global(_data.to_pixels(Vector2(cell) + Vector2(0.5, 0.5)))


func of_cells(cells: Array) -> Array[Vector2]:
	return Array(cells.map(of_cell), TYPE_VECTOR2, &"", null)


func of_points(points: Array) -> Array[Vector2]:
	return Array(points.map(_of_item), TYPE_VECTOR2, &"", null)


## Gives each point or region its "position".
func added_to(items: Array) -> Array[Dictionary]:
	for item: Dictionary in items:
		item["position"] = _of_item(item)
	return Array(items, TYPE_DICTIONARY, &"", null)


func of_paths(paths: Array) -> Array[PackedVector2Array]:
	var lines: Array[PackedVector2Array] = []
	for path: Array in paths:
		lines.append(PackedVector2Array(of_cells(path)))
	return lines


## Turns the "patrol" of each row of the layer "waves" into positions.
func in_waves(rows: Array) -> Array[Dictionary]:
	for enemy: Dictionary in rows:
		var stops: Array[Vector2i] = []
		for stop: PackedInt32Array in enemy.get("patrol", []):
			stops.append(Vector2i(stop[0], stop[1]))
		enemy["patrol"] = of_cells(stops)
	return Array(rows, TYPE_DICTIONARY, &"", null)


func _of_item(item: Dictionary) -> Vector2:
	if item.get("cell") is Vector2i:
		var cell: Vector2i = item["cell"]
		return _map.to_global(place_of(_data, cell))
	var cells: Rect2i = item["rect"]
	return _map.to_global(_data.to_pixels(Rect2(cells).get_center()))
