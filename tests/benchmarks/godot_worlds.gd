extends SceneTree
## Times MapstageWorld behind a camera of 1920 × 1080 pixels, in ms.
##   first   from generate() on a new node to the end of that frame, with the art loaded: the median
##           and the worst of 9 seeds. It is the clock, less the main thread's waits for a core.
##   frame   the main thread's CPU time for a whole frame, at 60 frames and 60 cells a second along
##           both axes: the median, the 99th percentile and the worst
##   shifts  of the origin, during that drive
##   holes   the frames in which a cell on the screen was not loaded
## Then it gives the resident memory along a drive of 100,000 cells, and the time of a change.

const Clock = preload("godot_clock.gd")
const SCREEN = Vector2i(1920, 1080)
const FRAMES = 1200
const BATTLE = {"parameters.size": [2048, 2048], "stones.clusters": 33892, "trees.clusters": 21184}
## A name, a config, overrides, and the camera's zoom.
const CASES = [
	["endless", "endless", {}, 1.0],
	["endless, zoom 1/4", "endless", {}, 0.25],
	["endless, isometric", "endless", {"tileset": "isometric"}, 1.0],
	["battle map 2048x2048", "battle_tank", BATTLE, 1.0],
]

var screen = SubViewport.new()
var camera = Camera2D.new()


func _init():
	await process_frame
	screen.size = SCREEN
	screen.add_child(camera)
	root.add_child(screen)
	print("%22s%16s%24s%8s%7s%8s" % ["", "first", "frame", "shifts", "holes", "chunks"])
	for each in CASES:
		camera.zoom = Vector2.ONE * each[3]
		# It keeps the art loaded.
		var keeper = new_world(each, 0)
		keeper.generate()
		screen.remove_child(keeper)
		var figures = [each[0]] + await time_first_screens(each) + await time_drive(each)
		print("%-22s%8.1f%8.1f%8.2f%8.2f%8.2f%8d%7d%8d" % figures)
		keeper.free()
	camera.zoom = Vector2.ONE
	await measure_memory()
	for each in [CASES[0], CASES[3]]:
		await time_changes(each)
	quit()


func new_world(each, number):
	var world = MapstageWorld.new()
	world.generate_on_ready = false
	world.config = each[1]
	world.overrides = each[2]
	world.seed = number
	world.targets.append(camera)
	screen.add_child(world)
	return world


func time_first_screens(each):
	var times = []
	for number in range(1, 10):
		await create_timer(0.2).timeout
		var world = new_world(each, number)
		var start = Clock.unhindered_usec()
		var result = world.generate()
		await create_timer(0).timeout
		times.append((Clock.unhindered_usec() - start) / 1000)
		assert(result == OK and not has_holes(world))
		world.free()
	times.sort()
	return [times[4], times[-1]]


func has_holes(world):
	var to_global = screen.canvas_transform.affine_inverse()
	for y in range(0, SCREEN.y + 1, 120):
		for x in range(0, SCREEN.x + 1, 120):
			var cell = world.position_to_cell(to_global * Vector2(x, y))
			if not world.is_loaded(cell) and world.get_bounds().has_point(cell):
				return true
	return false


func time_drive(each):
	var world = new_world(each, 1)
	world.generate()
	var way = Vector2i(-1, 1) if world.get_start().x > 1000 else Vector2i.ONE
	var shifts = []
	world.origin_shifted.connect(shifts.append)
	var times = []
	var holes = 0
	Engine.max_fps = 60
	await create_timer(0.5).timeout
	await process_frame
	for frame in FRAMES:
		holes += int(has_holes(world))
		var start = Clock.cpu_usec()
		camera.position = world.cell_to_position(world.position_to_cell(camera.position) + way)
		await process_frame
		times.append((Clock.cpu_usec() - start) / 1000)
	Engine.max_fps = 0
	var chunks = world.get_loaded_chunks().size()
	world.free()
	times.sort()
	return [times[FRAMES >> 1], times[int(FRAMES * 0.99)], times[-1], shifts.size(), holes, chunks]


func measure_memory():
	var world = new_world(CASES[0], 1)
	world.generate()
	var sizes = []
	for step in range(1, 1001):
		camera.position.x += 100 * 64
		await process_frame
		world.finish_loading()
		if step % 200 == 0:
			var pages = FileAccess.open("/proc/self/statm", FileAccess.READ).get_line()
			sizes.append(pages.get_slice(" ", 1).to_int() >> 8)
	print("MB after each 20,000 cells: ", sizes)
	world.free()


func time_changes(each):
	var world = new_world(each, 1)
	world.generate()
	await process_frame
	var start = Clock.cpu_usec()
	for step in 100:
		world.set_cell("items", world.get_start() + Vector2i(-step % 10, step % 9), "stone")
		world.set_blocked(world.get_start() + Vector2i(-step % 10, step % 9), step % 2 == 0)
		world.finish_loading()
	var time = (Clock.cpu_usec() - start) / 100_000
	print("%s: %.2f ms to change a cell and show it" % [each[0], time])
	world.free()
