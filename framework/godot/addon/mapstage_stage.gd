class_name MapstageStage
extends RefCounted
## A step of a pipeline, written in GDScript.
##
## Exported variables are its settings: bool, int, float, String, an enum, Vector2i or
## PackedStringArray. [annotation @GDScript.@export_range] limits a number.[br]
## Every map gets a new instance. [method MapstageMap.generate_async] runs it on another thread, so
## it must leave the scene tree alone. Draw only from the methods here, and a seed keeps its map.
## [br]For an endless world it must call [method reaches]. Several threads then run it at once.

# Without the library, Godot stops at this error, and so does not list every one that follows.
class _NeedsLibrary extends MapstageLibraryForThisPlatform:
	pass

enum Kind { TILES, MASK, FIELD, POINTS, PATHS, REGIONS, RECORDS }

var _layers: Array[Dictionary] = []
var _selections: Array[String] = []
var _places: bool = false
## An int, once it is declared.
var _reach: Variant = null
var _turn: MapstageRun


## Override it to name the layers that the stage uses.
func _declare() -> void:
	pass


## Override it to do the stage's work. Return true at the end, or [method fail].
func _run() -> bool:
	return fail("the script has no _run()")


## In [method _declare]: an earlier stage must have created this layer.
func reads(layer: String, kind: Kind) -> void:
	_use(layer, kind, "reads")


## In [method _declare]: the stage reads and writes a layer that an earlier stage created.
func changes(layer: String, kind: Kind) -> void:
	_use(layer, kind, "changes")


## In [method _declare]: the layer is new, and starts empty.
func creates(layer: String, kind: Kind) -> void:
	_use(layer, kind, "creates")


## In [method _declare]: creates the layer unless an earlier stage did.
func adds_to(layer: String, kind: Kind) -> void:
	_use(layer, kind, "creates or changes")


## In [method _declare]: the stage calls [method place], which changes "free" and "walkable".
func places_things() -> void:
	_places = true


## In [method _declare]: this exported String is a selection, such as "grass and near(road, 2)". If
## it is empty, every cell is selected.
func selects(setting: String) -> void:
	_selections.append(setting)


## In [method _declare]: what the stage does to a cell depends only on the cell's position, and on
## what lies within this many cells of it. A diagonal step counts as one, and selections add their
## own reach. [method MapstageWorld.check_reaches] tests the claim.
func reaches(cells: int) -> void:
	_reach = cells


## The cells of the playing area that a setting selected when the stage began, row by row.
func get_selection(setting: String) -> Array[Vector2i]:
	return _turn.get_selection(setting)


## Whether [method get_selection] has the cell.
func is_selected(setting: String, cell: Vector2i) -> bool:
	return _turn.is_selected(setting, cell)


## The playing area, whose top left cell is (0, 0). In an endless world it is the part that is being
## made, which is wider than [method get_wanted] by at least the stage's reach.
func get_area() -> Rect2i:
	return _turn.get_area()


## The cells that must come out right. In an endless world, what the stage does outside them is
## thrown away. Otherwise they are the playing area.
func get_wanted() -> Rect2i:
	return _turn.get_wanted()


## The playing area and any border around it.
func get_bounds() -> Rect2i:
	return _turn.get_bounds()


## Makes the two methods below draw from the start of this cell's own stream. An endless world needs
## that, so that a cell gets the same numbers whichever part of the world is being made.
func draw_at(cell: Vector2i) -> void:
	_turn.draw_at(cell)


## From the stage's own stream, with both ends included.
func random_int(low: int, high: int) -> int:
	return _turn.random_int(low, high)


## From the stage's own stream: from 0 up to, but not including, 1.
func random_float() -> float:
	return _turn.random_float()


## As [method MapstageMap.get_layer].
func get_layer(layer: String) -> Variant:
	return _turn.get_layer(layer)


## As [method MapstageMap.get_cell].
func get_cell(layer: String, cell: Vector2i) -> Variant:
	return _turn.get_cell(layer, cell)


## An empty meaning clears the cell.
func set_tile(layer: String, cell: Vector2i, meaning: String, variant: int = 0) -> void:
	_turn.set_tile(layer, cell, meaning, variant)


func set_mask(layer: String, cell: Vector2i, on: bool = true) -> void:
	_turn.set_mask(layer, cell, on)


func set_field(layer: String, cell: Vector2i, value: int) -> void:
	_turn.set_field(layer, cell, value)


func add_point(layer: String, cell: Vector2i, properties: Dictionary = {}) -> void:
	_turn.add_point(layer, cell, properties)


func add_path(layer: String, cells: Array[Vector2i]) -> void:
	_turn.add_path(layer, cells)


func add_region(layer: String, rect: Rect2i, properties: Dictionary = {}) -> void:
	_turn.add_region(layer, rect, properties)


func add_record(layer: String, row: Dictionary) -> void:
	_turn.add_record(layer, row)


## Takes a free cell, and makes it unwalkable if the thing [param blocks]. Returns false and changes
## nothing if the cell is not free, or if blocking it would cut other cells off.
func place(cell: Vector2i, blocks: bool) -> bool:
	return _turn.place(cell, blocks)


## Write [code]return fail("why")[/code] when this seed cannot work.
func fail(cause: String) -> bool:
	_turn.fail(cause)
	return false


func _use(layer: String, kind: Kind, access: String) -> void:
	_layers.append({"name": layer, "kind": str(Kind.find_key(kind)).to_lower(), "access": access})
