#include "sim/blit/search.h"

#include <set>

#include "sim/host/progress.h"
#include "sim/host/workers.h"
#include "sim/report/format.h"

namespace halfwave::blit {
namespace {

using Shapes = std::vector<Shape>;

bool SharesBlocks(const Variant& variant) { return variant.blocks && variant.blocks->shared != 0; }

template <class Value>
Shapes Varied(const Shapes& shapes, Value Shape::* choice, const std::vector<Value>& values) {
  Shapes varied;
  for (const Shape& shape : shapes) {
    for (const Value value : values) varied.emplace_back(shape).*choice = value;
  }
  return varied;
}

// The first value of each list of choices is the one that the search starts with.
class Searcher {
 public:
  Searcher(const Bench& bench, const Choices& choices)
      : bench_(bench),
        task_(bench.task()),
        choices_(choices),
        waves_(choices.wave ? std::vector{*choices.wave} : std::vector{64U, 32U}),
        clauses_(Switch(choices.clauses)),
        a16_(Switch(choices.a16)) {
    if (choices.d16 && choices.fp16 && task_.AllowsFp16()) data_.push_back(Data::Fp16);
    if (choices.d16 && task_.AllowsD16()) data_.push_back(Data::D16);
    data_.push_back(Data::Wide);
  }

  Ranking Rank() && {
    const Shapes first = WithEachLane();
    if (choices_.exhaustive) {
      const Shapes dispatches = Varied(WithEachGroup(first), &Shape::wave, waves_);
      Try(Varied(Varied(Varied(dispatches, &Shape::clauses, clauses_), &Shape::data, data_), &Shape::a16,
                 a16_));
    } else {
      Try(first);
      Try(WithEachGroup({Leader()}));
      // Clauses and narrow registers matter more where a lane has several pixels.
      const auto several = std::ranges::find_if(
          ranking_.variants, [](const Variant& variant) { return Extent{variant.shape.lane}.Volume() > 1; });
      Try(WithOneChange({Leader(), several != ranking_.variants.end() ? several->shape : Leader()}));
    }
    Shapes last = PixelShaders();
    if (choices_.split_blocks) last.emplace_back(Leader()).off_blocks = true;
    Try(last);
    return std::move(ranking_);
  }

 private:
  static std::vector<bool> Switch(bool allowed) {
    return allowed ? std::vector{true, false} : std::vector{false};
  }

  std::vector<Coordinates> Lanes() const {
    for (const Coordinates& lane : choices_.lanes) {
      const uint64_t pixels = Extent{lane}.Volume();
      if (!std::has_single_bit(pixels) || (pixels > 1 && pixels * task_.BytesOfPixel() > kMostLaneBytes) ||
          (lane[2] > 1 && !task_.IsVolume())) {
        Refuse(
            "halfwave blit: a lane cannot take {} pixels here: its sides are powers of two, it has {} bytes "
            "at most or one pixel, and it is deep only in a volume",
            SizeText(lane), kMostLaneBytes);
      }
    }
    std::vector<Coordinates> lanes = choices_.lanes.empty() ? LaneBlocks(task_) : choices_.lanes;
    if (const auto bytes = choices_.lane_bytes) {
      std::erase_if(lanes, [&](const Coordinates& lane) { return BytesOfLane(task_, lane) != *bytes; });
      if (lanes.empty()) Refuse("halfwave blit: no lane has {} bytes in a {}", *bytes, task_.Describe());
    }
    return lanes;
  }

  Shapes WithEachLane() const {
    if (choices_.group && (*choices_.group)[2] > 1 && !task_.IsVolume())
      Refuse("halfwave blit: a work-group of {} needs a volume", SizeText(*choices_.group));
    Shapes shapes;
    for (const Coordinates& lane : Lanes()) {
      const Shape shape = {.lane = lane,
                           .group = choices_.group.value_or(WorkGroups(task_, lane)[0]),
                           .wave = waves_[0],
                           .clauses = clauses_[0],
                           .data = data_[0],
                           .a16 = a16_[0]};
      if (choices_.split_blocks || CountBlockWrites(task_, shape).shared == 0) shapes.push_back(shape);
    }
    if (const auto& group = choices_.group; group && shapes.empty()) {
      Refuse(
          "halfwave blit: work-groups of {} would share the target's blocks of {} pixels (--split-blocks "
          "allows that)",
          SizeText(*group), SizeText(rdna2::BlockExtent(task_.target)));
    }
    return shapes;
  }

  Shapes WithEachGroup(const Shapes& shapes) const {
    if (choices_.group) return shapes;
    Shapes all;
    for (const Shape& shape : shapes)
      std::ranges::copy(Varied({shape}, &Shape::group, WorkGroups(task_, shape.lane)),
                        std::back_inserter(all));
    return all;
  }

