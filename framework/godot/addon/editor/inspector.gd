@tool
extends EditorInspectorPlugin
## Puts the panel of tools, the list of meanings and each setting's help into the inspector.

const MeaningList := preload("meaning_list.gd")
const Tools := preload("tools.gd")

## Making the usual editor of a property asks every plugin, this one too.
var _asking: bool = false


func _can_handle(object: Object) -> bool:
	return object is MapstageNode and not _asking


func _parse_begin(object: Object) -> void:
	var node: MapstageNode = object
	add_custom_control(Tools.new(node))


func _parse_property(
	object: Object,
	type: Variant.Type,
	property: String,
	hint: PropertyHint,
	hint_string: String,
	usage: int,
	wide: bool
) -> bool:
	var node: MapstageNode = object
	if property == "picked_tiles":
		add_property_editor(property, MeaningList.new())
		return true
	if not node.get_form().has(property):
		return false
	_asking = true
	var editor: EditorProperty = EditorInspector.instantiate_property_editor(
		object, type, property, hint, hint_string, usage, wide
	)
	_asking = false
	_add_help(editor, node.get_form().get_help(property))
	add_property_editor(property, editor)
	return true


## A property's own tooltip can only come from a script's documentation, so a clear control with
## the help lies over its label. Under a Node2D, the property does not lay it out.
static func _add_help(editor: EditorProperty, help: String) -> void:
	var cover: Control = Control.new()
	cover.name = "Help"
	cover.mouse_filter = Control.MOUSE_FILTER_PASS
	cover.tooltip_text = Tools.wrapped(help)
	var holder: Node2D = Node2D.new()
	holder.add_child(cover)
	editor.add_child(holder)
	var height: float = 24 * EditorInterface.get_editor_scale()
	editor.resized.connect(func() -> void: cover.size = Vector2(editor.size.x * 0.45, height))
