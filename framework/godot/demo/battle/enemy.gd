class_name Enemy
extends Unit
## A tank or a missile vehicle, which follows the road from each stop of its own patrol to the next.

var _speed: float
var _patrol: Array[Vector2]
var _stop: int = 0
## How far along the road it is, in cells.
var _progress: int = 0
var _agent: NavigationAgent2D = NavigationAgent2D.new()


## [param plan] is a row of [method MapstageMap.get_waves].
func _init(plan: Dictionary) -> void:
	_speed = plan["speed"]
	_patrol = plan["patrol"]
	if plan["kind"] == "missile":
		fires_missiles = true
		colour = Color("d9a033")
		max_health = 2
		reload_seconds = 3.0
	add_to_group(&"hostile")
	add_to_group(&"enemies")
	# The shortest path would scrape along the corners of stones.
	_agent.path_postprocessing = NavigationPathQueryParameters2D.PATH_POSTPROCESSING_EDGECENTERED
	add_child(_agent)


func _physics_process(delta: float) -> void:
	if _agent.is_navigation_finished():
		_agent.target_position = _next_target()
	drive(global_position.direction_to(_agent.get_next_path_position()), _speed, delta)
	if not attack(620.0 if fires_missiles else 440.0, delta):
		aim = rotate_toward(aim, heading, 2.0 * delta)


## A place two cells along the road. Sent straight to the stop, navigation would cut across grass.
func _next_target() -> Vector2:
	if game.route[_progress] == game.map.position_to_cell(_patrol[_stop]):
		_stop = (_stop + 1) % _patrol.size()
	var goal: int = game.route.find(game.map.position_to_cell(_patrol[_stop]))
	_progress += clampi(goal - _progress, -2, 2)
	return game.map.cell_to_position(game.route[_progress])
