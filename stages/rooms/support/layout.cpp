// Rooms are added one link at a time, in the order of build_order.hpp. A room gets all its doors
// when it is placed. Of a few random places, the best is taken. When a step fails, the last steps
// are undone, now and then many of them, and its corridor may be longer the next time.
#include "rooms/support/layout.hpp"

#include <fmt/format.h>

#include "rooms/support/proposals.hpp"

namespace mapstage::stages::rooms {
namespace {

/// The setbacks after which all is undone.
constexpr int patience = 400;

int pitch_of(const Templates& templates, const Casting& casting, int rooms, Corridors corridors) {
  std::int64_t sides = 0;
  std::int64_t weights = 0;
  for (int room = 0; room < rooms; ++room) {
    for (const int template_id : casting.choices(room)) {
      const Rect rect = templates.drawings[template_id].shapes[0].rect();
      sides += std::int64_t{templates.specs[template_id].weight} * (rect.width + rect.height);
      weights += templates.specs[template_id].weight;
    }
  }
  return int(sides / (2 * weights)) + (corridors.shortest + corridors.longest) / 2;
}

class Builder {
 public:
  Builder(Run& run, const Templates& templates, Casting& casting, Draft& draft)
      : run_(run), templates_(templates), casting_(casting), draft_(draft) {}

  /// Returns the farthest step that it came to; past the last if it succeeded.
  std::size_t build() {
    const std::vector<Step>& steps = draft_.order.steps;
    std::vector<Moment> history(steps.size());
    std::vector<unsigned> misses(steps.size());
    std::vector<std::size_t> placed_at(steps.size());
    casting_.deal(run_.random());
    std::size_t next = 0;
    // The farthest step ever, and since the last fresh start.
    std::size_t farthest = 0;
    std::size_t frontier = 0;
    for (std::size_t effort = 20'000 + 100 * steps.size(); next < steps.size() && effort > 0;
         --effort) {
      const Step& step = steps[next];
      history[next] = now();
      draft_.slack = std::max(0, int(misses[next] / 2) - 1) % (2 * draft_.pitch);
      if (step.face.empty()) placed_at[step.to] = next;
      if (step.face.empty() ? add_room(step) : close(step, int(misses[next]))) {
        farthest = std::max(farthest, ++next);
        if (next > frontier) setbacks_ = 0;
        frontier = std::max(frontier, next);
        continue;
      }
      run_.checkpoint();
      // 1, 2, 1, 4, 1, 2, 1, 8... steps, so that each depth gets the same share of the time.
      std::size_t back = std::min(next, std::size_t{1} << std::countr_zero(++misses[next]));
      if (back >= 8) back = std::max(back, next - placed_at[step.from]);
      // The space that the last rooms lack may have been cut off long ago.
      if (++setbacks_ > patience) {
        setbacks_ = 1;
        back = next;
        frontier = 0;
        casting_.deal(run_.random());
      }
      return_to(history[next -= back]);
    }
    return farthest;
  }

 private:
  struct Moment {
    std::size_t board = 0;
    std::size_t corridors = 0;
    std::vector<Porch> porches{};
  };

  Moment now() const {
    return {draft_.board.now(), draft_.layout.corridors.size(), draft_.porches};
  }

  void return_to(const Moment& moment) {
    draft_.board.return_to(moment.board);
    draft_.layout.corridors.resize(moment.corridors);
    draft_.porches = moment.porches;
  }

  void drop_porch(LinkEnd end) {
    std::erase_if(draft_.porches, [&](const Porch& porch) { return porch.end == end; });
  }

  std::vector<Rect> reserved(LinkEnd but = {-1, -1}) const {
    std::vector<Rect> rects;
    for (const Porch& porch : draft_.porches) {
      if (porch.end != but) rects.push_back(porch.rect);
    }
    return rects;
  }

