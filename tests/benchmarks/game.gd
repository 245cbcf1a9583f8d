extends SceneTree
## Times what a game calls on a map of 1024 × 1024 cells, from GDScript and in µs.
##
## A player asks can_block, builds where that allows it, sells, and digs through walls, all mixed.
## The node is outside the scene tree, which leaves out the engine's own update. The same turns are
## played three times and each call's quickest time counts, so a worst case is not the scheduler's.
## "first" is the first can_block on a map, which makes an index, and the first set_cell with a
## meaning that is new to its layer.
##
## Then find_path and AStarGrid2D, without diagonals, answer the same queries.

const Plain = preload("../godot/project/plain_tiles.gd")
const SIDE = 1024
const TURNS = 20000
const ROUNDS = 3
const QUERIES = 100
const BEACH = """stages: [
	{use: parameters, size: [1024, 1024]},
	{id: height, use: noise, scale: 20},
	{use: biomes, biomes: [
		{tile: water, max: {height: 380}}, {tile: sand, max: {height: 450}}, {tile: grass}]},
	{use: connect},
	{use: free_cells},
	{use: scatter, tile: stone, count: 100}]
"""


func _init():
	await process_frame
	var large = {"parameters.size": [SIDE, SIDE]}
	var battle = large.merged({"stones.clusters": 8473, "trees.clusters": 5296})
	var houses = "{extends: battle_tank, meanings: {house: {size: [3, 3]}}, stages: [%s]}"
	houses %= "{id: houses, use: scatter, tile: house, count: 2000, before: trees}"
	var maps = {
		"battle map": new_map("battle_tank", battle),
		"with 3x3 houses": new_map(saved("houses.yaml", houses), battle),
		"caves": new_map("caves", large),
		"isometric": new_map("battle_tank", battle.merged({tileset = "isometric"})),
		"corner terrains": new_map(saved("beach.yaml", BEACH.replace("\t", "  ")), {}),
		"one corridor": new_map(drawn("corridor", is_in_corridor), {}),
		"maze": new_map(drawn("maze", is_in_maze), {}),
	}
	maps["corner terrains"].tile_set = corner_terrains()
	print("%18s%12s%9s%9s%9s%9s" % ["", "", "mean", "99%", "worst", "first"])
	for title in maps:
		time_building(title, maps[title])
	print("\n%18s%12s%12s%12s%8s" % ["", "queries", "find_path", "AStarGrid2D", "ratio"])
	for title in maps:
		if title in ["battle map", "caves", "one corridor", "maze"]:
			time_paths(title, maps[title])
		maps[title].free()
	quit()


func new_map(config, overrides):
	var map = MapstageMap.new()
	map.config = config
	map.overrides = overrides
	map.seed = 1
	return map


func saved(file, text):
	FileAccess.open("user://" + file, FileAccess.WRITE).store_string(text)
	return "user://" + file


func corner_terrains():
	var tiles = Plain.corner_set(TileSet.TILE_SHAPE_SQUARE, [[0, 1], [1, 2]])
	Plain.add(tiles, "stone")
	return tiles


## Rows that are joined at alternate ends.
func is_in_corridor(x, y):
	return y % 2 == 0 or x == (SIDE - 1 if y % 4 == 1 else 0)


## Each cell with even coordinates is joined to the one above it or the one on its left.
func is_in_maze(x, y):
	var goes_up = hash(Vector2i(x + x % 2, y + y % 2)) % 2 == 0
	if x % 2 == y % 2:
		return x % 2 == 0
	return (y == 0 or not goes_up) if x % 2 == 1 else (x == 0 or goes_up)


func drawn(title, is_open):
	var rows = []
	for y in SIDE:
		rows.append("".join(range(SIDE).map(func(x): return "." if is_open.call(x, y) else "#")))
	rows[0][0] = "E"
	rows[SIDE - 2][SIDE - 2] = "P"
	rows[SIDE - 1][1] = "o"
	var file = saved(title + ".txt", "\n".join(rows))
	return saved(title + ".yaml", "stages: [{use: load, file: '%s'}, {use: free_cells}]" % file)


