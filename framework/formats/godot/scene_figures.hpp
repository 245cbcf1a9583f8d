// Tile objects and image layers as Godot's sprites.
#pragma once

#include <map>

#include "tiled/drawn_art.hpp"

namespace mapstage {

/// The properties of a node that is shown with this look, but for its offset.
std::string look_text(bool visible, const Tint& tint);

class SceneFigures {
 public:
  /// `out` takes the resources. Both must outlive this.
  SceneFigures(const FileReader& files, std::string& out) : files_(files), out_(out) {}

  /// Adds what the figure needs to the resources. All calls come before the first node is written.
  void prepare(const tiled::Figure& figure);

  static std::string_view type_of(const tiled::Figure& figure) {
    return figure.frames.size() > 1 ? "AnimatedSprite2D" : "Sprite2D";
  }
  /// The properties of its node. `place` takes the pixels of its projection to those of the parent.
  std::string properties(const tiled::Figure& figure, const Transform& place) const;

 private:
  std::string id_of(const std::string& key) const;

  const FileReader& files_;
  std::string& out_;
  /// By the path of an image, or by those of an animation.
  std::map<std::string, std::size_t> numbers_;
};

}  // namespace mapstage
