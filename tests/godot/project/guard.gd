extends Node2D

@export var cell = Vector2i.ZERO
