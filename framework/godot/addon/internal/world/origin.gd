@tool
extends RefCounted
## Where cells are on a world's node. A float cannot tell pixels apart a million of them away from
## 0, so positions count from a cell that stays near the player.

## The cell that is where a map has (0, 0).
var cell: Vector2i = Vector2i.ZERO
## It knows the size and shape of a cell.
var sample: MapstageData = MapstageData.new()


## The middle of some cells.
func middle_of(cells: Rect2i) -> Vector2:
	return sample.to_pixels(Vector2(cells.position - cell) + Vector2(cells.size) / 2)


## The position of a TileMapLayer whose cell (0, 0) is this one.
func offset_of(first: Vector2i) -> Vector2:
	return sample.to_pixels(Vector2(first - cell)) - sample.to_pixels(Vector2.ZERO)


func cell_at(place: Vector2) -> Vector2i:
	return sample.cell_at(place) + cell


## A rectangle round the cells of [param world] that its viewport shows, as far as they are within
## [param most] cells of the middle.
func cells_on_screen(world: Node2D, most: int) -> Rect2i:
	var screen: Rect2 = world.get_viewport_rect()
	var to_own: Transform2D = world.get_global_transform_with_canvas().affine_inverse()
	var middle: Rect2i = Rect2i(cell_at(to_own * screen.get_center()), Vector2i.ONE)
	var seen: Rect2i = middle
	for corner: Vector2 in [Vector2.ZERO, Vector2.RIGHT, Vector2.DOWN, Vector2.ONE]:
		seen = seen.merge(Rect2i(cell_at(to_own * (screen.size * corner)), Vector2i.ONE))
	return seen.intersection(middle.grow(most))
