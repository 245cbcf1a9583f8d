extends Node2D
## The built-in endless world. All that a shot does is a change of the world, so a saved game is the
## seed, those changes, and the tank's cell.

const SAVE: String = "user://endless.json"
const WATERS: Array[String] = ["water", "deep_water", "river"]
## How far a shot flies, in pixels.
const REACH: int = 448
const JUMP: Vector2i = Vector2i(1_000_000, 0)

@onready var world: MapstageWorld = $World
## It is a child of the world, so that it is sorted with the trees.
@onready var tank: Rover = $World/Tank
@onready var _caption: Caption = $Caption


func _ready() -> void:
	tank.fired.connect(_shoot)
	_enter(randi_range(1, 999_999))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"new_map"):
		_enter(randi_range(1, 999_999))
	elif event.is_action_pressed(&"retry"):
		world.teleport(_open_cell_from(get_cell() + JUMP))
	elif event.is_action_pressed(&"save"):
		save_game()
	elif event.is_action_pressed(&"load"):
		load_game()


func _process(_delta: float) -> void:
	_caption.status.text = "Cell %s      Seed %s" % [get_cell(), world.get_seed()]


func get_cell() -> Vector2i:
	return world.position_to_cell(tank.global_position)


func save_game() -> void:
	var saved: Dictionary = {"seed": world.get_seed(), "changes": world.get_changes()}
	# A position would mean another place once the origin has shifted.
	saved["cell"] = [get_cell().x, get_cell().y]
	FileAccess.open(SAVE, FileAccess.WRITE).store_string(JSON.stringify(saved))


func load_game() -> void:
	if not FileAccess.file_exists(SAVE):
		return
	var saved: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(SAVE))
	_enter(saved["seed"])
	if world.apply_changes(saved["changes"]) == OK:
		var x: int = saved["cell"][0]
		var y: int = saved["cell"][1]
		world.teleport(Vector2i(x, y))


## The world puts its first target, the tank, on the start.
func _enter(world_seed: Variant) -> void:
	world.seed = world_seed
	world.generate()


func _open_cell_from(first: Vector2i) -> Vector2i:
	var cell: Vector2i = first
	while world.is_blocked(cell) and world.get_bounds().has_point(cell):
		cell.x += 1
	return cell


## Clears the first cell in the way, so that nothing can stop the tank for good.
func _shoot() -> void:
	var place: Vector2 = tank.global_position
	for distance: int in range(32, REACH, 16):
		place = tank.global_position + Vector2.from_angle(tank.aim) * distance
		if world.is_blocked(world.position_to_cell(place)):
			_clear(world.position_to_cell(place))
			break
	# The world's children move with its origin.
	world.add_child(Blast.new(world.to_local(place), 44.0))


func _clear(cell: Vector2i) -> void:
	if world.get_points_in("towers", Rect2i(cell, Vector2i.ONE)):
		world.remove_point("towers", cell)
	elif world.get_cell("ground", cell) in WATERS:
		world.set_cell("road", cell, "bridge")
	else:
		world.set_blocked(cell, false)
