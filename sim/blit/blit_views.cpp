#include "sim/blit/blit_views.h"

#include <nlohmann/json.hpp>

#include "isa/text.h"
#include "sim/report/format.h"
#include "sim/report/json_view.h"

namespace halfwave {
namespace {

using blit::Bench;
using blit::Path;
using blit::Ranking;
using blit::Stage;
using blit::Variant;
using Json = nlohmann::ordered_json;

double GigabytesPerSecond(const Bench& bench, double seconds) {
  return static_cast<double>(bench.task().BytesMoved()) / seconds / 1e9;
}

std::vector<std::string> Assumptions(const Bench& bench, const Ranking& ranking) {
  std::vector<std::string> assumptions = {
      "no hardware timing backs these figures: the rates of image stores and of the colour block are "
      "inferred",
      "a pixel shader takes its simulated time or the colour block's bound, whichever is longer",
      bench.options().warm
          ? "the caches are as the same job has just left them"
          : "the caches start cold (--warm repeats the job), and writes end in the last cache"};
  if (std::ranges::any_of(ranking.variants, &Variant::sampled))
    assumptions.emplace_back("every work-group was executed, and a sample timed (--no-sampling times all)");
  return assumptions;
}

// A rival this close is within what the inferred rates could change.
std::string Caveat(const Ranking& ranking) {
  constexpr double kClose = 0.02;
  const Path* winner = ranking.Winner();
  for (const Path& path : ranking.paths) {
    if (winner != nullptr && &path != winner && path.seconds() < (1 + kClose) * winner->seconds())
      return fmt::format(" The {} is within {} of the winner, too close to call.", path.name,
                         Percent(kClose));
  }
  return "";
}

std::string Verdict(const Bench& bench, const Ranking& ranking) {
  const std::string job = fmt::format("A {}, on {}", bench.task().Describe(), bench.chip().name());
  const Path* winner = ranking.Winner();
  const Variant* best = ranking.Best();
  if (winner == nullptr || best == nullptr) return job + ": no shader gave the right image.";
  const std::string figures = fmt::format("{} and {} GB/s", Duration(best->seconds),
                                          Amount(GigabytesPerSecond(bench, best->seconds)));
  if (!winner->rate_bound)
    return fmt::format("{}: the {} wins. The best variant is {}, at {}.", job, winner->name,
                       best->shape.Name(), figures);
  return fmt::format("{}: the {} wins, at {} or more. The best shader is {}, at {}.", job, winner->name,
                     Duration(winner->seconds()), best->shape.Name(), figures);
}

std::string PathTable(const Ranking& ranking) {
  Table table("lrll");
  table.Add({"path, in a driver's order", "time", "bottleneck", "answer"});
  for (const Path& path : ranking.paths) {
    table.Add({path.name, path.time ? (path.rate_bound ? ">= " : "") + Duration(path.time->seconds) : "-",
               path.time ? path.time->bottleneck : "-",
               !path.declines.empty()      ? "declines: " + path.declines
               : &path == ranking.Winner() ? "takes the job"
                                           : "not asked"});
  }
  return table.Text();
}

std::string VariantTable(const Bench& bench, const Ranking& ranking) {
  Table table("lrrrrrrrl");
  table.Add({"", "bytes", "", "", "", "waves", "partial", "shared"});
  table.Add({"variant", "a lane", "time", "GB/s", "VGPRs", "a SIMD", "writes", "blocks", "bottleneck"});
  for (const Variant& variant : ranking.variants) {
    const auto& blocks = variant.blocks;
    table.Add({variant.shape.Name(), std::to_string(BytesOfLane(bench.task(), variant.shape.lane)),
               Duration(variant.seconds), Amount(GigabytesPerSecond(bench, variant.seconds)),
               std::to_string(variant.vgprs), std::to_string(variant.waves_per_simd),
               blocks ? Amount(static_cast<double>(blocks->partial)) : "-",
               blocks ? Amount(static_cast<double>(blocks->shared)) : "-",
               variant.mismatch ? "WRONG IMAGE" : variant.bottleneck});
  }
  return table.Text();
}

Json ToJson(const Bench& bench, const Variant& variant) {
  const blit::Shape& shape = variant.shape;
  Json json = {{"name", shape.Name()},
               {"verified", !variant.mismatch},
               {"seconds", variant.seconds},
               {"gb_per_s", GigabytesPerSecond(bench, variant.seconds)},
               {"vgprs", variant.vgprs},
               {"waves_per_simd", variant.waves_per_simd},
               {"bottleneck", variant.bottleneck},
               {"stage", shape.stage == Stage::Pixel ? "pixel" : "compute"},
               {"lane", shape.lane},
               {"bytes_per_lane", BytesOfLane(bench.task(), shape.lane)},
               {"wave_size", shape.wave},
               {"clauses", shape.clauses},
               {"d16", shape.data != blit::Data::Wide},
               {"fp16", shape.data == blit::Data::Fp16},
               {"a16", shape.a16}};
  if (variant.blocks) {
    json["workgroup"] = shape.group;
    json["partial_block_writes"] = variant.blocks->partial;
    json["shared_blocks"] = variant.blocks->shared;
  }
  if (variant.mismatch) json["mismatch"] = *variant.mismatch;
  return json;
}

Json ToJson(const Path& path) {
  Json json = {{"name", path.name}, {"rate_bound", path.rate_bound}};
  if (path.time) {
    json["seconds"] = path.time->seconds;
    json["bottleneck"] = path.time->bottleneck;
  }
  if (!path.declines.empty()) json["declines"] = path.declines;
  return json;
}

}  // namespace

std::string BlitText(const Bench& bench, const Ranking& ranking) {
  std::string text = fmt::format("{}\n{}\n{}\n", Paragraph("", Verdict(bench, ranking) + Caveat(ranking)),
                                 PathTable(ranking), VariantTable(bench, ranking));
  if (ranking.AllVerified())
    text += fmt::format("All {} match the CPU reference, in the rectangle and around it.\n",
                        Counted(ranking.variants.size(), "variant"));
  for (const Variant& variant : ranking.variants) {
    if (variant.mismatch) text += Paragraph("Wrong: ", variant.shape.Name() + ": " + *variant.mismatch);
  }
  for (const std::string& assumption : Assumptions(bench, ranking))
    text += Paragraph("Assumed: ", assumption);
  return text;
}

std::string BlitJson(const Bench& bench, const Ranking& ranking) {
  const Variant* best = ranking.Best();
  const Path* winner = ranking.Winner();
  Json json = {{"schema", Report::kSchema},
               {"gpu", bench.chip().name()},
               {"job", bench.task().Describe()},
               {"bytes_moved", bench.task().BytesMoved()},
               {"best", best != nullptr ? Json(best->shape.Name()) : Json()},
               {"winner", winner != nullptr ? Json(winner->name) : Json()},
               {"assumptions", Assumptions(bench, ranking)}};
  for (const Path& path : ranking.paths) json["paths"].push_back(ToJson(path));
  for (const Variant& variant : ranking.variants) json["variants"].push_back(ToJson(bench, variant));
  return JsonText(json);
}

}  // namespace halfwave
