# For platforms.sh: a plugin that reads files, so that its host's errors pass through it.
mapstage_add_plugin(drawing_plugin ../plugins/drawing/drawing.cpp)
set_target_properties(drawing_plugin PROPERTIES EXCLUDE_FROM_ALL ON)
