@tool
extends "suite.gd"
## A suite that works a node through the editor's own inspector and history.

var map


## Opens a new scene whose root is this node, with seed 7, and selects it.
func open(path, node = MapstageMap.new()):
	node.name = "Level"
	node.seed = "7"
	var scene = PackedScene.new()
	scene.pack(node)
	node.free()
	ResourceSaver.save(scene, path)
	await open_file(path)


func open_file(path):
	EditorInterface.open_scene_from_path(path)
	await until(is_edited.bind(path))
	map = EditorInterface.get_edited_scene_root()
	await select(map)


func select(node):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(node)
	await shown()


## Waits for the preview and the inspector to follow a change.
func shown():
	for _frame in 3:
		await get_tree().process_frame
	while map is MapstageMap and map._preview._busy:
		await get_tree().process_frame


func editor_of(property):
	for editor in EditorInterface.get_inspector().find_children("*", "EditorProperty", true, false):
		if editor.get_edited_property() == property and not editor.is_queued_for_deletion():
			return editor
	check(false, "the inspector has " + property)


func control(title):
	return EditorInterface.get_inspector().find_child(title, true, false)


## As a control of the inspector does it, but as a step of the history by itself.
func enter(property, value):
	var histories = EditorInterface.get_editor_undo_redo()
	# Quick changes of one property would merge.
	histories.create_action("Between", UndoRedo.MERGE_DISABLE, map)
	histories.commit_action()
	editor_of(property).emit_changed(property, value)
	await shown()


func history():
	var histories = EditorInterface.get_editor_undo_redo()
	return histories.get_history_undo_redo(histories.get_object_history_id(map))


func undo():
	while history().get_current_action_name() == "Between":
		history().undo()
	history().undo()
	await shown()


func redo():
	history().redo()
	await shown()


func declared(property):
	for each in map.get_property_list():
		if each.name == property:
			return each
	return {}
