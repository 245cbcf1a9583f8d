extends Node2D
## Prints lines that begin with "result", which must be the same on every platform. The last is
## "result finished".

const CONFIGS = [
	"arena", "battle_tank", "caves", "classic", "crypt", "dungeon", "island", "overworld",
	"skirmish", "tower_defence", "wfc_town"
]
const SEEDS = ["7", "18446744073709551615", "橡树"]
const FAR = Vector2i(999_999_937, -999_999_001)


func _ready():
	print("platform ", OS.get_name(), " nothreads" if OS.has_feature("nothreads") else " threads")
	built_in_configs()
	await own_stages_and_drawings()
	await world()
	print("result finished")
	get_tree().quit()


func report(what, value):
	print("result %s: %s" % [what, value])


func add(node, properties):
	node.generate_on_ready = false
	node.seed = 7
	node.register_stage("ponds", load("res://ponds.gd"))
	node.register_stage("speckles", load("res://speckles.gd"))
	for key in properties:
		node.set(key, properties[key])
	add_child(node)
	return node


## A digest of the tiles that the engine holds, under a node.
func painted(node):
	var layers = []
	for layer in node.find_children("*", "TileMapLayer", true, false):
		for cell in layer.get_used_cells():
			layers.append(str(layer.name, cell, layer.get_cell_atlas_coords(cell)))
	layers.sort()
	return "%d tiles %s" % [layers.size(), "".join(layers).md5_text()]


func built_in_configs():
	for config in CONFIGS:
		var map = add(MapstageMap.new(), {config = config})
		for each in SEEDS:
			map.seed = each
			map.generate()
			report("hash %s %s" % [config, each], map.get_hash())
		map.free()


func own_stages_and_drawings():
	for config in ["ponds", "yard", "town"]:
		var map = add(MapstageMap.new(), {config = "res://maps/%s.yaml" % config})
		report(config, [map.generate(), map.get_hash(), painted(map)])
		map.free()
		map = add(MapstageMap.new(), {config = "res://maps/%s.yaml" % config})
		report(config + " async", [await map.generate_async(), map.get_hash(), painted(map)])
		map.free()
	# Each of these is an exception inside the library, and the first crosses a script's frames.
	for overrides in [{"ponds.fault": "undeclared"}, {"ponds.count": 99}, {"nothing.count": 1}]:
		var map = add(MapstageMap.new(), {config = "res://maps/ponds.yaml", overrides = overrides})
		report("refused %s" % overrides.keys()[0], [map.generate(), map.last_error])
		map.free()


func world():
	var target = Node2D.new()
	add_child(target)
	var targets: Array[Node2D] = [target]
	var properties = {config = "res://maps/speckled.yaml", targets = targets, load_screen = false}
	var node = add(MapstageWorld.new(), properties)
	report("world", [await node.generate_async(), node.get_start()])
	for cell in [node.get_start(), FAR]:
		node.teleport(cell, false)
		await get_tree().process_frame
		while node.is_loading() or not node.is_loaded(cell):
			await get_tree().process_frame
		report("world at %s" % cell, surroundings(node, cell))
	node.free()


## A digest of the meanings and the loaded tiles round a cell.
func surroundings(node, middle):
	var seen = []
	var tiles = 0
	for y in range(-20, 20):
		for x in range(-20, 20):
			var cell = middle + Vector2i(x, y)
			var layer = node.get_tile_layer("ground", cell)
			var tile = layer.get_cell_atlas_coords(node.cell_to_coords(cell)) if layer else null
			tiles += int(tile != null and tile.x >= 0)
			seen.append([node.get_cell("ground", cell), node.get_cell("speckles", cell), tile])
	return "%d tiles %s" % [tiles, str(seen).md5_text()]
