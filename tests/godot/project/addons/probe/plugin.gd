@tool
extends EditorPlugin


func _ready():
	if "editor" not in OS.get_cmdline_user_args():
		return
	await get_tree().create_timer(0.5).timeout
	while EditorInterface.get_resource_filesystem().is_scanning():
		await get_tree().process_frame
	var suite = load("res://suites/editor.gd").new()
	add_child(suite)
	await suite.run_tests()
	get_tree().quit()
