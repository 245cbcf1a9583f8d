class_name Game
extends Node2D
## Destroy every tower and every wave. The map says where each of them stands, starts and drives.

const SPAWN_SECONDS: float = 1.4

var player: Player
## The road, cell by cell from the enemy start.
var route: Array[Vector2i]
var wave: int = 0
var last_wave: int = 0

## The enemies that have yet to enter, in order.
var _planned: Array[Dictionary] = []
var _until_spawn: float = 0.0

@onready var map: MapstageMap = $Map
@onready var units: Node2D = $Units
@onready var camera: Camera2D = $Camera


func _ready() -> void:
	map.generated.connect(_start)
	var arguments: PackedStringArray = OS.get_cmdline_user_args()
	map.seed = arguments[0] if arguments else _short_seed()
	map.generate()


func _physics_process(delta: float) -> void:
	if not is_instance_valid(player):
		return
	camera.position = player.position
	_until_spawn -= delta
	if _planned.is_empty() or _until_spawn > 0.0:
		return
	if _planned[0]["wave"] == wave or count(&"enemies") == 0:
		var plan: Dictionary = _planned.pop_front()
		wave = plan["wave"]
		_until_spawn = SPAWN_SECONDS
		_add(Enemy.new(plan), map.enemy_start_pos)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"new_map"):
		map.seed = _short_seed()
		map.generate()
	elif event.is_action_pressed(&"retry"):
		map.generate()


func count(group: StringName) -> int:
	return get_tree().get_node_count_in_group(group)


func is_won() -> bool:
	return _planned.is_empty() and count(&"hostile") == 0


## Whether nothing blocks a shot. The cells at both ends do not count, as a tower blocks its own.
func is_clear(from: Vector2, to: Vector2) -> bool:
	for distance: int in range(48, roundi(from.distance_to(to)) - 48, 24):
		if map.is_blocked(map.position_to_cell(from.move_toward(to, distance))):
			return false
	return true


func _start() -> void:
	for unit: Node in units.get_children():
		unit.queue_free()
	for tower: Tower in map.get_instances("towers"):
		tower.game = self
	route = map.get_layer("route")[0]
	_planned = map.get_waves()
	last_wave = _planned[-1]["wave"]
	wave = 1
	player = Player.new()
	_add(player, map.player_start_pos)

	var bounds: Rect2i = map.get_bounds()
	var cell: Vector2i = map.get_tile_layer("grass").tile_set.tile_size
	camera.limit_left = bounds.position.x * cell.x
	camera.limit_top = bounds.position.y * cell.y
	camera.limit_right = bounds.end.x * cell.x
	camera.limit_bottom = bounds.end.y * cell.y
	camera.position = player.position
	camera.reset_smoothing()


func _add(unit: Unit, place: Vector2) -> void:
	unit.game = self
	unit.position = place
	units.add_child(unit)


## Short enough to tell a friend.
func _short_seed() -> String:
	return str(randi_range(1, 999_999))
