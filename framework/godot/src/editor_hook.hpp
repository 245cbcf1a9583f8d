// Starts the add-on's editor plugin, editor/plugin.gd. Were that an ordinary plugin, whoever forgot
// to enable it would export a game without its configs.
#pragma once

namespace mapstage::godot {

void add_editor_hook();
void remove_editor_hook();

}  // namespace mapstage::godot
