extends SceneTree
## Times MapstageMap with the Battle Tank TileSet.
##   floor     Godot only taking in the baseline's finished layers, outside the scene tree
##   tuned     the baseline's whole work
##   new       generate() into layers that never held a cell, like floor
##   again     generate() over the previous map
## Then generate_async() inside the tree, with navigation, until a path can be asked for.

const Clock = preload("godot_clock.gd")
const Recipe = preload("baseline/recipe.gd")
const TankTileset = preload("baseline/tank_tileset.gd")

var tiles = TankTileset.build()
var clock


func _init():
	await process_frame
	await compare(Vector2i(45, 22), 501, 1.6)
	await compare(Vector2i(256, 256), 21, 0)
	await compare(Vector2i(1024, 1024), 5, 1.2)
	for art in ["its own TileSet", "the built-in art"]:
		var map = new_map(Vector2i(256, 256))
		if art == "the built-in art":
			map.tile_set = null
			map.tileset_description = ""
		root.add_child(map)
		await time_frames(map, "256x256 with %s, first map" % art)
		await time_frames(map, "256x256 with %s, next map" % art)
		map.free()
		await create_timer(0.5).timeout
	quit()


## The counts grow as the baseline's do.
func new_map(size):
	var area = size.x * size.y / 990.0
	var map = MapstageMap.new()
	map.generate_on_ready = false
	map.tile_set = tiles
	map.tileset_description = "builtin://tilesets/battle_tank.yaml"
	map.overrides = {
		"parameters.size": size,
		"road.waypoints": roundi(5 * sqrt(area)),
		"stones.clusters": roundi(8 * area),
		"trees.clusters": roundi(5 * area),
		"patrol.points": roundi(5 * sqrt(area)),
		"towers.count": roundi(8 * sqrt(area)),
	}
	return map


func timed(work):
	var start = clock.call()
	work.call()
	return clock.call() - start


func empty_layers(map):
	for layer in map.get_children():
		var empty = TileMapLayer.new()
		empty.name = layer.name
		empty.tile_set = tiles
		empty.navigation_enabled = layer.navigation_enabled
		layer.free()
		map.add_child(empty)


func compare(size, maps, target):
	var times = {"floor": [], "tuned": [], "new": [], "again": []}
	var map = new_map(size)
	# Other programs interrupt every long call, while a short one is too short for the CPU clock.
	clock = Time.get_ticks_usec if size.x < 100 else Clock.cpu_usec
	var first = timed(map.generate)
	empty_layers(map)
	for number in maps:
		seed(number)
		var recipe = Recipe.new(tiles, size, true)
		times.tuned.append(timed(recipe.generate))
		times.floor.append(0)
		for layer in recipe.layers.values():
			var data = layer.tile_map_data
			var empty = TileMapLayer.new()
			empty.tile_set = tiles
			times.floor[-1] += timed(empty.set_tile_map_data_from_array.bind(data))
			empty.free()

		# As for the floor, the baseline's layers still hold their memory.
		map.seed = number
		times.new.append(timed(map.generate))
		map.seed = number + maps
		times.again.append(timed(map.generate))
		assert(map.last_error.is_empty())
		recipe.free()
		empty_layers(map)
	map.free()

	var line = "%dx%d, median us:" % [size.x, size.y]
	for key in times:
		times[key].sort()
		times[key] = float(times[key][maps >> 1])
		line += " %s %d," % [key, times[key]]
	print(line, " first call with its config %d" % first)
	for key in ["new", "again"]:
		var ratios = [key, times[key] / times.floor, goal(target), times.tuned / times[key]]
		print("  %s: %.2f times the floor%s, %.1f times as fast as tuned" % ratios)
	await process_frame


func goal(target):
	return " (target: at most %s)" % target if target else ""


func time_frames(map, title):
	var world = map.get_world_2d().navigation_map
	var start = Time.get_ticks_usec()
	var marks = {"ready": 0, "navigation": 0}
	var note = func(key): marks[key] = Time.get_ticks_usec() - start
	var changed = func(_map): note.call("navigation")
	map.generated.connect(note.bind("ready"), CONNECT_ONE_SHOT)
	NavigationServer2D.map_changed.connect(changed)
	var last_own = Clock.unhindered_usec()
	map.generate_async()
	var worst = 0
	var worst_own = 0
	var last = start
	# Navigation goes on working after the signal, and its frames count too.
	while marks.ready == 0 or last - start < marks.ready + 1_500_000:
		await process_frame
		worst = max(worst, Time.get_ticks_usec() - last)
		last = Time.get_ticks_usec()
		var own = Clock.unhindered_usec()
		worst_own = max(worst_own, own - last_own)
		last_own = own
	NavigationServer2D.map_changed.disconnect(changed)
	var goal_point = map.player_start_pos
	assert(NavigationServer2D.map_get_closest_point(world, goal_point).distance_to(goal_point) < 1)
	print("%s: worst frame %.1f ms" % [title, worst / 1000.0], goal(16))
	print("  without waits for a free core: %.1f ms" % (worst_own / 1000.0))
	print("  ready at %d ms, navigation at %d ms" % [marks.ready / 1e3, marks.navigation / 1e3])
