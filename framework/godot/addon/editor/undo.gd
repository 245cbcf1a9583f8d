@tool
extends RefCounted
## One step of the editor's history. A running game compiles the scripts that use it, and has no
## editor classes, so this is where those are called by name.

var _history: Object = editor().call(&"get_editor_undo_redo")


## [param node] says which scene's history it belongs to.
func _init(title: String, node: Node) -> void:
	_history.call(&"create_action", title, UndoRedo.MERGE_DISABLE, node, true)


static func editor() -> Object:
	return Engine.get_singleton(&"EditorInterface")


## The node that those added to [param node] must belong to, to be saved.
static func owner_for(node: Node) -> Node:
	var root: Node = editor().call(&"get_edited_scene_root")
	return root if root == node or (root != null and root.is_ancestor_of(node)) else node


## Whether a change to [param node] would be lost on saving, as it is a part of an instance.
static func is_closed(node: Node) -> bool:
	return not _closed_round(node).is_empty()


## The instances that [param node] is a part of, and whose children are not editable.
static func _closed_round(node: Node) -> Array[Node]:
	var root: Node = owner_for(node)
	var closed: Array[Node] = []
	var instance: Node = node.owner
	while instance != null and root.is_ancestor_of(instance):
		if not root.is_editable_instance(instance):
			closed.append(instance)
		instance = instance.owner
	return closed


## Turns Editable Children on where that is needed to save a change to [param node].
func open(node: Node) -> void:
	for instance: Node in _closed_round(node):
		on_do(owner_for(node), &"set_editable_instance", [instance, true])
		on_undo(owner_for(node), &"set_editable_instance", [instance, false])


func change(object: Object, property: StringName, value: Variant) -> void:
	_history.call(&"add_do_property", object, property, value)
	on_undo(object, &"set", [property, object.get(property)])


## Adds a new node with its children, apart from those that an instance brings.
func add(parent: Node, node: Node, scene_root: Node, index: int = -1) -> void:
	on_do(parent, &"add_child", [node, true])
	on_do(parent, &"move_child", [node, index])
	for each: Node in [node] + node.find_children("*", "", true, false):
		if each.owner == null:
			on_do(each, &"set_owner", [scene_root])
	_history.call(&"add_do_reference", node)
	on_undo(parent, &"remove_child", [node])


func remove(node: Node) -> void:
	on_do(node.get_parent(), &"remove_child", [node])
	_history.call(&"add_undo_reference", node)
	for each: Node in [node] + node.find_children("*", "", true, false):
		on_undo(each, &"set_owner", [each.owner])
	on_undo(node.get_parent(), &"move_child", [node, node.get_index()])
	on_undo(node.get_parent(), &"add_child", [node])


func on_do(object: Object, method: StringName, arguments: Array = []) -> void:
	_history.callv(&"add_do_method", [object, method] + arguments)


## Undoing runs these last first.
func on_undo(object: Object, method: StringName, arguments: Array = []) -> void:
	_history.callv(&"add_undo_method", [object, method] + arguments)


func commit() -> void:
	_history.call(&"commit_action")