## Returns the time of each call, by its kind.
func play(map):
	assert(map.generate() == OK)
	var times = {can_block = [], set_cell = []}
	var ground = map.get_layer_kinds().find_key("tiles")
	var open = map.get_cell(ground, map.position_to_cell(map.player_start_pos))
	var things = "items" if "items" in map.get_layer_kinds() else "tree"
	var way = map.find_path(
		map.position_to_cell(map.enemy_start_pos), map.position_to_cell(map.player_start_pos)
	)
	var spare = way[way.size() >> 1]
	times.can_block.append(quickest(map.can_block.bind(spare), 1).time)
	times.set_cell.append(quickest(map.set_cell.bind(things, spare, "stone"), 1).time)
	map.set_cell(things, spare, "")
	var random = RandomNumberGenerator.new()
	random.seed = 1
	var built = []
	for turn in TURNS:
		var cell = Vector2i(random.randi() % SIDE, random.randi() % SIDE)
		if turn % 4 == 1:
			cell = way[random.randi() % way.size()]
		elif turn % 4 == 2:
			cell = way[random.randi() % 50].clampi(20, SIDE - 21) + cell % 41 - Vector2i(20, 20)
		var change = []
		var start = Time.get_ticks_usec()
		var allowed = map.can_block(cell)
		var took = Time.get_ticks_usec() - start
		if not map.is_blocked(cell):
			times.can_block.append(took)
		if allowed:
			change = [things, cell, "stone"]
			built.append(cell)
		elif turn % 3 == 0 and built:
			change = [things, built.pop_at(random.randi() % built.size()), ""]
		elif turn % 3 == 1 and map.is_blocked(cell):
			change = [things, cell, ""] if map.get_cell(things, cell) else [ground, cell, open]
		if change:
			start = Time.get_ticks_usec()
			var result = map.set_cell(change[0], change[1], change[2])
			times.set_cell.append(Time.get_ticks_usec() - start)
			assert(result == OK)
	return times


func time_building(title, map):
	var rounds = range(ROUNDS).map(func(_round): return play(map))
	for kind in rounds[0]:
		var times = rounds[0][kind]
		for index in times.size():
			times[index] = rounds.map(func(each): return each[kind][index]).min()
		var first = times.pop_front()
		times.sort()
		var mean = times.reduce(func(sum, time): return sum + time, 0.0) / times.size()
		var figures = [mean, times[int(times.size() * 0.99)], times[-1], first]
		print("%18s%12s%9.1f%9d%9d%9d" % ([title, kind] + figures))


func time_paths(title, map):
	assert(map.generate() == OK)
	var grid = AStarGrid2D.new()
	grid.region = map.get_bounds()
	grid.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	grid.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	grid.default_estimate_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	grid.update()
	grid.fill_solid_region(grid.region)
	var cells = map.get_layer("walkable")
	for cell in cells:
		grid.set_point_solid(cell, false)
	var random = RandomNumberGenerator.new()
	random.seed = 2
	for reach in [SIDE, 30]:
		var sums = [0.0, 0.0]
		for query in QUERIES:
			var from = cells[random.randi() % cells.size()]
			var to = Vector2i(-9, -9)
			while map.is_blocked(to):
				to = from + Vector2i(random.randi(), random.randi()).abs() % (2 * reach + 1)
				to -= Vector2i(reach, reach)
			var ours = quickest(map.find_path.bind(from, to))
			var theirs = quickest(grid.get_id_path.bind(from, to))
			assert(ours.result.size() == theirs.result.size())
			sums = [sums[0] + ours.time, sums[1] + theirs.time]
		var kind = "any two" if reach == SIDE else "within %d" % reach
		var figures = [title, kind, sums[0] / QUERIES, sums[1] / QUERIES, sums[1] / sums[0]]
		print("%18s%12s%12.1f%12.1f%8.1f" % figures)


func quickest(work, rounds = ROUNDS):
	var best = {time = INF}
	for each in rounds:
		var start = Time.get_ticks_usec()
		var result = work.call()
		best = {time = min(best.time, Time.get_ticks_usec() - start), result = result}
	return best
