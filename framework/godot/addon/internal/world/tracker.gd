@tool
extends RefCounted
## Follows a world's targets and the screen: it tells the loader which cells they need, and keeps
## the origin near the first target. Offsets are global.

const Loader := preload("loader.gd")
const Movers := preload("movers.gd")
const Origin := preload("origin.gd")
const Tiles := preload("tiles.gd")
## The screen counts only this far from its middle, in cells.
const MOST_DISTANCE: int = 256
const PREVIEW_DISTANCE: int = 48

## For the editor, which has no targets: whether the start is loaded in place of the screen.
var is_preview: bool = false

var _world: MapstageWorld
var _origin: Origin
var _tiles: Tiles
var _loader: Loader
var _movers: Movers
var _start: Vector2i
var _first_origin: Vector2i


func _init(world: MapstageWorld, origin: Origin, tiles: Tiles, loader: Loader) -> void:
	_world = world
	_origin = origin
	_tiles = tiles
	_loader = loader
	_movers = Movers.new(world)


## Puts the targets on the start of a new world, and moves the game's other nodes by an offset.
func begin(start: Vector2i, is_endless: bool, offset: Vector2) -> void:
	_start = start
	_origin.cell = Vector2i.ZERO
	# A finite map lies where a MapstageMap would have it, if it can.
	if _is_far(_origin.offset_of(start)) or (_world.origin_limit > 0 and is_endless):
		_origin.cell = start
	_first_origin = _origin.cell
	_bring_targets(start, offset)


## The offset that undoes all shifts since [method begin].
func way_back() -> Vector2:
	return _world.global_transform.basis_xform(-_origin.offset_of(_first_origin))


## Puts the targets on a cell. Returns by how much the origin has shifted.
func jump(cell: Vector2i) -> Vector2:
	var offset: Vector2 = Vector2.ZERO
	if _is_far(_origin.offset_of(cell)):
		# What is left behind goes first, as the shift could take it beyond what physics can hold.
		_loader.unload_all_but(Rect2i(cell, Vector2i.ONE).grow(MOST_DISTANCE))
		offset = _shift_origin(cell, true)
	_bring_targets(cell, offset)
	return offset


## Shifts the origin if the first target has strayed from it. Returns by how much.
func follow() -> Vector2:
	var targets: Array[Node2D] = _movers.get_targets()
	if targets.is_empty() or not _is_far(_world.to_local(targets[0].global_position)):
		return Vector2.ZERO
	var offset: Vector2 = _shift_origin(_world.position_to_cell(targets[0].global_position), false)
	_movers.follow(offset, _tiles.stack.nodes, _loader.scenes.parents.values())
	return offset


func say_what_is_wanted(also: Array[Rect2i] = []) -> void:
	var distance: int = clampi(_world.load_distance, 0, MOST_DISTANCE)
	var needed: Array[Rect2i] = also.duplicate()
	var ahead: Array[Rect2i] = []
	for target: Node2D in _movers.get_targets():
		var cell: Vector2i = _world.position_to_cell(target.global_position)
		needed.append(Rect2i(cell, Vector2i.ONE).grow(distance))
	if is_preview:
		needed.append(Rect2i(_start, Vector2i.ONE).grow(PREVIEW_DISTANCE))
	elif _world.load_screen and _world.is_inside_tree():
		var seen: Rect2i = _origin.cells_on_screen(_world, MOST_DISTANCE)
		# Large tiles reach in from outside.
		needed.append(seen.grow(mini(distance, 2)))
		ahead.append(seen.grow(distance))
	_loader.want(needed, ahead)


func _is_far(place: Vector2) -> bool:
	return _world.origin_limit > 0 and maxf(absf(place.x), absf(place.y)) > _world.origin_limit


## Puts the targets on a cell, and moves the game's other nodes by [param offset].
func _bring_targets(cell: Vector2i, offset: Vector2) -> void:
	var parents: Array = _loader.scenes.parents.values()
	_movers.jump(_world.cell_to_position(cell), offset, _tiles.stack.nodes, parents)
	# The target may be a scene that the cell's own chunk has yet to bring.
	say_what_is_wanted([Rect2i(cell, Vector2i.ONE)])


func _shift_origin(cell: Vector2i, is_jump: bool) -> Vector2:
	var offset: Vector2 = _world.global_transform.basis_xform(_loader.shift(cell, is_jump))
	_world.reset_physics_interpolation()
	return offset