  Shapes WithOneChange(const Shapes& shapes) const {
    Shapes all;
    for (const Shapes& some :
         {Varied(shapes, &Shape::wave, waves_), Varied(shapes, &Shape::clauses, clauses_),
          Varied(shapes, &Shape::data, data_), Varied(shapes, &Shape::a16, a16_)})
      std::ranges::copy(some, std::back_inserter(all));
    return all;
  }

  // Exports of 16-bit integers are not modelled.
  Shapes PixelShaders() const {
    const Shape shape = {.stage = Stage::Pixel,
                         .clauses = clauses_[0],
                         .data = task_.format.IsInteger() ? Data::Wide : data_[0],
                         .a16 = a16_[0] && task_.Reads()};
    return Varied({shape}, &Shape::wave, waves_);
  }

  Shape Leader() const {
    const Variant* best = ranking_.Best(Stage::Compute);
    return (best != nullptr ? *best : ranking_.variants.front()).shape;
  }

  void Try(const Shapes& shapes) {
    std::vector<Variant> fresh;
    for (const Shape& shape : shapes) {
      Variant variant = bench_.Prepare(shape);
      if (seen_.insert(variant.listing + variant.launch).second) fresh.push_back(std::move(variant));
    }
    Progress progress(fresh.size(), "variants");
    WorkInOrder(fresh.size(), ThreadCount(bench_.options().threads), [&](uint64_t index) -> Delivery {
      bench_.Try(fresh[index]);
      progress.Advance();
      return [&, index] { ranking_.variants.push_back(std::move(fresh[index])); };
    });
    std::ranges::stable_sort(ranking_.variants, {}, [](const Variant& variant) {
      return std::tuple(variant.seconds, variant.shape.stage, variant.vgprs);
    });
  }

  const Bench& bench_;
  const Task& task_;
  const Choices& choices_;
  std::vector<uint32_t> waves_;
  std::vector<bool> clauses_;
  std::vector<bool> a16_;
  std::vector<Data> data_;
  std::set<std::string> seen_;
  Ranking ranking_;
};

Path ShaderPath(std::string name, const Variant* best) {
  if (best == nullptr) return {.name = std::move(name), .declines = "no variant gave the right image"};
  return {std::move(name), Bound{best->seconds, best->bottleneck}};
}

std::vector<Path> OrderPaths(const Bench& bench, const Ranking& ranking) {
  const ColourBlock& block = bench.colour_block();
  std::vector<Path> paths;
  const auto add_fixed = [&](std::string name, const std::optional<std::string>& obstacle, auto bound) {
    paths.push_back({std::move(name), obstacle ? std::nullopt : std::optional((block.*bound)()), true,
                     obstacle.value_or("")});
  };
  if (bench.task().operation == Operation::Clear)
    add_fixed("fast clear", block.AgainstFastClear(), &ColourBlock::FastClear);
  if (bench.task().operation == Operation::Resolve)
    add_fixed("fixed-function resolve", block.AgainstResolve(), &ColourBlock::Resolve);
  paths.push_back(ShaderPath("compute shader", ranking.Best(Stage::Compute)));
  paths.push_back(ShaderPath("pixel shader", ranking.Best(Stage::Pixel)));
  double fastest_later = std::numeric_limits<double>::infinity();
  std::string_view rival;
  for (size_t index = paths.size(); index-- > 0;) {
    Path& path = paths[index];
    if (!path.time) continue;
    const double seconds = path.time->seconds;
    if (seconds > fastest_later) {
      path.declines =
          fmt::format("it takes {} longer than the {}", Percent(seconds / fastest_later - 1), rival);
    } else {
      fastest_later = seconds;
      rival = path.name;
    }
  }
  return paths;
}

}  // namespace

const Variant* Ranking::Best(std::optional<Stage> stage) const {
  const Variant* best = nullptr;
  for (const Variant& variant : variants) {
    if (variant.mismatch || (stage && variant.shape.stage != *stage)) continue;
    if (best == nullptr || (SharesBlocks(*best) && !SharesBlocks(variant))) best = &variant;
  }
  return best;
}

const Path* Ranking::Winner() const {
  const auto first = std::ranges::find(paths, "", &Path::declines);
  return first == paths.end() ? nullptr : &*first;
}

bool Ranking::AllVerified() const {
  return std::ranges::none_of(variants, [](const Variant& variant) { return variant.mismatch.has_value(); });
}

Ranking Search(const Bench& bench, const Choices& choices) {
  Ranking ranking = Searcher(bench, choices).Rank();
  ranking.paths = OrderPaths(bench, ranking);
  return ranking;
}

}  // namespace halfwave::blit
