@tool
@icon("icon.svg")
class_name MapstageMap
extends MapstageNode
## Generates a tile map from a Mapstage config.
##
## Each tile layer of the map fills the child [TileMapLayer] of that name, which is added if it is
## missing. Cells are [Vector2i], and positions are global.

# Without the library, Godot stops at this error, and so does not list every one that follows.
class _NeedsLibrary extends MapstageLibraryForThisPlatform:
	pass

const Places := preload("internal/places.gd")
const View := preload("internal/view.gd")
const Preview := preload("editor/preview.gd")
const OPENED_TOWERS: String = "opened_towers"

## The node whose children EnemyStart, PlayerStart, TopLeft and BottomRight set the key points.
## Without one, a child called "points" serves.
@export var points: Node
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
var _data: MapstageData = MapstageData.new()
## The next map is made here, so that a failure leaves the present one alone.
var _spare: MapstageData = MapstageData.new()
var _places: Places = Places.new(self, _data)
## The cells that [method get_tower_points] has opened. They are text, since they are saved.
var _opened_towers: Dictionary[String, bool] = {}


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


## The digest of the map that [code]mapstage generate --format hash[/code] prints. Changes do not
## count.
func get_hash() -> String:
	return _checked(_data.get_hash())


## A copy of a layer, by its kind:[br]
## tiles: a Dictionary from each meaning to its cells;[br]
## mask: the cells that are set;[br]
## field: a PackedInt32Array that covers [method get_bounds] row by row;[br]
## points and regions: a Dictionary for each, with its properties and "cell" or "rect";[br]
## paths: the cells of each;[br]
## records: a Dictionary for each row.
func get_layer(layer: String) -> Variant:
	_view.report_freed()
	return _checked(_data.get_layer(layer))


## The cells on which a selection holds, such as [code]"floor and near(wall, 1)"[/code].
func get_cells(selection: String) -> Array[Vector2i]:
	_view.report_freed()
	return _cells(_data.select(selection))


## The node that shows a tile layer, or one of its further planes such as "ground_under", or null.
func get_tile_layer(layer: String) -> TileMapLayer:
	return _view.stack.layers.get(layer)


## A metric such as "route_length". It is NAN if the map has no such value.
func get_metric(metric: String) -> float:
	var value: float = _data.get_metric(metric)
	return NAN if _complain() else value


## The position of each point of a layer. That of a large thing is the middle of its footprint.
func get_points(layer: String) -> Array[Vector2]:
	return _places.of_points(_items(layer, ["points"]))


## A Dictionary for each point or region of a layer: its properties, its "position", and its "cell"
## or "rect".
func get_places(layer: String) -> Array[Dictionary]:
	_view.report_freed()
	return _places.added_to(_items(layer, ["points", "regions"]))


## [method get_places] for the rooms, with their "id", "role" and "depth". Like the next three, it
## is empty if the map has no such layer.
func get_rooms() -> Array[Dictionary]:
	return _places_if_any("rooms")


## Each cell of each doorway, with the ids of the rooms "from" and "to".
func get_doors() -> Array[Dictionary]:
	return _places_if_any("doors")


## Each key, whose "key" and "order" are those of its locks.
func get_keys() -> Array[Dictionary]:
	return _places_if_any("keys")


## Each cell of each locked door.
func get_locks() -> Array[Dictionary]:
	return _places_if_any("locks")


## The room, or other region, that holds a cell. It is empty if none does.
func get_room(cell: Vector2i, layer: String = "rooms") -> Dictionary:
	var room: Dictionary = _checked(_data.get_region(layer, cell), {})
	return _places.added_to([room])[0] if room else {}


## The positions along each route, or each path of another layer.
func get_routes(layer: String = "route") -> Array[PackedVector2Array]:
	return _places.of_paths(_items(layer, ["paths"]))


## The nodes that [member scenes] placed for a layer, less those that were freed.
func get_instances(layer: String) -> Array[Node]:
	return _view.get_instances(layer)


## The positions of [param count] towers. The ground opens under the map's other towers, unless
## [member scenes] shows them. There are at most as many as the config's [code]towers.count[/code].
func get_tower_points(count: int = 8) -> Array[Vector2]:
	var towers: Array = _items("towers", ["points"])
	if count > towers.size() and not towers.is_empty():
		push_warning("Mapstage: the map has only %d towers: raise towers.count" % towers.size())
	var wanted: int = clampi(count, 0, towers.size())
	# Towers of several cells have tiles, which show them all.
	if scenes.get("towers") == null and not towers.any(_is_large):
		for index: int in towers.size():
			var cell: Vector2i = towers[index]["cell"]
			_stand_tower(cell, index < wanted)
	return _places.of_points(towers.slice(0, wanted))


## Distinct places on the road. Each call gives a new set, and a seed always the same sequence.
func get_patrol_points(count: int = 5) -> Array[Vector2]:
	var cells: Array = _checked(_data.draw_patrol(count), [])
	return _places.of_cells(cells)


## A Dictionary for each enemy that the [code]waves[/code] stage planned: "wave" (from 1), "kind",
## "speed" and "patrol", which is an Array[Vector2] of positions.
func get_waves() -> Array[Dictionary]:
	return _places.in_waves(_items("waves", ["records"]))


## The cells of a shortest path, with both ends; empty if there is none. The unit is a square of
## [param size] cells round each. With [param by_cost], it is the cheapest by the layer "cost".
func find_path(
	from: Vector2i, to: Vector2i, size: int = 1, by_cost: bool = false
) -> Array[Vector2i]:
	var cells: Variant = _data.find_path(from, to, size, by_cost)
	return cells if cells else _cells(cells)


