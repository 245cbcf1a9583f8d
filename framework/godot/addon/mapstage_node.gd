@tool
@icon("icon.svg")
class_name MapstageNode
extends Node2D
## What a map and a world have in common: a config, a seed, art, scenes, and reading cells.
##
## It makes nothing itself. Add a node that extends it, such as [MapstageMap].

## A new map is complete: its layers are filled and its scenes are placed. Of a world, that holds
## for the chunks that are on the screen and round its targets.
@warning_ignore("unused_signal")
signal generated
## A call such as [method MapstageMap.set_cell] has changed cells within this rectangle.
@warning_ignore("unused_signal")
signal changed(cells: Rect2i)
## A map could not be made. The previous one stays.
signal failed(message: String)

const Form := preload("editor/form.gd")
const Job := preload("internal/job.gd")
const Painted := preload("internal/painted.gd")
const Platform := preload("internal/platform.gd")
const Setup := preload("internal/setup.gd")

## A YAML config, or the name of a built-in one. Empty is the battle map.
@export_file("*.yaml", "*.yml") var config: String = ""
## A number or any text. Empty takes the config's seed, or else a fresh one each time.
@warning_ignore("shadowed_global_identifier")
var seed: Variant = ""
## Changes to the config, such as [code]{"towers.count": 4}[/code]. Text is read as YAML.
@export var overrides: Dictionary = {}
## Your own tiles. Without any, the tileset description's or the built-in art is used.
@export var tile_set: TileSet
## TileSets for single tile layers, by name. Each has the tile shape and size of the rest.
@export var layer_tile_sets: Dictionary[String, TileSet] = {}
## Says which tile shows which meaning, in place of the config's [code]tileset:[/code].
@export_file("*.yaml", "*.yml") var tileset_description: String = ""
## Tiles of [member tile_set] for meanings, as under [code]tiles:[/code] in a tileset description,
## over which they win. The inspector's list of meanings fills it.
@export var picked_tiles: Dictionary = {}
## The scene to place on every point of a layer, by the layer's name.
@export var scenes: Dictionary[String, PackedScene] = {}
## Whether art that reaches out of its cell is sorted by y, so that what is in front hides what is
## behind. The ground then gets a negative z-index.
@export var sort_tiles: bool = true
## Whether the node makes a map when it is ready, unless it was asked for one by then.
@export var generate_on_ready: bool = true
## Whether the editor shows the map.
@export var preview: bool = true
## Cells that stay whatever the seed, and that the stages work round. Each entry is as under
## [code]keep:[/code] in a config, but its "cells" are an Array of [Vector2i] and [Rect2i]. The
## editor's Lock cells fills it. Painted cells win over it.
@export_storage var kept_cells: Array[Dictionary] = []

@export_group("Extending")
## Scripts that extend [MapstageStage], by the name that configs use.
@export var stages: Dictionary[String, GDScript] = {}
## The C++ plugins to load. Without an extension, a path serves every platform.
@export var plugins: PackedStringArray

@export_group("Speed")
## How long the node fills layers in each frame, when it spreads that over several.
@export_range(1, 100, 1, "suffix:ms") var frame_budget: float = 4.0
## Builds navigation as a region for each 16 × 16 cells, in place of the layers' region for each
## tile. It applies when every navigation polygon of the TileSet covers its whole tile.
@export var merge_navigation: bool = true

## Why the last map could not be made, or a later call was refused. A new map empties it.
var last_error: String = ""
## What is amiss with the config or art, such as a tile that collides beyond its meaning's size.
var last_warnings: PackedStringArray = PackedStringArray()

# Without the library, this error keeps Godot from compiling the scripts above.
@warning_ignore("unused_private_class_variable")
var _needs_library: MapstageLibraryForThisPlatform
var _setup: Setup
var _form: Form
var _painted: Painted = Painted.new()
## Only in the editor: the parent of the layers and scenes, which is not saved.
var _preview: Node2D
var _job: Job
## Counts requests, so that a threaded one notices that a later one has replaced it.
var _request: int = 0


# A script that extends this one would hide a _ready(), but notifications reach both.
func _notification(what: int) -> void:
	if what == NOTIFICATION_PREDELETE:
		_stop()
	elif what == NOTIFICATION_READY and Engine.is_editor_hint():
		_preview = _new_preview()
		add_child(_preview, false, INTERNAL_MODE_FRONT)
	elif what == NOTIFICATION_READY:
		Painted.disable(self)
		if generate_on_ready and _request == 0:
			generate()


func _validate_property(property: Dictionary) -> void:
	# Scripts may assign numbers, while the inspector offers text, which holds all 64 bits.
	if property["name"] == "seed":
		property["type"] = TYPE_STRING
		property["usage"] = PROPERTY_USAGE_DEFAULT | PROPERTY_USAGE_SCRIPT_VARIABLE


func _get_property_list() -> Array[Dictionary]:
	if not (Engine.is_editor_hint() and is_inside_tree()):
		return []
	# This ends the last group of exported properties.
	var properties: Array[Dictionary] = [{"name": "", "type": 0, "usage": PROPERTY_USAGE_GROUP}]
	return properties + get_form().get_properties()


func _get(property: StringName) -> Variant:
	return _form.read(property) if _form != null else null


