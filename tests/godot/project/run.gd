extends Node
## Runs the suite that the command line names after `--`.


func _ready():
	# Without a window, Godot sleeps for 7 ms in each frame.
	OS.low_processor_usage_mode_sleep_usec = 500
	await get_tree().process_frame
	var script = load("res://suites/%s.gd" % OS.get_cmdline_user_args()[0])
	if script != null and script.can_instantiate():
		var suite = script.new()
		add_child(suite)
		await suite.run_tests()
	get_tree().quit()
