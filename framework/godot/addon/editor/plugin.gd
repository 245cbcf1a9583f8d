@tool
extends EditorPlugin
## The add-on's part in the editor. The library starts it before the editor knows any class_name,
## so it names none, and loads the scripts that do only when a node needs them.

const ExportPlugin := preload("export_plugin.gd")
const Platform := preload("../internal/platform.gd")

var _exporter: ExportPlugin = ExportPlugin.new()
var _inspector: EditorInspectorPlugin
var _lock_tool: Control


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	add_undo_redo_inspector_hook_callback(_remember_overrides)
	get_tree().node_added.connect(_notice)
	if DisplayServer.get_name() == "headless":
		_wait_for_help.call_deferred()


func _exit_tree() -> void:
	get_tree().node_added.disconnect(_notice)
	remove_undo_redo_inspector_hook_callback(_remember_overrides)
	remove_export_plugin(_exporter)
	if _inspector != null:
		remove_inspector_plugin(_inspector)
		remove_control_from_container(CONTAINER_CANVAS_EDITOR_MENU, _lock_tool)
		_lock_tool.free()
		_inspector = null


func _handles(object: Object) -> bool:
	return _lock_tool != null and Platform.extends_class(object.get_script(), &"MapstageMap")


func _edit(object: Object) -> void:
	_lock_tool.call(&"edit", object)


func _forward_canvas_gui_input(event: InputEvent) -> bool:
	var used: bool = _lock_tool.call(&"take_input", event)
	if used:
		update_overlays()
	return used


func _forward_canvas_draw_over_viewport(overlay: Control) -> void:
	_lock_tool.call(&"draw_over", overlay)


## On finding an extension, Godot reads its help again on a thread, and crashes at exit if that is
## not done by the last frame, as in a project's first import. Inspecting anything waits for it.
func _wait_for_help() -> void:
	var inspected: Object = EditorInterface.get_inspector().get_edited_object()
	EditorInterface.get_inspector().edit(self)
	EditorInterface.get_inspector().edit(inspected)


func _notice(node: Node) -> void:
	if _inspector != null or not Platform.extends_class(node.get_script(), &"MapstageNode"):
		return
	_inspector = _make("inspector.gd")
	add_inspector_plugin(_inspector)
	_lock_tool = _make("lock_tool.gd")
	add_control_to_container.call_deferred(CONTAINER_CANVAS_EDITOR_MENU, _lock_tool)


func _make(file: String) -> Object:
	var script: GDScript = load("res://addons/mapstage/editor/" + file)
	return script.new()


## Setting the old value again would not bring back the overrides that a swap dropped.
func _remember_overrides(history: Object, node: Object, property: String, _value: Variant) -> void:
	var is_ours: bool = Platform.extends_class(node.get_script(), &"MapstageNode")
	if is_ours and Platform.is_setting(property):
		history.call(&"add_undo_property", node, &"overrides", node.get(&"overrides"))
