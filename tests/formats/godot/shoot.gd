## For each argument SCENE,WIDTH,HEIGHT,LEFT saves SCENE.png, with the scene's origin at (LEFT, 0).
extends SceneTree

## That of Mapstage's pictures.
const BACKGROUND: Color = Color("1e1f2f")


func _initialize() -> void:
	# Animations stay on their first frame.
	Engine.time_scale = 0
	RenderingServer.set_default_clear_color(BACKGROUND)
	for argument: String in OS.get_cmdline_user_args():
		var words: PackedStringArray = argument.split(",")
		var view: SubViewport = SubViewport.new()
		view.size = Vector2i(int(words[1]), int(words[2]))
		view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		var packed: PackedScene = load(words[0])
		var scene: Node2D = packed.instantiate()
		scene.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
		scene.position.x = int(words[3])
		view.add_child(scene)
		root.add_child(view)
		await process_frame
		await RenderingServer.frame_post_draw
		view.get_texture().get_image().save_png(words[0] + ".png")
		view.free()
	quit()
