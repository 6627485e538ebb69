#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;
using Json = nlohmann::json;

// The wait on line 4 is for the load on line 2.
constexpr const char* kLoads = R"(v_lshlrev_b32 v1, 2, v0 ; </script><u id=x>
buffer_load_dword v2, v1, s[0:3], 0 offen
v_mul_f32 v3, 2.0, v1
s_waitcnt vmcnt(0)
v_add_f32 v3, v2, v3
buffer_store_dword v3, v1, s[0:3], 0 offen
s_endpgm
)";

constexpr const char* kCypress = R"(00 ALU: ADDR(32) CNT(2)
      0  x: MUL R1.x, R0.x, R0.x
         t: SQRT_e R1.y, R0.x
01 EXP_DONE: PIX0, R1.xyxy
END_OF_PROGRAM
)";

std::string Adds(int count) {
  std::string listing;
  for (int i = 0; i < count; ++i) listing += fmt::format("v_add_f32 v{}, 1.0, v0\n", 1 + i % 7);
  return listing + "s_endpgm\n";
}

class ViewsTest : public ::testing::Test {
 protected:
  Finished Succeed(const std::string& arguments) const {
    Finished done = folder.Halfwave(arguments);
    EXPECT_EQ(done.status, 0) << arguments << '\n' << done.err;
    return done;
  }

  Workspace folder;
};

