// Gathers the rows of the layer `drawn`, which tiled/drawn.hpp describes, while a map is read.
#pragma once

#include "mapstage/drawing.hpp"
#include "tiled/read/layout.hpp"

namespace mapstage::tiled {

class Remembered {
 public:
  /// The last two must outlive this.
  Remembered(Node root, const Layout& layout, const Import& file)
      : root_(root), layout_(layout), file_(file) {}

  /// `name` is what the map calls it. Generated objects are made anew, and so need only a place.
  void add_layer(Node layer, const std::string& name, bool generated = false);
  /// The text of an object, whose position is to count from `corner`.
  std::string object(const Object& object, Position corner) const;

  /// Empty for a map that Mapstage wrote and that no designer has added to.
  Records finish(Records tilesets) &&;

 private:
  void add_outline(Node from, Node to);
  void add_image(Node layer);

  Node root_;
  const Layout& layout_;
  const Import& file_;
  std::map<Node, std::string> names_;
  Records rows_;
  std::map<std::string, std::string> images_;
  std::size_t image_bytes_ = 0;
  bool lacks_image_ = false;
};

}  // namespace mapstage::tiled
