extends SceneTree
## Times a new node with the built-in art, for each config that the command line names and at
## several sizes, in ms of the main thread's CPU time.
##   generate  the call itself, stages included
##   shown     what follows in the scene tree: Godot updates the layers, and navigation is built
##   async     all the frames of generate_async(), and the worst of them

const Clock = preload("godot_clock.gd")
## Null stands for the config's own size.
const SIZES = [
	null,
	Vector2i(256, 256),
	Vector2i(8192, 48),
	Vector2i(48, 8192),
	Vector2i(2048, 2048),
]


func _init():
	await process_frame
	OS.low_processor_usage_mode_sleep_usec = 1000
	var first = new_map("battle_tank", SIZES[0])
	print("The first map of all, with loading the art: %.0f ms" % timed(first.generate))
	first.free()
	print("%24s%10s%10s%10s%10s" % ["", "generate", "shown", "async", "worst"])
	for config in OS.get_cmdline_user_args():
		for size in SIZES:
			await time_size(config, size)
	quit()


func new_map(config, size):
	var map = MapstageMap.new()
	map.generate_on_ready = false
	map.config = config
	map.seed = 1
	if size != null:
		map.overrides = {"parameters.size": size}
	return map


func timed(work):
	var start = Clock.cpu_usec()
	var result = work.call()
	assert(result == OK)
	return (Clock.cpu_usec() - start) / 1000


func time_size(config, size):
	var map = new_map(config, size)
	var times = [timed(map.generate)]
	# Godot takes half a minute and gigabytes over each of the largest, so one config must do.
	if size != SIZES[-1] or config == "battle_tank":
		var start = Clock.cpu_usec()
		root.add_child(map)
		await settle()
		times.append((Clock.cpu_usec() - start) / 1000)
		map.free()
		await settle()
		map = new_map(config, size)
		root.add_child(map)
		times.append_array(await time_frames(map))
	map.free()
	await settle()
	if size == SIZES[-1]:
		await create_timer(2).timeout
	var cells = "".join(times.map(func(time): return "%10.1f" % time))
	var size_name = "its own" if size == null else "%dx%d" % [size.x, size.y]
	print("%-13s%11s%s" % [config, size_name, cells])


## Navigation takes in a change over some physics frames.
func settle():
	for frame in 4:
		await physics_frame


func time_frames(map):
	var results = []
	var request = func(): results.append(await map.generate_async())
	var start = Clock.cpu_usec()
	var last = start
	var worst = 0
	request.call()
	while results.is_empty():
		await process_frame
		var now = Clock.cpu_usec()
		worst = max(worst, now - last)
		last = now
	assert(results == [OK])
	return [(last - start) / 1000, worst / 1000]