TEST_F(ViewsTest, PagesWorkInChromium) {
  // The path holds </script>, and an opening that would swallow the real one.
  const std::string name = "old/</script><u id=x><!--<script>.s";
  const std::string quoted = "'" + name + "'";
  folder.Write(name, kLoads);
  folder.Write("new" + name.substr(3), Adds(20));
  std::string longer = kLoads;
  folder.Write("longer.s", longer.insert(longer.find("s_waitcnt"), "v_fract_f32 v3, v3\n"));
  folder.Write("long.s", Adds(20'000));
  folder.Write("nine.s", "v_mov_b32 v8, 0\ns_endpgm\n");
  folder.Write("ten.s", "v_mov_b32 v9, 0\ns_endpgm\n");
  folder.Write("cypress.s", kCypress);
  folder.Write("e.json",
               R"({"title": "</script><u id=x>", "command": "analyze", "metrics": ["registers.vgprs_used"],
                             "axes": {"kernel": ["nine.s", "ten.s", ")" +
                   name + "\"]}}");
  Succeed("analyze --html analyze.html " + quoted);
  Succeed("run --html run.html --grid 65536 " + quoted);
  Succeed("run long.s --grid 64 --html long.html");
  Succeed("compare --html compare.html --grid 1024 " + quoted + " longer.s");
  Succeed("whatif --html whatif.html --grid 1024 " + quoted);
  Succeed("run cypress.s --html cypress.html");
  Succeed("sweep e.json -o out");
  Succeed("compare old new --html folders.html");
  const Finished browser =
      folder.Shell(fmt::format("cp '{}' . && HOME=$PWD timeout 120 chromium --headless --no-sandbox "
                               "--disable-gpu --disable-background-networking "
                               "--host-resolver-rules='MAP * ~NOTFOUND' --allow-file-access-from-files "
                               "--dump-dom pages.html | sed '/<.pre>/q'",
                               ProjectFile("tests/sim/pages.html")));
  const std::string& found = browser.out;
  ASSERT_THAT(found, HasSubstr("cards")) << browser.err;
  EXPECT_THAT(found, Not(HasSubstr("BROKEN")));
  for (const char* page : {"analyze", "run", "compare", "whatif", "sweep", "folders"})
    EXPECT_THAT(found, HasSubstr(fmt::format("{} shows markup as text: true", page)));
  for (const char* line : {"analyze cards: .*Occupancy against registers,Listing",
                           "run cards: .*Listing.*Timeline,Occupancy against registers,Roofline",
                           R"(run stall: 4 \| s_waitcnt vmcnt\(0\) .* vector load .* line 2)",
                           R"(run producer: 2 \| buffer_load_dword)", "run timeline has colours: true",
                           "run plots: 2", "long finds: 19990", "long stays small: true",
                           "compare differs in: v_fract_f32[_e32]*\n", "whatif cards: Ranking,Passes",
                           "cypress slots: MUL,,,,SQRT_IEEE\n", "cypress cards: .*Slots,Timeline",
                           "sweep sorted: 10,9,4\n", "sweep bars: 3", "folders cards: Totals,Listings"})
    EXPECT_TRUE(::testing::Value(found, ContainsRegex(line))) << line;
  if (HasFailure()) std::puts(found.c_str());
}

// The slices of each track by its name, after checking that none overlaps another, which Perfetto would drop.
std::map<std::string, std::vector<Json>> Tracks(const std::string& trace) {
  std::map<int, std::string> names;
  std::map<int, double> ends;
  std::map<std::string, std::vector<Json>> tracks;
  const Json parsed = Json::parse(trace);
  for (const Json& event : parsed["traceEvents"]) {
    const int thread = event["tid"];
    if (event["name"] == "thread_name") names[thread] = event["args"]["name"];
    if (event["ph"] != "X") continue;
    EXPECT_GE(event["ts"].get<double>() + 1e-6, ends[thread]) << event;
    ends[thread] = event["ts"].get<double>() + event["dur"].get<double>();
    if (event["name"] != "stall") tracks[names.at(thread)].push_back(event);
  }
  return tracks;
}

TEST_F(ViewsTest, ATraceHasATrackForEachWaveAndUnit) {
  folder.Write("k.s", kLoads);
  Succeed("run k.s --wave 32 --grid 64 --workgroup 64 --trace t.json");
  auto tracks = Tracks(folder.Read("t.json"));
  for (const char* wave : {"group 0 wave 0", "group 0 wave 1"}) {
    std::vector<int> lines;
    for (const Json& slice : tracks[wave]) lines.push_back(slice["args"]["line"]);
    EXPECT_THAT(lines, ::testing::ElementsAre(1, 2, 3, 4, 5, 6, 7));
  }
  EXPECT_EQ(tracks["SIMD 0 vector ALU"].size(), 3);
  folder.Write("cypress.s", kCypress);
  Succeed("run cypress.s --grid 64 --trace t.json");
  EXPECT_EQ(Tracks(folder.Read("t.json"))["group 0 wave 0"].size(), 2);
}

TEST_F(ViewsTest, ATraceIsBoundedAndChangesNoResult) {
  folder.Write("k.s", kLoads);
  const std::string plain = Succeed("run k.s --grid 262144 --json").out;
  EXPECT_EQ(Succeed("run k.s --grid 262144 --json --trace t.json --trace-events 500").out, plain);
  size_t issues = 0;
  for (const auto& [name, slices] : Tracks(folder.Read("t.json")))
    issues += name.starts_with("group") ? slices.size() : 0;
  EXPECT_EQ(issues, 500);
  EXPECT_THAT(folder.Halfwave("run k.s --no-timing --trace t.json").err, HasSubstr("--no-timing"));
  EXPECT_THAT(folder.Halfwave("run k.s --html k.s").err, HasSubstr("this is an input"));
  EXPECT_EQ(folder.Read("k.s"), kLoads);
}

TEST_F(ViewsTest, FoldersAreSummedAndComparedWithTheLargestChangeFirst) {
  for (const auto& [name, before, after] :
       {std::tuple{"same.s", 9, 9}, {"deep/worse.s", 19, 39}, {"better.s", 99, 89}}) {
    folder.Write(std::string("old/") + name, Adds(before));
    folder.Write(std::string("new/") + name, Adds(after));
  }
  folder.Write("old/gone.s", Adds(4));
  folder.Write("old/notes.md", "Not a listing.");
  const Json old = Json::parse(Succeed("analyze old --json").out);
  EXPECT_EQ(old["totals"]["estimate.instructions"]["sums"][0], 10 + 20 + 100 + 5);
  EXPECT_EQ(old["listings"][0]["name"], "better.s");

  const Json both = Json::parse(Succeed("compare old new --json").out);
  EXPECT_EQ(both["totals"]["estimate.instructions"],
            Json::parse(R"({"sums": [130, 140], "helped": 1, "hurt": 1})"));
  EXPECT_EQ(both["listings"][0]["name"], "deep/worse.s");
  EXPECT_EQ(both["listings"][2]["name"], "same.s");
  EXPECT_EQ(both["left_out"][0]["file"], "old/gone.s");
  EXPECT_THAT(Succeed("compare old new").out, HasSubstr("2 of 3 listings changed, instructions +7.69%"));

  folder.Write("new/same.s", "v_nosuch v0\n");
  const Finished broken = folder.Halfwave("compare old new");
  EXPECT_EQ(broken.status, 2);
  EXPECT_THAT(broken.err, HasSubstr("new/same.s:1:"));
  EXPECT_THAT(broken.out, HasSubstr("2 of 2 listings changed"));
  EXPECT_THAT(folder.Halfwave("compare old old/gone.s").err, HasSubstr("two folders"));
}

}  // namespace
}  // namespace halfwave::testing
