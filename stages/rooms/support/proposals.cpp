#include "rooms/support/proposals.hpp"

namespace mapstage::stages::rooms {
namespace {

/// A room that needs most of its doors takes them from a set in which none clash.
const std::vector<Port>& ports_of(const Shape& shape, std::size_t links) {
  return links > 2 && 2 * links > shape.spread.size() + 1 ? shape.spread : shape.ports;
}

std::optional<Proposal> first_room(const Draft& draft, const Shape& shape, Random& random) {
  const Cell spare{draft.size.width - shape.rect().width, draft.size.height - shape.rect().height};
  if (spare.x < 0 || spare.y < 0) return std::nullopt;
  const int x = random.between(0, spare.x);
  const int y = random.between(0, spare.y);
  return Proposal{{.shape = &shape, .origin = {x, y}}};
}

std::optional<Proposal> next_room(const Draft& draft, const Step& step, const Shape& shape,
                                  Bends bends, Random& random) {
  const Port from = draft.exit(step.from, step.to);
  const auto faces = [&](const Port* port) { return port->side == (from.side + 2) % 4; };
  const std::vector<Port>& ports = ports_of(shape, draft.order.around[step.to].size());
  const std::size_t first = random.below(ports.size());
  const Port* entry = &ports[first];
  for (std::size_t i = 1; i < ports.size() && bends == Bends::never && !faces(entry); ++i)
    entry = &ports[(first + i) % ports.size()];
  if (bends == Bends::never && !faces(entry)) return std::nullopt;

  Proposal proposal{{.shape = &shape}};
  Cell& origin = proposal.room.origin;
  int length = random.between(draft.wish.shortest, draft.wish.longest + draft.slack);
  if (bends != Bends::never) {
    const bool is_free = bends == Bends::freely;
    const int reach =
        is_free ? length + (faces(entry) ? 2 : draft.pitch) : length - draft.wish.width;
    if (reach < 0) return std::nullopt;
    const int ahead = random.between(0, reach);
    const int sideways = is_free ? random.between(0, reach) : reach - ahead;
    const Cell aside = steps[(from.side + (random.chance(0.5) ? 1 : 3)) % 4];
    origin = corner(draft.doorstep(from)) + times(steps[from.side], ahead) +
             times(aside, sideways) - corner(draft.doorstep(*entry));
    proposal.detour = is_free ? draft.pitch + 3 * draft.slack : 0;
    proposal.score = 1 + 2 * std::max(0, ahead + sideways + draft.wish.width - draft.wish.longest);
    length = draft.wish.width;
  } else {
    if (length == 0 && entry->mouth.area() != from.mouth.area()) length = 1;
    const Cell gap = times(steps[from.side], length == 0 ? 0 : length + 1);
    origin = corner(from.mouth) + gap - corner(entry->mouth);
    proposal.score = 2 * std::max(0, length - draft.wish.longest);
    proposal.length = length;
  }
  if (length > 0 && !draft.is_open(entry->moved(origin).lane(length, draft.wish.width)))
    return std::nullopt;
  proposal.room.exits.emplace_back(*entry, step.from);
  return proposal;
}

/// Adds a port for each link but the way in, on a side of its own if there is one.
bool add_exits(const Draft& draft, const Step& step, PlacedRoom& room, Random& random) {
  const std::size_t links = draft.order.around[step.to].size();
  const std::vector<Port>& ports = ports_of(*room.shape, links);
  const LinkEnd partner = step.left == 0 ? step.closing : LinkEnd{-1, -1};
  const auto suits = [&](const Port& port, bool own_side) {
    const auto is_near = [&](const std::pair<Port, int>& other) {
      return (own_side && other.first.side == port.side) ||
             clash(port, other.first, draft.wish.width);
    };
    return std::ranges::none_of(room.exits, is_near) &&
           draft.is_open(draft.porch_floor(port.moved(room.origin)), partner);
  };
  while (room.exits.size() < links) {
    const std::size_t first = random.below(ports.size());
    std::size_t i = 0;
    while (i < 2 * ports.size() && !suits(ports[(first + i) % ports.size()], i < ports.size())) ++i;
    if (i == 2 * ports.size()) return false;
    room.exits.emplace_back(ports[(first + i) % ports.size()], -1);
  }
  return true;
}

/// Says where each exit leads. On a loop, they follow the embedding.
void assign_links(const Draft& draft, const Step& step, PlacedRoom& room, Random& random) {
  std::vector<int> others = draft.order.around[step.to];
  if (others.empty()) return;
  std::ranges::sort(room.exits, {}, [](const auto& exit) { return clockwise(exit.first); });
  if (!draft.order.on_loop[step.to]) random.shuffle(others);
  if (step.from >= 0) {
    std::rotate(others.begin(), std::ranges::find(others, step.from), others.end());
    std::rotate(room.exits.begin(),
                std::ranges::find(room.exits, step.from, &std::pair<Port, int>::second),
                room.exits.end());
  } else {
    std::rotate(others.begin(), others.begin() + random.below(std::ssize(others)), others.end());
  }
  for (std::size_t i = 0; i < others.size(); ++i) room.exits[i].second = others[i];
}

/// How far a room on the way round a face is from where the rest of the way can easily close it.
int straying(const Draft& draft, const Step& step, const PlacedRoom& room) {
  const Cell end = corner(draft.doorstep(draft.exit(step.closing.first, step.closing.second)));
  const Cell before = corner(draft.doorstep(draft.exit(step.from, step.to)));
  const Port exit = room.exit(step.next);
  const Cell after = corner(draft.doorstep(exit));
  const int distance = manhattan(after, end);
  const int farthest = step.left * draft.pitch;
  const int nearest = std::min(step.left, step.done) * draft.pitch * 2 / 3;
  const bool turns_right = cross(before - end, room.rect().middle() - end) > 0;
  const bool faces_away =
      step.left <= step.done && manhattan(after + steps[exit.side], end) > distance;
  return 2 * std::max({distance - farthest, nearest - distance, 0}) +
         (int(turns_right) + int(faces_away)) * draft.pitch;
}

/// How much the doors that wait lack of the space that their rooms would like; empty if one has far
/// too little. On a crowded map this makes rooms hug each other, which keeps the rest in one piece.
std::optional<int> crowding(const Draft& draft, const Step& step, const PlacedRoom& room) {
  std::vector<Porch> porches = draft.porches_of(step, room);
  const auto greatest = std::ranges::max_element(draft.porches, {}, &Porch::rooms);
  for (const Porch& porch : draft.porches) {
    const bool is_near = overlap(porch.rect, room.rect().grown(draft.pitch));
    if (porch.end != step.closing && (is_near || &porch == &*greatest)) porches.push_back(porch);
  }
  int score = 0;
  for (const Porch& porch : porches) {
    const int rooms = std::min(porch.rooms, step.later);
    if (rooms == 0) continue;
    // A room takes about three blocks.
    const int plenty = 7 * rooms;
    const Cell ahead = corner(draft.doorstep(porch.port)) + times(steps[porch.port.side], 2);
    const int space =
        draft.board.space_beyond(ahead, porch.port.side, room.rect().grown(-1), plenty);
    // Small rooms on a narrow map slip between the blocks.
    if (rooms > 3 && space < rooms * (rooms > 12 ? 2 : 1) && draft.slack < draft.pitch)
      return std::nullopt;
    const int lack = std::max(0, plenty - space);
    score += 3 * lack + 3 * draft.pitch * lack / plenty;
  }
  return score;
}

}  // namespace

std::optional<Proposal> propose(const Draft& draft, const Step& step, const Shape& shape,
                                Bends bends, Random& random) {
  if (shape.spread.size() < draft.order.around[step.to].size()) return std::nullopt;
  std::optional<Proposal> proposal = step.from < 0 ? first_room(draft, shape, random)
                                                   : next_room(draft, step, shape, bends, random);
  if (!proposal || !draft.is_open(proposal->room.rect().grown(-1)) ||
      !add_exits(draft, step, proposal->room, random)) {
    return std::nullopt;
  }
  assign_links(draft, step, proposal->room, random);
  const std::optional<int> crowded = crowding(draft, step, proposal->room);
  if (!crowded) return std::nullopt;
  proposal->score += *crowded + (step.next < 0 ? 0 : straying(draft, step, proposal->room));
  return proposal;
}

}  // namespace mapstage::stages::rooms
