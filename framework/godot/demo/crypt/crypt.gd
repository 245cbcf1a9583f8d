extends Node2D
## A floor of the built-in crypt. All that the hero does is a change of the map, so a saved game is
## the seed, the map's changes, and the hero.

const SAVE: String = "user://crypt.json"
const STEP_SECONDS: float = 0.11
## What meeting each thing does to the hero's health and gold. The thing is then gone.
const MEETINGS: Dictionary[String, Vector2i] = {
	"bat": Vector2i(-1, 1),
	"skeleton": Vector2i(-2, 3),
	"ghost": Vector2i(-3, 5),
	"lich": Vector2i(-8, 50),
	"spikes": Vector2i(-1, 0),
	"potion": Vector2i(8, 0),
	"coins": Vector2i(0, 5),
	"chest": Vector2i(4, 20),
	"barrel": Vector2i(1, 0),
}

var cell: Vector2i
var level: int = 1
var health: int = 30
var gold: int = 0
var keys: Array = []
## The cells that a click has sent the hero along.
var path: Array[Vector2i] = []

var _until_step: float = 0.0
var _news: String = ""

@onready var map: MapstageMap = $Map
@onready var _hero: Node2D = $Hero
@onready var _caption: Caption = $Caption


func _ready() -> void:
	_enter(randi())


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_action_pressed(&"fire"):
		var click: InputEventMouseButton = make_input_local(event)
		path = map.find_path(cell, map.position_to_cell(click.position)).slice(1)
	elif event.is_action_pressed(&"save"):
		save_game()
	elif event.is_action_pressed(&"load"):
		load_game()


func _physics_process(delta: float) -> void:
	var way: Vector2i = Vector2i(Input.get_vector(&"left", &"right", &"up", &"down").sign())
	if way != Vector2i.ZERO:
		var is_across: bool = way.x != 0 and not map.is_blocked(cell + Vector2i(way.x, 0))
		path = [cell + (Vector2i(way.x, 0) if is_across else Vector2i(0, way.y))]
	_until_step -= delta
	if path and _until_step <= 0.0 and health > 0:
		_until_step = STEP_SECONDS
		_step(path[0])
	if way != Vector2i.ZERO:
		path.clear()
	_hero.position = _hero.position.lerp(map.cell_to_position(cell), 0.4)
	var room: String = map.get_room(cell).get("role", "corridor")
	var status: Array = [level, room, maxi(health, 0), gold, ", ".join(keys) if keys else "none"]
	_caption.status.text = "Floor %d, %s      Health %d      Gold %d      Keys: %s" % status
	_caption.status.text += "      " + (_news if health > 0 else "You have died.")


func save_game() -> void:
	var hero: Array = [cell.x, cell.y, level, health, gold, keys]
	var saved: Dictionary = {"seed": map.get_seed(), "changes": map.get_changes(), "hero": hero}
	FileAccess.open(SAVE, FileAccess.WRITE).store_string(JSON.stringify(saved))
	_news = "Saved."


func load_game() -> void:
	if not FileAccess.file_exists(SAVE):
		return
	var saved: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(SAVE))
	var hero: Array = saved["hero"]
	level = hero[2]
	_enter(saved["seed"])
	if map.apply_changes(saved["changes"]) != OK:
		_news = "That game is for another map."
		return
	cell.x = hero[0]
	cell.y = hero[1]
	health = hero[3]
	gold = hero[4]
	keys = hero[5]
	_news = "Loaded."


func _enter(map_seed: Variant) -> void:
	map.seed = map_seed
	map.overrides["params.floor"] = level
	map.generate()
	cell = map.position_to_cell(map.player_start_pos)
	_hero.position = map.player_start_pos
	keys = []
	path.clear()


func _step(to: Vector2i) -> void:
	_news = ""
	for lock: Dictionary in map.get_locks():
		if lock["cell"] == to and lock["key"] not in keys:
			_news = "This door needs the %s key." % lock["key"]
		elif lock["cell"] == to:
			map.remove_point("locks", to)
	if _news or map.is_blocked(to):
		path.clear()
		return
	cell = path.pop_front()
	for key: Dictionary in map.get_keys():
		if key["cell"] == cell:
			keys.append(key["key"])
			map.remove_point("keys", cell)
	var thing: String = map.get_cell("items", cell)
	if thing in MEETINGS:
		health += MEETINGS[thing].x
		gold += MEETINGS[thing].y
		map.set_cell("items", cell, "")
	elif thing == "stairs_down":
		level += 1
		_enter(randi())
