@tool
extends EditorPlugin


func _ready():
	var arguments = OS.get_cmdline_user_args()
	if arguments.is_empty():
		return
	await get_tree().create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var suite = load("res://suites/%s.gd" % arguments[0]).new()
	add_child(suite)
	await suite.run_tests()
	get_tree().quit()
