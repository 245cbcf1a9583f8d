extends Node
## The first screen. Each game is a folder with a scene of its name, which also runs alone.

const GAMES: Dictionary[String, String] = {
	"battle": "Tank battle\nDestroy the towers and the patrols.",
	"defence": "Tower defence\nBuild a maze of towers, but never shut the way.",
	"crypt": "The crypt\nFind the keys, open the doors, and go down.",
	"endless": "Endless world\nDrive on for ever.",
}

var game: Node

@onready var _screen: CanvasLayer = $Screen
@onready var _column: VBoxContainer = $Screen/Column


func _ready() -> void:
	for folder: String in GAMES:
		var button: Button = Button.new()
		button.name = folder
		button.text = GAMES[folder]
		button.custom_minimum_size.y = 84
		button.add_theme_font_size_override(&"font_size", 20)
		button.pressed.connect(_play.bind(folder))
		_column.add_child(button)
	_show_screen()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_cancel") and game != null:
		game.queue_free()
		game = null
		_show_screen()


func _show_screen() -> void:
	_screen.show()
	var first: Button = _column.get_node(^"battle")
	first.grab_focus()


func _play(folder: String) -> void:
	_screen.hide()
	var scene: PackedScene = load("res://%s/%s.tscn" % [folder, folder])
	game = scene.instantiate()
	add_child(game)
