// Tells the members of a group that they build the sites of an endless world.
#pragma once

#include "mapstage/declaration.hpp"

namespace mapstage::stages {

struct EndlessSites {
  bool has_begun = false;

  /// For the group. The note is about the whole world, so any slot would do.
  static void note(Declaration& declare) { declare.notes<EndlessSites>(0)->has_begun = true; }

  /// After such a group has begun, only members are declared over a finite map.
  static bool hold(Declaration& declare) {
    return declare.notes<EndlessSites>(0)->has_begun && !declare.is_endless();
  }
};

}  // namespace mapstage::stages
