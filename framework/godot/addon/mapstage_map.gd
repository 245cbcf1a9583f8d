@tool
@icon("icon.svg")
class_name MapstageMap
extends MapstageNode
## Generates a tile map from a Mapstage config.
##
## Each tile layer of the map fills the child [TileMapLayer] of that name, which is added if it is
## missing. Cells are [Vector2i], and positions are global.

## A new map is complete: its layers are filled and its scenes are placed.
signal generated

const Job := preload("internal/job.gd")
const View := preload("internal/view.gd")
const Preview := preload("editor/preview.gd")

## The node whose children EnemyStart, PlayerStart, TopLeft and BottomRight set the key points.
## Without one, a child called "points" serves.
@export var points: Node
## Whether the node makes a map when it is ready, unless it was asked for one by then.
@export var generate_on_ready: bool = true
@warning_ignore("unused_private_class_variable")
@export_tool_button("Add points to drag") var _add_points: Callable = _add_points_node

## The centre of the cell where enemies enter.
var enemy_start_pos: Vector2:
	get:
		return _first_point("enemy_start")
## The centre of the cell where the player starts.
var player_start_pos: Vector2:
	get:
		return _first_point("player_start")

var _view: View = View.new(self)
var _preview: Preview
var _data: MapstageData = MapstageData.new()
## The next map is made here, so that a failure leaves the present one alone.
var _spare: MapstageData = MapstageData.new()
var _job: Job
## Counts requests, so that a threaded one notices that a later one has replaced it.
var _request: int = 0
## How many towers block their cells, or -1 for all.
var _standing_towers: int = -1


# A script that extends this one would hide a _ready(), but notifications reach both.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_stop()
	elif what == NOTIFICATION_READY and Engine.is_editor_hint():
		_preview = Preview.new(self)
		_view = View.new(_preview)
		add_child(_preview, false, INTERNAL_MODE_FRONT)
	elif what == NOTIFICATION_READY and generate_on_ready and _request == 0:
		generate()


## Makes a map and fills the layers. On failure, [member last_error] says why.
func generate() -> Error:
	_stop()
	if not _accept(_current_setup().run(_spare, _seed_text())):
		return FAILED
	_view.finish()
	generated.emit()
	return OK


## Makes a map on another thread, and fills the layers over several frames. Await it, or wait for
## [signal generated]. It returns [constant ERR_SKIP] if a later request replaced it.
func generate_async() -> Error:
	_stop()
	var request: int = _request
	var tree: SceneTree = Engine.get_main_loop()
	_job = Job.new(_current_setup(), _spare, _seed_text())
	while true:
		await tree.process_frame
		if request != _request:
			return ERR_SKIP
		if _job == null:
			if _view.advance(roundi(frame_budget * 1000)):
				break
		elif _job.poll():
			var error: String = _job.error
			_job = null
			if not _accept(error):
				return FAILED
	generated.emit()
	return OK


func has_map() -> bool:
	return _view.has_map()


## The seed of the present map, which makes it again.
func get_seed() -> String:
	return _checked(_data.get_seed())


## The digest of the map that [code]mapstage generate --format hash[/code] prints.
func get_hash() -> String:
	return _checked(_data.get_hash())


## The cells that the layers cover, border included.
func get_bounds() -> Rect2i:
	return _checked(_data.get_bounds())


## The kind of each layer, such as "tiles" or "points", by its name.
func get_layer_kinds() -> Dictionary:
	return _checked(_data.get_layer_kinds(), {})


## A copy of a layer, by its kind:[br]
## tiles: a Dictionary from each meaning to its cells;[br]
## mask: the cells that are set;[br]
## field: a PackedInt32Array that covers [method get_bounds] row by row;[br]
## points and regions: a Dictionary for each, with its properties and "cell" or "rect";[br]
## paths: the cells of each;[br]
## records: a Dictionary for each row.
func get_layer(layer: String) -> Variant:
	return _checked(_data.get_layer(layer))


## One cell of a layer: the meaning of a tile ("" for none), a mask's bool or a field's int.
func get_cell(layer: String, cell: Vector2i) -> Variant:
	return _checked(_data.get_cell(layer, cell))


## The node that shows a tile layer, or one of its further planes such as "ground_under", or null.
func get_tile_layer(layer: String) -> TileMapLayer:
	return _view.stack.layers.get(layer)


## A metric such as "route_length". It is NAN if the map has no such value.
func get_metric(metric: String) -> float:
	var value: float = _data.get_metric(metric)
	return NAN if _complain() else value


## The position of each point of a layer. That of a large thing is the middle of its footprint.
func get_points(layer: String) -> Array[Vector2]:
	return _places(_point_cells(layer))


## The cells of the large thing that covers a cell, or else that cell alone.
func get_footprint(cell: Vector2i) -> Rect2i:
	return _checked(_data.get_footprint(cell))


## The nodes that [member scenes] placed for a layer, less those that were freed.
func get_instances(layer: String) -> Array[Node]:
	return _view.get_instances(layer)


