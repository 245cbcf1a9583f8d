#include "rooms/support/casting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "mapstage/names.hpp"

namespace mapstage::stages::rooms {

Casting::Casting(std::span<const TemplateSpec> specs, const RoomGraph& plan) : Casting(specs) {
  for (int room = 0; room < plan.size(); ++room) {
    const int links = int(plan.links[room].size());
    if (cast(room, plan.rooms[room].role, links)) continue;
    throw ConfigError(fmt::format("{} cannot be built: {}", plan.label(room),
                                  obstacle(plan.rooms[room].role, links)));
  }
}

const std::vector<int>& Casting::serving(const std::string& role) {
  const auto [found, is_new] = serving_.try_emplace(role);
  if (!is_new) return found->second;
  std::vector<int> general;
  for (int template_id = 0; template_id < std::ssize(specs_); ++template_id) {
    const std::vector<std::string>& roles = specs_[template_id].roles;
    if (roles.empty()) general.push_back(template_id);
    if (std::ranges::any_of(roles, [&](const std::string& own) { return same_name(own, role); }))
      found->second.push_back(template_id);
  }
  if (found->second.empty()) found->second = std::move(general);
  return found->second;
}

std::string Casting::obstacle(const std::string& role, int links) {
  int most = -1;
  for (const int template_id : serving(role)) most = std::max(most, specs_[template_id].doors);
  if (most < 0) {
    return fmt::format(
        "no template has the role {}: add one, or one with no roles, which serves "
        "any",
        role);
  }
  if (most < links) {
    return fmt::format(
        "it needs {} doors, but no template for the role {} has more than {}: add "
        "one that has, or ask for fewer links",
        links, role, most);
  }
  return fmt::format(
      "every template for the role {} with {} or more doors has reached its limit: "
      "raise one, or add a template",
      role, links);
}

void Casting::assign(int room, int template_id) {
  const int old = std::exchange(rooms_[room].template_id, template_id);
  if (old >= 0) std::erase(holders_[old], room);
  if (template_id >= 0 && specs_[template_id].limit) holders_[template_id].push_back(room);
}

bool Casting::take(int room, int template_id, std::vector<bool>& tried) {
  if (tried[template_id] || specs_[template_id].doors < rooms_[room].links) return false;
  tried[template_id] = true;
  const auto makes_way = [&](int other) { return !rooms_[other].kept && take_any(other, tried); };
  const bool is_full =
      std::ssize(holders_[template_id]) >= specs_[template_id].limit.value_or(INT32_MAX);
  if (is_full && std::ranges::none_of(std::vector(holders_[template_id]), makes_way)) return false;
  assign(room, template_id);
  return true;
}

bool Casting::take_any(int room, std::vector<bool>& tried) {
  for (const bool limited : {false, true}) {
    for (const int template_id : *rooms_[room].serving) {
      if (specs_[template_id].limit.has_value() == limited && take(room, template_id, tried))
        return true;
    }
  }
  return false;
}

bool Casting::cast(int room, const std::string& role, int links) {
  if (room >= std::ssize(rooms_)) rooms_.resize(std::size_t(room) + 1);
  const Room before = rooms_[room];
  assign(room, -1);
  rooms_[room] = {&serving(role), links};
  std::vector<bool> tried(specs_.size());
  if (take_any(room, tried)) return true;
  rooms_[room] = {before.serving, before.links};
  assign(room, before.template_id);
  return false;
}

std::vector<int> Casting::choices(int room) const {
  std::vector<int> specs = *rooms_[room].serving;
  std::erase_if(specs,
                [&](int template_id) { return specs_[template_id].doors < rooms_[room].links; });
  return specs;
}

void Casting::deal(Random& random) {
  std::vector<int> order(rooms_.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  for (Room& room : rooms_) room.kept = false;
  for (const int room : order) draw(room, random);
}

void Casting::draw(int room, Random& random) {
  assign(room, -1);
  rooms_[room].kept = true;
  // The one that it had is among these, and is free.
  for (std::vector<int> left = choices(room);;) {
    const auto weight = [&](std::size_t i) { return specs_[left[i]].weight; };
    const auto drawn = left.begin() + std::ptrdiff_t(random.weighted(left.size(), weight));
    std::vector<bool> tried(specs_.size());
    if (take(room, *drawn, tried)) return;
    left.erase(drawn);
  }
}

}  // namespace mapstage::stages::rooms
