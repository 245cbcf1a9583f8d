extends TileMapLayer
## Turns off edge connections for this layer's navigation. Tiles join without them, and with them a
## path slips between two blocked cells that touch at a corner.


func _init() -> void:
	# Once is not enough: the server overlooks a change to a region that it is still building.
	NavigationServer2D.map_changed.connect(_turn_off_edge_connections)


func _turn_off_edge_connections(map: RID) -> void:
	if not is_inside_tree() or map != get_navigation_map():
		return
	for region: RID in NavigationServer2D.map_get_regions(map):
		if NavigationServer2D.region_get_owner_id(region) == get_instance_id():
			NavigationServer2D.region_set_use_edge_connections(region, false)
