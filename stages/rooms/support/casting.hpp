// Which template each room of a plan takes: a bipartite matching, since templates have limits.
#pragma once

#include <functional>
#include <map>

#include "mapstage/rooms.hpp"

namespace mapstage::stages::rooms {

/// What a plan needs to know of a template.
struct TemplateSpec {
  std::string name;
  /// With none, it serves every role that no template names.
  std::vector<std::string> roles{};
  int weight = 1;
  /// The most rooms that may take it.
  std::optional<int> limit{};
  /// The most links that it has doors for.
  int doors = 0;
};

/// What the stage that makes the layer `plan` and the one that lays it out tell each other.
struct PlanNotes {
  /// Until a stage says otherwise, a room can have any number of links.
  std::vector<TemplateSpec> specs{{.name = "any", .doors = max_planned_rooms}};
  /// The largest plan that a seed may get, with some templates. Throws ConfigError.
  std::function<RoomGraph(std::span<const TemplateSpec>)> sample;
};

/// Every room that was cast has a template, whatever is asked of the others.
class Casting {
 public:
  explicit Casting(std::span<const TemplateSpec> specs) : specs_(specs), holders_(specs.size()) {}
  /// Casts a whole plan. Throws ConfigError, naming a room that no template is left for.
  Casting(std::span<const TemplateSpec> specs, const RoomGraph& plan);

  /// Gives a room a role and a number of links. If no template is left for that, nothing changes.
  bool cast(int room, const std::string& role, int links);
  /// Why `cast` refuses.
  std::string obstacle(const std::string& role, int links);

  /// The templates that have a room's role and enough doors.
  std::vector<int> choices(int room) const;
  /// Draws one of those for every room, by weight. The rooms take turns at random, so that the
  /// templates with a limit do not all go to the first.
  void deal(Random& random);
  /// Draws again for one room, from those that no other needs.
  void draw(int room, Random& random);
  int template_of(int room) const { return rooms_[room].template_id; }

 private:
  struct Room {
    const std::vector<int>* serving = nullptr;
    int links = 0;
    int template_id = -1;
    /// It does not make way for another.
    bool kept = false;
  };

  const std::vector<int>& serving(const std::string& role);
  void assign(int room, int template_id);
  /// These move other rooms to make space, and try no template that is in `tried`.
  bool take(int room, int template_id, std::vector<bool>& tried);
  bool take_any(int room, std::vector<bool>& tried);

  std::span<const TemplateSpec> specs_;
  std::map<std::string, std::vector<int>> serving_;
  std::vector<Room> rooms_;
  /// For each template with a limit, the rooms that have it.
  std::vector<std::vector<int>> holders_;
};

}  // namespace mapstage::stages::rooms
