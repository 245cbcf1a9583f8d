#include "rooms/support/casting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "mapstage/names.hpp"

namespace mapstage::stages::rooms {

Casting::Casting(std::span<const Offer> offers, const RoomGraph& plan) : Casting(offers) {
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
  for (int offer = 0; offer < std::ssize(offers_); ++offer) {
    const std::vector<std::string>& roles = offers_[offer].roles;
    if (roles.empty()) general.push_back(offer);
    if (std::ranges::any_of(roles, [&](const std::string& own) { return same_name(own, role); }))
      found->second.push_back(offer);
  }
  if (found->second.empty()) found->second = std::move(general);
  return found->second;
}

std::string Casting::obstacle(const std::string& role, int links) {
  int most = -1;
  for (const int offer : serving(role)) most = std::max(most, offers_[offer].doors);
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

void Casting::assign(int room, int offer) {
  const int old = std::exchange(rooms_[room].offer, offer);
  if (old >= 0) std::erase(holders_[old], room);
  if (offer >= 0 && offers_[offer].limit) holders_[offer].push_back(room);
}

bool Casting::take(int room, int offer, std::vector<bool>& tried) {
  if (tried[offer] || offers_[offer].doors < rooms_[room].links) return false;
  tried[offer] = true;
  const auto makes_way = [&](int other) { return !rooms_[other].kept && take_any(other, tried); };
  const bool is_full = std::ssize(holders_[offer]) >= offers_[offer].limit.value_or(INT32_MAX);
  if (is_full && std::ranges::none_of(std::vector(holders_[offer]), makes_way)) return false;
  assign(room, offer);
  return true;
}

bool Casting::take_any(int room, std::vector<bool>& tried) {
  for (const bool limited : {false, true}) {
    for (const int offer : *rooms_[room].serving) {
      if (offers_[offer].limit.has_value() == limited && take(room, offer, tried)) return true;
    }
  }
  return false;
}

bool Casting::cast(int room, const std::string& role, int links) {
  if (room >= std::ssize(rooms_)) rooms_.resize(std::size_t(room) + 1);
  const Room before = rooms_[room];
  assign(room, -1);
  rooms_[room] = {&serving(role), links};
  std::vector<bool> tried(offers_.size());
  if (take_any(room, tried)) return true;
  rooms_[room] = {before.serving, before.links};
  assign(room, before.offer);
  return false;
}

std::vector<int> Casting::choices(int room) const {
  std::vector<int> offers = *rooms_[room].serving;
  std::erase_if(offers, [&](int offer) { return offers_[offer].doors < rooms_[room].links; });
  return offers;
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
    const auto weight = [&](std::size_t i) { return offers_[left[i]].weight; };
    const auto drawn = left.begin() + std::ptrdiff_t(random.weighted(left.size(), weight));
    std::vector<bool> tried(offers_.size());
    if (take(room, *drawn, tried)) return;
    left.erase(drawn);
  }
}

}  // namespace mapstage::stages::rooms
