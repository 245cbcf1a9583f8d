@tool
extends "../suite.gd"


func pond_map(settings = "", more = ""):
	var text = "extends: battle_tank\nstages:\n  - {use: ponds, %s}\n%s" % [settings, more]
	var map = new_map({config = write("user://%d.yaml" % text.hash(), text)})
	map.register_stage("ponds", load("res://ponds.gd"))
	return map


func test_a_script_stage_gets_typed_settings_and_writes_every_kind():
	var settings = 'count: "4", chance: 1, depth: very_deep, corner: [5, 6], tags: [a], label: 湖'
	var map = pond_map(settings)
	map.scenes["pond_points"] = load("res://thing.tscn")
	same(map.generate(), OK)
	var cells = map.get_layer("streams")[0]
	same([cells.size(), map.get_node("ponds").get_used_cells().size()], [4, 4])
	for cell in cells:
		same([map.is_blocked(cell), map.get_cell("depths", cell)], [true, -3])
	same(map.get_layer("depths").count(-3), 4)
	same(map.get_layer("shores"), [{"label": "湖", "rect": Rect2i(5, 6, 1, 1)}])
	var notes = map.get_layer("notes")[0]
	same([notes.chance, notes.depth, notes.tags], [1.0, 1, ["a"]])
	same(map.get_instances("pond_points").map(func(thing): return thing.fish), [1, 2, 3, 4])


func test_a_setting_can_be_a_selection_or_an_expression():
	var map = pond_map('count: 1 + 2, where: "x < 10 and y >= map.height - 4"')
	same(map.generate(), OK)
	same(map.get_layer("notes")[1].selected, 40)
	var cells = map.get_layer("streams")[0]
	same(cells.map(func(cell): return cell.x < 10 and cell.y > 17), [true, true, true])
	check_error(pond_map("where: raod"), "did you mean road")


func test_its_stream_follows_the_seed_on_any_thread():
	var map = pond_map()
	map.generate()
	var first = [map.get_hash(), map.get_layer("notes")]
	map.seed = 8
	map.generate()
	check(map.get_layer("notes") != first[1])
	map.seed = 7
	same(await map.generate_async(), OK)
	same([map.get_hash(), map.get_layer("notes")], first)


func test_its_layers_can_be_renamed():
	var map = pond_map("layers: {ponds: lakes}")
	map.generate()
	same(map.get_layer("lakes").water.size(), 2)


func test_its_mistakes_are_errors():
	check_error(pond_map("count: 21"), "expected a whole number from 0 to 20")
	check_error(pond_map("cuont: 2"), "did you mean count")
	check_error(pond_map("depth: dry"), "shallow")
	check_error(pond_map("before: road"), "free")
	check_error(pond_map("fault: undeclared"), "uses the layer road without declaring")
	check_error(pond_map("fault: outside"), "999")
	check_error(pond_map("fault: gives_up"), "seed 7: ponds: too dry")
	check_error(pond_map("fault: script_error"), "did not return true")
	var map = pond_map()
	map.register_stage("thing", load("res://thing.gd"))
	check_error(map, "extends MapstageStage")
	map = pond_map()
	map.register_stage("grass", load("res://ponds.gd"))
	check_error(map, "already registered")


func test_a_plugin_loads_only_when_listed():
	var map = pond_map("", "  - {use: flags, count: 3}")
	check_error(map, "unknown stage flags")
	map.plugins = ["res://flags.so"]
	same(map.generate(), OK)
	same([map.get_points("flags").size(), map.get_metric("flag_count")], [3, 3.0])
	map.overrides = {"flags.count": 99}
	check_error(map, "the flags do not fit")
	map.plugins = ["res://missing"]
	check_error(map, "missing")
