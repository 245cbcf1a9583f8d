extends Node2D

var cell = Vector2i.ZERO
var fish = 0