## Whether something of this size can be built with its top left corner on a cell: the ground is
## walkable, and there would still be a way between the ends of each route.
func can_block(cell: Vector2i, size: Vector2i = Vector2i.ONE) -> bool:
	return _checked(_data.can_block(Rect2i(cell, size)))


## Gives [method can_block] other routes to protect on this map, as in [code][[from, to]][/code].
func protect_routes(routes: Array) -> Error:
	_data.keep_joined(routes)
	return FAILED if _complain() else OK


## Gives a cell of a tile layer a meaning, or with "" erases it. The tiles round it, collision and
## navigation follow. A large thing has its top left corner there, and always goes whole.
func set_cell(layer: String, cell: Vector2i, meaning: String, variant: int = 0) -> Error:
	return _follow(_data.set_cell(_view.stack.nodes, layer, cell, meaning, variant))


## Closes or opens the ground of a cell, as when a tower is built or destroyed. Tiles and
## navigation follow. Opening removes a thing that blocks, and turns a wall into floor.
func set_blocked(cell: Vector2i, blocked: bool) -> void:
	_follow(_data.set_blocked(_view.stack.nodes, cell, blocked))


## Removes a layer's points on a cell, with their scenes and their tile. Their ground opens.
func remove_point(layer: String, cell: Vector2i) -> Error:
	return _follow(_data.remove_point(_view.stack.nodes, layer, cell))


## All that differs from the generated map, the placed scenes that were freed included. JSON and
## [method @GlobalScope.var_to_bytes] can store it.
func get_changes() -> Dictionary:
	_view.report_freed()
	var changes: Dictionary = _checked(_data.get_changes(), {})
	if not _opened_towers.is_empty():
		changes[OPENED_TOWERS] = Array(_opened_towers.keys())
	return changes


## Makes the map what it was at [method get_changes], and undoes any other change. Changes that are
## damaged, or were saved for another map, give FAILED and [member last_error], and change nothing.
func apply_changes(changes: Variant) -> Error:
	_view.report_freed()
	var report: Variant = _data.apply_changes(_view.stack.nodes, changes)
	# This comes first, since whoever hears of the change may ask for the towers.
	if report != null:
		var saved: Dictionary = changes
		_opened_towers.clear()
		for cell: Variant in saved[OPENED_TOWERS] if saved.get(OPENED_TOWERS) is Array else []:
			_opened_towers[str(cell)] = true
	return _follow(report)


## The position of a cell's centre.
func cell_to_position(cell: Vector2i) -> Vector2:
	return _places.of_cell(cell)


func position_to_cell(point: Vector2) -> Vector2i:
	return _data.cell_at(to_local(point))


## A cell's coordinates in the TileMapLayers. They differ from the cell only under an isometric
## TileSet whose layout is not Diamond Down.
func cell_to_coords(cell: Vector2i) -> Vector2i:
	return _data.get_coordinates(cell)


func _get_source() -> RefCounted:
	return _data


func _new_preview() -> Node2D:
	var host: Preview = Preview.new(self)
	_view = View.new(host)
	return host


func _follow_sorting() -> void:
	if _view.stack.note_sorting(y_sort_enabled):
		_view.sort()


func _key_points() -> Dictionary:
	var markers: Node = points if is_instance_valid(points) else get_node_or_null(^"points")
	return Setup.places_in(markers, self)


func _stop() -> void:
	# Data that was cancelled refuses any later map.
	if _job != null:
		_spare = MapstageData.new()
	super()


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
	_places = Places.new(self, _data)
	_spare = previous
	_opened_towers.clear()
	_view.begin(_data, scenes, merge_navigation, sort_tiles)
	return true


func _cells(value: Variant) -> Array[Vector2i]:
	if _complain():
		return []
	return value


## Finishes a change of the map's data.
func _follow(report: Variant) -> Error:
	if _complain():
		return FAILED
	var what: Dictionary = report
	var cells: Rect2i = _view.follow(what)
	if cells.has_area():
		changed.emit(cells)
	return OK


## The items of a layer, which must be of one of these kinds.
func _items(layer: String, kinds: Array[String]) -> Array:
	var kind: String = get_layer_kinds().get(layer, kinds[0])
	if kind not in kinds:
		var wrong: Array = [layer, kind, " or ".join(kinds)]
		_complain_of("the layer %s holds %s, not %s: use get_layer()" % wrong)
	return _checked(_data.get_layer(layer), []) if has_map() and kind in kinds else []


func _places_if_any(layer: String) -> Array[Dictionary]:
	if not get_layer_kinds().has(layer):
		return []
	return get_places(layer)


## It leaves the ground alone unless the tower comes or goes, as the game may have built there.
func _stand_tower(cell: Vector2i, stands: bool) -> void:
	if stands != _opened_towers.has(str(cell)):
		return
	if stands:
		_opened_towers.erase(str(cell))
	else:
		_opened_towers[str(cell)] = true
	set_blocked(cell, stands)


func _is_large(point: Dictionary) -> bool:
	var cell: Vector2i = point["cell"]
	return get_footprint(cell).get_area() > 1


func _first_point(layer: String) -> Vector2:
	# The editor reads every property, whether or not the map has such a layer.
	if Engine.is_editor_hint() and not (has_map() and get_layer_kinds().has(layer)):
		return Vector2.ZERO
	var positions: Array[Vector2] = get_points(layer)
	return positions[0] if positions else Vector2.ZERO


func _add_points_node() -> void:
	(_preview as Preview).add_points()
