@tool
extends EditorPlugin
## Runs the suites that the command line names after `--`, one after another.


func _ready():
	var names = OS.get_cmdline_user_args()
	if names.is_empty():
		return
	await get_tree().create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	# Without a window, Godot sleeps for 7 ms in each frame.
	OS.low_processor_usage_mode_sleep_usec = 2000
	for each in names:
		print("suite ", each)
		var suite = load("res://suites/%s.gd" % each).new()
		add_child(suite)
		await suite.run_tests()
	get_tree().quit()