  /// A corridor is longer than wished only on the way round a face, or if there is no other way.
  Bends bends(const Step& step, int template_id, int tried) {
    if (step.from < 0) return Bends::never;
    const int facing = (draft_.exit(step.from, step.to).side + 2) % 4;
    const auto can_face = [&](const Shape& shape) {
      return std::ranges::find(shape.ports, facing, &Port::side) != shape.ports.end();
    };
    const bool may_stray = draft_.slack > 0 || (draft_.wish.longest > 0 && step.next >= 0);
    if ((may_stray && tried % 2 != 0) ||
        std::ranges::none_of(templates_.drawings[template_id].shapes, can_face))
      return Bends::freely;
    return draft_.wish.longest >= 3 && run_.random().chance(0.25) ? Bends::within_wish
                                                                  : Bends::never;
  }

  bool add_room(const Step& step) {
    drop_porch({step.from, step.to});
    // It pays most to choose well where a face is about to close.
    std::size_t wanted = draft_.order.around[step.to].size() > 1 ? 4 : 2;
    if (step.next >= 0) wanted = step.left == 0 ? 12 : 6;
    std::vector<Proposal> proposals;
    for (int tried = 0; tried < 48 && proposals.size() < wanted; ++tried) {
      if (tried % 12 == 0 && proposals.empty() && tried + setbacks_ > 0)
        casting_.draw(step.to, run_.random());
      const int template_id = casting_.template_of(step.to);
      const std::vector<Shape>& shapes = templates_.drawings[template_id].shapes;
      const Shape& shape = shapes[run_.random().below(shapes.size())];
      const Bends bending = bends(step, template_id, tried);
      if (auto proposal = propose(draft_, step, shape, bending, run_.random()))
        proposals.push_back(*std::move(proposal));
    }
    std::ranges::stable_sort(proposals, {}, &Proposal::score);
    const Moment before = now();
    for (Proposal& proposal : proposals) {
      proposal.room.template_id = casting_.template_of(step.to);
      if (settle(step, std::move(proposal))) return true;
      return_to(before);
    }
    return false;
  }

  /// Places the room, and lays its corridor if it can.
  bool settle(const Step& step, Proposal proposal) {
    const PlacedRoom& room = draft_.layout.rooms[step.to] = std::move(proposal.room);
    for (const Porch& porch : draft_.porches_of(step, room)) draft_.porches.push_back(porch);
    std::vector<Rect> way;
    if (proposal.length > 0) {
      way.push_back(draft_.exit(step.from, step.to).lane(*proposal.length, draft_.wish.width));
      if (!draft_.is_open(way[0])) return false;
    }
    draft_.board.take(room.rect().grown(-1));
    if (step.from < 0) return true;
    if (!proposal.length) {
      way = corridor(step, proposal.detour, INT32_MAX);
      if (way.empty()) return false;
    }
    lay(step, way);
    return (proposal.length && setbacks_ == 0) || !shuts_a_door_in(step, way);
  }

  bool shuts_a_door_in(const Step& step, std::span<const Rect> way) const {
    Rect built = draft_.layout.rooms[step.to].rect();
    for (const Rect stretch : way) built = built.joined(stretch);
    return std::ranges::any_of(draft_.porches, [&](const Porch& porch) {
      const bool closes = porch.rooms == 0 || (step.left == 0 && porch.end == step.closing);
      return !closes && overlap(built.grown(3), porch.rect) &&
             !draft_.board.leads_out(draft_.doorstep(porch.port), 2 * draft_.pitch,
                                     reserved(porch.end));
    });
  }

  std::vector<Rect> corridor(const Step& step, int detour, int longest) const {
    const Port start = draft_.exit(step.from, step.to);
    const Rect first = draft_.doorstep(start);
    const Rect last = draft_.doorstep(draft_.exit(step.to, step.from));
    longest = std::min(longest, manhattan(corner(first), corner(last)) + detour);
    return draft_.board.corridor(first, last, start.side % 2 != 0, longest, reserved());
  }

