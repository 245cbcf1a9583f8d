@tool
extends "../editor_suite.gd"
## It leaves baked.tscn and what to expect of it, for suites/baked.gd in a project with no add-on.

const SCENE = "res://baked.tscn"

var tiles = {}


func test_baking_leaves_ordinary_nodes():
	await open(SCENE)
	var own = TileMapLayer.new()
	own.name = "Road"
	own.modulate = Color.GRAY
	map.add_child(own)
	own.owner = map
	map.scenes["towers"] = load("res://guard.tscn")
	await enter("settings/towers/count", Vector2i(5, 5))
	for layer in ["grass", "road", "items"]:
		tiles[layer] = tiles_of(map.get_tile_layer(layer))
	var tower = map.get_layer("towers")[0].cell
	var blocked = []
	for cell in tiles.grass:
		if map.is_blocked(cell):
			blocked.append(cell)
	write("res://baked.txt", var_to_str({blocked = blocked, tower = tower}))

	control("Bake").pressed.emit()
	await shown()
	same(map.get_script(), null)
	same(map.get_child_count(true), map.get_child_count())
	same(tiles_of(map.get_node("grass")), tiles.grass)
	same([tiles_of(own), own.modulate], [tiles.road, Color.GRAY])
	check(map.get_node("grass").get_index() < own.get_index())
	check(own.get_index() < map.get_node("items").get_index())
	same(map.get_node("towers").get_child_count(), 5)


func test_it_can_be_undone_and_done_again():
	await undo()
	check(map is MapstageMap)
	same(map.get_children(), [map.get_node("Road")])
	check(map.get_node("Road").tile_set == null)
	same(tiles_of(map.get_node("Road")), {})
	same(tiles_of(map.get_tile_layer("items")), tiles.items)
	await undo()
	same(map.get_points("towers").size(), 8)
	await redo()
	await redo()
	EditorInterface.save_scene_as(SCENE, false)
	var text = FileAccess.get_file_as_string(SCENE)
	same(text.count("instance=ExtResource"), 5)
	for word in ["addons/", "user://", "script"]:
		check(word not in text, word)


func test_isometric_layers_stay_sorted_and_can_navigate_by_themselves():
	await open("res://diamonds.tscn")
	map.overrides = {tileset = "isometric"}
	map.merge_navigation = false
	await shown()
	var start = map.player_start_pos
	control("Bake").pressed.emit()
	await shown()
	check(map.y_sort_enabled and map.get_node("tree").y_sort_enabled)
	var grass = map.get_node("grass")
	check(grass.z_index < 0 and grass.navigation_enabled and grass.collision_enabled)
	check(not map.has_node("navigation"))
	same(map.get_node("player_start/player_start_1").position, start)
	await undo()
	check(not map.y_sort_enabled)


func test_connections_go_with_the_script_and_come_back_with_it():
	await open("res://wired.tscn")
	var timer = Timer.new()
	map.add_child(timer, true)
	timer.owner = map
	map.generated.connect(timer.stop, CONNECT_PERSIST)
	map.failed.connect(timer.stop.unbind(1), CONNECT_PERSIST)
	timer.timeout.connect(map.generate, CONNECT_PERSIST)
	timer.timeout.connect(map.hide, CONNECT_PERSIST)
	var saved_connections = func():
		var scene = PackedScene.new()
		scene.pack(map)
		return scene.get_state().get_connection_count()
	control("Bake").pressed.emit()
	await shown()
	same(saved_connections.call(), 1)
	await undo()
	same(saved_connections.call(), 4)


func test_an_inherited_map_is_not_baked():
	var base = '[ext_resource type="PackedScene" path="res://wired.tscn" id="1"]'
	var text = '[gd_scene format=3]\n%s\n[node name="Heir" instance=ExtResource("1")]\n' % base
	await open_file(write("res://heir.tscn", text))
	control("Bake").pressed.emit()
	await shown()
	check(map is MapstageMap)
