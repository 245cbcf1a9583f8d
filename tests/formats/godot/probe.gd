## Opens each scene that is named on the command line, and saves what Godot sees as SCENE.seen.
extends SceneTree

const SIDES: Array[TileSet.CellNeighbor] = [
	TileSet.CELL_NEIGHBOR_TOP_SIDE,
	TileSet.CELL_NEIGHBOR_RIGHT_SIDE,
	TileSet.CELL_NEIGHBOR_BOTTOM_SIDE,
	TileSet.CELL_NEIGHBOR_LEFT_SIDE,
]


func _initialize() -> void:
	for path: String in OS.get_cmdline_user_args():
		var packed: PackedScene = load(path)
		var scene: Node2D = packed.instantiate()
		# A world of its own, so that no navigation is left over from the scene before.
		var world: SubViewport = SubViewport.new()
		world.add_child(scene)
		root.add_child(world)
		await physics_frame
		var seen: Dictionary = {"seed": scene.get_meta("seed"), "layers": {}}
		var origin: Vector2i = scene.get_meta("origin", Vector2i.ZERO)
		seen["origin"] = [origin.x, origin.y]
		for layer: Node in scene.get_children():
			seen["layers"][layer.get_meta("layer", layer.name)] = _describe(layer)
		if not scene.has_meta("origin"):
			seen["way"] = await _way_between_spawns(scene)
		var file: FileAccess = FileAccess.open(path + ".seen", FileAccess.WRITE)
		file.store_string(JSON.stringify(seen, "", false))
		file.close()
		world.free()
	quit()


func _pair(vector: Vector2) -> Array:
	return [vector.x, vector.y]


func _describe(node: Node) -> Variant:
	if node is TileMapLayer:
		var layer: TileMapLayer = node
		return layer.get_used_cells().map(_describe_cell.bind(layer))
	if node is Marker2D:
		var marker: Marker2D = node
		return [_pair(marker.global_position), marker.get_meta("properties", {})]
	if node is Path2D:
		var curve: Curve2D = (node as Path2D).curve
		return range(curve.point_count).map(curve.get_point_position).map(_pair)
	return node.get_meta("rows", node.get_children().map(_describe))


func _describe_cell(cell: Vector2i, layer: TileMapLayer) -> Dictionary:
	var data: TileData = layer.get_cell_tile_data(cell)
	var source: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cell))
	var atlas: Vector2i = layer.get_cell_atlas_coords(cell)
	var joined: Array[bool] = []
	for side: TileSet.CellNeighbor in SIDES:
		var has_bit: bool = data.terrain_set >= 0 and data.is_valid_terrain_peering_bit(side)
		joined.append(has_bit and data.get_terrain_peering_bit(side) >= 0)
	var named: bool = layer.tile_set.get_custom_data_layers_count() > 0
	var solid: bool = layer.tile_set.get_physics_layers_count() > 0
	return {
		"cell": _pair(cell),
		"pixel": _pair(layer.to_global(layer.map_to_local(cell))),
		"tile": [layer.get_cell_source_id(cell), atlas.x, atlas.y],
		"flips": layer.get_cell_alternative_tile(cell) >> 12,
		"region": _pair(source.get_tile_texture_region(atlas).position),
		"frames": source.get_tile_animation_frames_count(atlas),
		"meaning": data.get_custom_data("meaning") if named else "",
		"solid": solid and data.get_collision_polygons_count(0) > 0,
		"joined": joined,
	}


func _way_between_spawns(scene: Node2D) -> Array:
	var query: NavigationPathQueryParameters2D = NavigationPathQueryParameters2D.new()
	query.map = scene.get_world_2d().navigation_map
	var ends: Array[String] = ["enemy_start", "player_start"]
	for layer: String in ["players", "towns", "keys"]:
		if scene.has_node(layer):
			ends = [layer, layer]
			break
	var first: Node2D = scene.get_node(ends[0]).get_child(0)
	var last: Node2D = scene.get_node(ends[1]).get_child(-1)
	query.start_position = first.global_position
	query.target_position = last.global_position
	query.set("path_search_max_polygons", 0)
	var result: NavigationPathQueryResult2D = NavigationPathQueryResult2D.new()
	# The server builds its map over several frames, and again when the layers' script has run.
	var iteration: int = 0
	var steady_frames: int = 0
	for _frame: int in 2400:
		await physics_frame
		var latest: int = NavigationServer2D.map_get_iteration_id(query.map)
		steady_frames = steady_frames + 1 if latest == iteration else 0
		iteration = latest
		if iteration == 0 or steady_frames < 60:
			continue
		NavigationServer2D.query_path(query, result)
		if result.path.size() > 1 and result.path[-1].distance_to(query.target_position) < 1:
			if result.path[0].distance_to(query.start_position) < 1:
				break
	return Array(result.path).map(_pair)