  void lay(const Step& step, std::span<const Rect> way) {
    for (const Rect stretch : way) {
      draft_.board.take(stretch);
      draft_.layout.corridors.push_back(stretch);
    }
    if (!draft_.order.on_loop[step.from] || !draft_.order.on_loop[step.to]) return;
    std::vector<Cell> line{draft_.layout.rooms[step.from].rect().middle(),
                           corner(draft_.exit(step.from, step.to).mouth)};
    for (std::size_t i = 1; i < way.size(); ++i) line.push_back(corner(way[i].clipped(way[i - 1])));
    line.push_back(corner(draft_.exit(step.to, step.from).mouth));
    line.push_back(draft_.layout.rooms[step.to].rect().middle());
    std::int64_t swept = 0;
    for (std::size_t i = 1; i < line.size(); ++i) swept += cross(line[i - 1], line[i]);
    swept_[{step.from, step.to}] = swept;
    swept_[{step.to, step.from}] = -swept;
  }

  bool close(const Step& step, int misses) {
    drop_porch({step.from, step.to});
    drop_porch({step.to, step.from});
    const int longest =
        std::max(draft_.wish.longest, draft_.pitch) + std::min(misses, 100) * (3 + misses / 2);
    const std::vector<Rect> way = corridor(step, longest, longest);
    if (way.empty()) return false;
    lay(step, way);
    // Round the wrong side, the corridor would shut in all the doors that still wait.
    std::int64_t area = 0;
    for (std::size_t i = 0; i < step.face.size(); ++i)
      area += swept_[{step.face[i], step.face[(i + 1) % step.face.size()]}];
    return area < 0 || draft_.porches.empty();
  }

  Run& run_;
  const Templates& templates_;
  Casting& casting_;
  Draft& draft_;
  /// For each link of a loop, its term in the shoelace formula for an area.
  std::map<LinkEnd, std::int64_t> swept_;
  /// How many steps have failed since the last one that was new.
  int setbacks_ = 0;
};

}  // namespace

Casting cast_to_fit(const RoomGraph& plan, const Templates& templates, Size size) {
  Casting casting(templates.specs, plan);
  std::int64_t needed = 0;
  for (int room = 0; room < plan.size(); ++room) {
    std::int64_t least = INT64_MAX;
    for (const int template_id : casting.choices(room)) {
      for (const Shape& shape : templates.drawings[template_id].shapes) {
        // Neighbours can share a wall.
        const Rect rect = shape.rect();
        if (rect.width <= size.width && rect.height <= size.height)
          least = std::min(least, std::int64_t{rect.width - 1} * (rect.height - 1));
      }
    }
    if (least == INT64_MAX) {
      throw ConfigError(
          fmt::format("every template for {} is larger than the map of {}×{} cells: "
                      "enlarge it",
                      plan.label(room), size.width, size.height));
    }
    needed += least;
  }
  if (needed <= std::int64_t{size.width - 1} * (size.height - 1)) return casting;
  throw ConfigError(fmt::format(
      "the plan is too large for the map: its {} rooms cover at least {} "
      "cells, and {}×{} has {}. Give it about three times what they cover",
      plan.size(), needed, size.width, size.height, std::int64_t{size.width} * size.height));
}

Layout lay_out(Run& run, const RoomGraph& plan, const Templates& templates, Corridors corridors,
               Mask space) {
  const Size size = run.frame().size;
  Casting casting = cast_to_fit(plan, templates, size);
  const BuildOrder order(plan, run.random());
  const int pitch = pitch_of(templates, casting, plan.size(), corridors);
  Draft draft{order,
              corridors,
              size,
              pitch,
              {std::move(space), pitch * 3 / 4, run.scratch<PathFinder>()},
              {std::vector<PlacedRoom>(plan.rooms.size()), {}}};
  const std::size_t reached = Builder(run, templates, casting, draft).build();
  if (reached == order.steps.size()) return std::move(draft.layout);
  const Step& step = order.steps[reached];
  throw ConfigError(fmt::format(
      "{} finds no place in {}×{} cells: enlarge the map, {}or use fewer rooms or loops",
      step.face.empty()
          ? plan.label(step.to)
          : fmt::format("the link from {} to {}", plan.label(step.from), plan.label(step.to)),
      size.width, size.height, corridors.shortest > 0 ? "lower corridor_length, " : ""));
}

}  // namespace mapstage::stages::rooms