## The positions of [param count] towers. The ground opens under the map's other towers, unless
## [member scenes] shows them. There are at most as many as the config's [code]towers.count[/code].
func get_tower_points(count: int = 8) -> Array[Vector2]:
	var cells: Array[Vector2i] = _point_cells("towers")
	if count > cells.size() and not cells.is_empty():
		push_warning("Mapstage: the map has only %d towers: raise towers.count" % cells.size())
	var wanted: int = clampi(count, 0, cells.size())
	# Towers of several cells have tiles, which show them all.
	if scenes.get("towers") == null and not _has_large_towers(cells):
		var standing: int = cells.size() if _standing_towers < 0 else _standing_towers
		for index: int in range(mini(wanted, standing), maxi(wanted, standing)):
			set_blocked(cells[index], index < wanted)
		_standing_towers = wanted
	return _places(cells.slice(0, wanted))


## Distinct places on the road. Each call gives a new set, and a seed always the same sequence.
func get_patrol_points(count: int = 5) -> Array[Vector2]:
	var cells: Array = _checked(_data.draw_patrol(count), [])
	return _positions(cells)


## A Dictionary for each enemy that the [code]waves[/code] stage planned: "wave" (from 1), "kind",
## "speed" and "patrol", which is an Array[Vector2] of positions.
func get_waves() -> Array[Dictionary]:
	var rows: Array = _checked(_data.get_layer("waves"), [])
	var enemies: Array[Dictionary] = []
	for enemy: Dictionary in rows:
		var stops: Array[Vector2i] = []
		for stop: PackedInt32Array in enemy.get("patrol", []):
			stops.append(Vector2i(stop[0], stop[1]))
		enemy["patrol"] = _positions(stops)
		enemies.append(enemy)
	return enemies


## Closes or opens the ground of a cell, as when a tower is built or destroyed. Tiles and
## navigation follow, and opening a cell removes a solid tile or a whole large thing on it.
func set_blocked(cell: Vector2i, blocked: bool) -> void:
	_view.set_blocked(_data, cell, blocked)
	_complain()


func is_blocked(cell: Vector2i) -> bool:
	return _checked(_data.is_blocked(cell), true)


## The position of a cell's centre.
func cell_to_position(cell: Vector2i) -> Vector2:
	return to_global(_data.to_pixels(Vector2(cell) + Vector2(0.5, 0.5)))


func position_to_cell(point: Vector2) -> Vector2i:
	return _data.cell_at(to_local(point))


## A cell's coordinates in the TileMapLayers. They differ from the cell only under an isometric
## TileSet whose layout is not Diamond Down.
func cell_to_coords(cell: Vector2i) -> Vector2i:
	return _data.get_coordinates(cell)


func get_source_files() -> Array:
	return super() if _job == null else []


func _key_points() -> Dictionary:
	var markers: Node = points if is_instance_valid(points) else get_node_or_null(^"points")
	return Setup.places_in(markers, self)


func _seed_text() -> String:
	var text: String = super()
	return _preview.steady_seed() if text.is_empty() and _preview != null else text


func _stop() -> void:
	_request += 1
	if _job != null:
		_job.cancel()
		_job = null
		_spare = MapstageData.new()


## Makes the map in [member _spare] the present one, unless there was an error.
func _accept(error: String) -> bool:
	var problem: String = error if error else View.check_scenes(_spare, scenes)
	if problem:
		# An earlier map may have been stopped half-way.
		_view.finish()
	if not _report(problem):
		return false
	var previous: MapstageData = _data
	_data = _spare
	_spare = previous
	_standing_towers = -1
	_view.begin(_data, scenes, merge_navigation, sort_tiles)
	return true


## Reports the error of the last call to the map's data, and says whether there was one.
func _complain() -> bool:
	var error: String = _data.take_error()
	if error:
		push_error("Mapstage: " + error)
	return not error.is_empty()


func _checked(value: Variant, fallback: Variant = null) -> Variant:
	_complain()
	return fallback if value == null else value


func _point_cells(layer: String) -> Array[Vector2i]:
	var cells: Array[Vector2i] = []
	var kind: String = get_layer_kinds().get(layer, "points")
	if kind != "points":
		push_error("Mapstage: the layer %s holds %s, not points: use get_layer()" % [layer, kind])
	elif has_map():
		for point: Dictionary in _checked(_data.get_layer(layer), []):
			cells.append(point["cell"])
	return cells


func _positions(cells: Array) -> Array[Vector2]:
	var positions: Array[Vector2] = []
	positions.assign(cells.map(cell_to_position))
	return positions


func _places(point_cells: Array[Vector2i]) -> Array[Vector2]:
	var positions: Array[Vector2] = []
	for cell: Vector2i in point_cells:
		positions.append(to_global(_view.place_of(cell)))
	return positions


func _has_large_towers(cells: Array[Vector2i]) -> bool:
	return cells.any(func(cell: Vector2i) -> bool: return get_footprint(cell).get_area() > 1)


func _first_point(layer: String) -> Vector2:
	# The editor reads every property, whether or not the map has such a layer.
	if Engine.is_editor_hint() and not (has_map() and get_layer_kinds().has(layer)):
		return Vector2.ZERO
	var positions: Array[Vector2] = get_points(layer)
	return positions[0] if positions else Vector2.ZERO


func _add_points_node() -> void:
	_preview.add_points()