func _set(property: StringName, value: Variant) -> bool:
	if property == &"y_sort_enabled" and _preview == null and has_map():
		y_sort_enabled = value
		_follow_sorting()
		return true
	if not (Engine.is_editor_hint() and Platform.is_setting(property)):
		return false
	get_form().write(property, value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return _form != null and _form.has(property)


func _property_get_revert(property: StringName) -> Variant:
	return _form.read_base(property) if _form != null else null


func _get_configuration_warnings() -> PackedStringArray:
	return last_error.split("\n", false) + last_warnings


## See [method MapstageMap.generate] and [method MapstageWorld.generate].
func generate() -> Error:
	return ERR_UNAVAILABLE


func has_map() -> bool:
	return false


## The seed of the present map, which makes it again.
func get_seed() -> String:
	return _checked(_get_source().call(&"get_seed"))


## The cells that the layers cover, border included. An endless world reaches ±1,000,000,000.
func get_bounds() -> Rect2i:
	return _checked(_get_source().call(&"get_bounds"))


## The kind of each layer, such as "tiles" or "points", by its name.
func get_layer_kinds() -> Dictionary:
	return _checked(_get_source().call(&"get_layer_kinds"), {})


## One cell of a layer: the meaning of a tile ("" for none), a mask's bool or a field's int.
func get_cell(layer: String, cell: Vector2i) -> Variant:
	return _checked(_get_source().call(&"get_cell", layer, cell))


func is_blocked(cell: Vector2i) -> bool:
	return _checked(_get_source().call(&"is_blocked", cell), true)


## The cells of the large thing that covers a cell, or else that cell alone.
func get_footprint(cell: Vector2i) -> Rect2i:
	return _checked(_get_source().call(&"get_footprint", cell))


## Makes the next map read its files and the TileSet again. Changed properties need no reload.
func reload() -> void:
	_setup = null
	if _form != null:
		_form.reload()


## Lets configs use a script that extends [MapstageStage], under this name.
func register_stage(stage_name: String, script: GDScript) -> void:
	stages[stage_name] = script


## [member config], or the built-in one that stands in while that is empty.
func get_config() -> String:
	return config if config else _default_config()


## For the editor: the params and settings that the inspector shows.
func get_form() -> Form:
	if _form == null:
		_form = Form.new(self)
	return _form


## All that decides the map but the seed. It is compared, to learn when a config must be rebuilt.
func get_inputs() -> Array:
	return [
		get_config(),
		overrides,
		_key_points(),
		tile_set,
		tileset_description,
		stages,
		plugins,
		layer_tile_sets,
		picked_tiles,
		kept_cells,
		_painted.read(self),
	]


## The files that the config and the art were read from.
func get_source_files() -> Array:
	return _setup.files if _setup != null and _job == null else []


## To override: the config that an empty [member config] stands for.
func _default_config() -> String:
	return "battle_tank"


## To override: pixels on this node, by the setting of the parameters stage that each gives.
func _key_points() -> Dictionary:
	return {}


## To override: the MapstageSource of the present map or world. It is called by name, as each
## mention of that type would be one more error where the library is missing.
func _get_source() -> RefCounted:
	return null


## To override: a node that keeps this one up to date in the editor.
func _new_preview() -> Node2D:
	return Node2D.new()


## To override: y_sort_enabled is being set.
func _follow_sorting() -> void:
	pass


## Ends the present request, if any.
func _stop() -> void:
	_request += 1
	if _job != null:
		_job.cancel()
		_job = null


func _current_setup() -> Setup:
	var inputs: Array = get_inputs()
	if _setup == null or _setup.inputs != inputs:
		var earlier: Setup = _setup
		_setup = Setup.new(inputs)
		if Engine.is_editor_hint() and is_part_of_edited_scene() and preview:
			_setup.borrow_art(earlier)
	# The preview keeps its first seed, so that a changed setting does not redraw the rest.
	_setup.spare_seed = get_seed() if _preview != null and has_map() else ""
	return _setup


## Empty if no seed is given.
func _seed_text() -> String:
	var text: String = "" if seed == null else str(seed)
	# JSON gives every number as a float.
	return text.trim_suffix(".0") if seed is float else text


## Takes over the warnings of the setup, which no thread may be using, and the outcome of an attempt
## to make a map. Returns whether that went well.
func _report(error: String) -> bool:
	var told: PackedStringArray = last_warnings
	last_warnings = _setup.get_warnings() if _setup != null else told
	last_error = error
	# The editor shows both on the node.
	if Engine.is_editor_hint() and is_part_of_edited_scene():
		update_configuration_warnings()
	else:
		for warning: String in last_warnings:
			if warning not in told:
				push_warning("Mapstage: " + warning)
		if error:
			push_error("Mapstage: " + error)
	if error:
		failed.emit(error)
	return error.is_empty()


## Reports the error of the last call to the source. Says whether there was one.
func _complain() -> bool:
	var error: String = _get_source().call(&"take_error")
	return not error.is_empty() and _complain_of(error)


func _complain_of(error: String) -> bool:
	if error:
		last_error = error
		push_error("Mapstage: " + error)
	return not error.is_empty()


func _checked(value: Variant, fallback: Variant = null) -> Variant:
	_complain()
	return fallback if value == null else value
