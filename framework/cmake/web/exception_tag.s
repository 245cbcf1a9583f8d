# What marks an exception as C++'s. A side module would otherwise import it, and Godot has none.
.tagtype __cpp_exception i32
.globl __cpp_exception
.hidden __cpp_exception
__cpp_exception:
