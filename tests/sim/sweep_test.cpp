#include <gmock/gmock.h>

#include <filesystem>
#include <random>

#include "sim/report/csv.h"
#include "sim/report/json_line.h"
#include "sim/sweep/journal.h"
#include "sim/sweep/references.h"
#include "tests/support/workspace.h"

namespace halfwave::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using Cells = std::vector<std::string>;

// It uses v0 to v`last`.
std::string Listing(int last) {
  return fmt::format("v_mov_b32 v{0}, 1.0\nv_add_f32 v0, v{0}, v{0}\ns_endpgm\n", last);
}

class SweepTest : public ::testing::Test {
 protected:
  SweepTest() {
    folder.Write("a.s", Listing(3));
    folder.Write("b.s", Listing(39));
  }

  Finished Sweep(const std::string& experiment, const std::string& flags = "") const {
    folder.Write("e.json", experiment);
    return folder.Halfwave("sweep e.json -o out " + flags);
  }

  Cells Column(const std::string& name) const {
    const std::vector<CsvRecord> records = ReadCsv(*Source::Load(folder.Path("out/results.csv")));
    const auto column =
        static_cast<size_t>(std::ranges::find(records[0].cells, name) - records[0].cells.begin());
    Cells cells;
    for (const CsvRecord& record : std::span(records).subspan(1)) cells.push_back(record.cells.at(column));
    return cells;
  }

  void ExpectSameResults(const std::string& other) const {
    for (const char* file : {"/results.csv", "/results.jsonl", "/index.html"})
      EXPECT_TRUE(folder.Read(std::string("out") + file) == folder.Read(other + file)) << file;
  }

  Workspace folder;
};

constexpr const char* kRegisters = R"({"command": "analyze", "axes": {"kernel": ["a.s", "b.s"]},
                                       "metrics": ["registers.vgprs_used"])";
constexpr const char* kMany = R"({"launch": {"grid": [256]}, "metrics": ["run.seconds"],
    "axes": {"kernel": "*.s", "wave": [32, 64], "set.clock_mhz": {"from": 1000, "to": 1014}}})";

TEST_F(SweepTest, RunsTheProductOfItsAxesLessExclusions) {
  const Finished done = Sweep(R"({"launch": {"grid": [512]}, "metrics": ["run.waves", "registers.vgprs_used"],
      "axes": {"kernel": ["a.s", "b.s"], "wave": [32, 64], "workgroup": [[64], [128]]},
      "exclude": [{"kernel": "b.s", "wave": [64]}, {"workgroup": [128], "kernel": "a.s"}]})");
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(Column("workgroup"), ElementsAre("[64]", "[64]", "[64]", "[128]"));
  EXPECT_THAT(Column("registers.vgprs_used"), ElementsAre("4", "4", "40", "40"));
  EXPECT_THAT(Column("run.waves"), ElementsAre("16", "8", "16", "16"));
}

TEST_F(SweepTest, NamedCasesSetSeveralKeysAndPathsStayRelativeToTheirFile) {
  folder.Write("sub/l.json",
               R"({"kernel": "c.s", "grid": [64], "set": {"occupancy": {"waves_per_simd": 9}}})");
  folder.Write("sub/c.s", Listing(7));
  const Finished done =
      Sweep(R"({"launch": "sub/l.json", "metrics": ["registers.vgprs_used", "occupancy.most_waves_per_simd"],
      "axes": {"case": {"own": {}, "other": {"kernel": "b.s", "set.occupancy.waves_per_simd": 5}}}})");
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(Column("registers.vgprs_used"), ElementsAre("8", "40"));
  EXPECT_THAT(Column("occupancy.most_waves_per_simd"), ElementsAre("9", "5"));
}

TEST_F(SweepTest, AFailedPointIsARowWithItsError) {
  folder.Write("bad.s", "v_nosuch v0\n");
  folder.Write("endless.s", "top:\ns_branch top\ns_endpgm\n");
  const Finished done = Sweep(R"({"launch": {"grid": [64], "max_instructions": 1000},
                                  "axes": {"kernel": ["bad.s", "gone.s", "endless.s", "a.s"]}})");
  EXPECT_EQ(done.status, 3);
  EXPECT_THAT(Column("status"), ElementsAre("error", "error", "fault", "ok"));
  EXPECT_THAT(Column("error"),
              ElementsAre(HasSubstr("bad.s:1"), HasSubstr("gone.s"), HasSubstr("endless.s"), ""));
}

TEST_F(SweepTest, ResultsDoNotDependOnThreads) {
  ASSERT_EQ(Sweep(kMany, "--threads 1").status, 0);
  ASSERT_EQ(folder.Halfwave("sweep e.json -o five --threads 5").status, 0);
  EXPECT_EQ(Column("status").size(), 60);
  ExpectSameResults("five");
}

TEST_F(SweepTest, ShardsRunByGnuParallelMergeIntoTheWhole) {
  ASSERT_EQ(Sweep(kMany).status, 0);
  const Finished shards =
      folder.Shell("HOME=$PWD parallel '" HALFWAVE_PROGRAM "' sweep e.json -o part{} --shard {}/3 ::: 1 2 3");
  ASSERT_EQ(shards.status, 0) << shards.err;
  EXPECT_EQ(std::ranges::count(folder.Read("part2/results.2-of-3.jsonl"), '\n'), 20);
  const Finished early = folder.Halfwave("merge e.json part1 part3 -o merged");
  EXPECT_EQ(early.status, 2);
  EXPECT_THAT(early.err, HasSubstr("no shard has a result"));
  EXPECT_FALSE(folder.Has("merged/results.csv"));
  ASSERT_EQ(folder.Halfwave("merge e.json part1 part2 part3 -o merged").status, 0);
  ExpectSameResults("merged");
}

// A pipe that nobody writes holds the sweep at its last point.
TEST_F(SweepTest, AKilledSweepKeepsEveryFinishedPoint) {
  folder.Write("e.json", R"({"launch": {"grid": [64]}, "axes": {"kernel": ["a.s", "b.s", "c.s"]}})");
  folder.Shell("mkfifo c.s; '" HALFWAVE_PROGRAM
               "' sweep e.json -o out --threads 1 & "
               "timeout 20 sh -c \"exec 3>c.s; kill -9 $!\"; wait; rm c.s");
  EXPECT_FALSE(folder.Has("out/results.csv"));
  folder.Write("c.s", Listing(5));
  EXPECT_THAT(folder.Halfwave("sweep e.json -o out").out, HasSubstr("Reused 2 of 3"));
  EXPECT_EQ(folder.Shell("ls out").out, "index.html\npoints\nresults.csv\nresults.jsonl\n");
  ASSERT_EQ(folder.Halfwave("sweep e.json -o fresh").status, 0);
  ExpectSameResults("fresh");
}

// Each sweep resumes the last, and is killed once the journal has grown by a random amount. Every other one
// also leaves half a line.
TEST_F(SweepTest, SweepsKilledAtManyMomentsRunNoFinishedPointTwice) {
  constexpr int kPoints = 1500;
  folder.Write("e.json", fmt::format(R"({{"launch": {{"kernel": "a.s", "grid": [4096]}},
      "axes": {{"seed": {{"from": 1, "to": {}}}}}}})",
                                     kPoints));
  const auto lines = [&](const char* files) {
    return std::stoi(folder.Shell(fmt::format("cat {} | wc -l", files)).out);
  };
  std::mt19937 random(7);
  for (int kill = 0; kill < 24; ++kill) {
    const int wanted = lines("out/points/*") + static_cast<int>(random() % 20);
    folder.Shell(fmt::format("'" HALFWAVE_PROGRAM "' sweep e.json -o out --threads 2 & "
                             "while [ $(cat out/points/* | wc -l) -lt {} ]; do :; done; kill -9 $!; wait",
                             std::min(wanted, kPoints)));
    EXPECT_GE(lines("out/points/*"), lines("out/results.jsonl.*.tmp"));
    if (kill % 2 == 1) folder.Shell("f=$(ls -t out/points/* | head -1); head -c 700 $f | tee -a $f");
  }
  const int kept = lines("out/points/*");
  EXPECT_THAT(folder.Halfwave("sweep e.json -o out").out, HasSubstr(fmt::format("Reused {} of", kept)));
  EXPECT_EQ(lines("out/points/*"), kPoints);
  ASSERT_EQ(folder.Halfwave("sweep e.json -o fresh").status, 0);
  ExpectSameResults("fresh");
}

TEST_F(SweepTest, AJournalCutOrDamagedAnywhereKeepsItsOtherLines) {
  const std::array keys = {std::string(32, 'a'), std::string(32, 'b'), std::string(32, 'c')};
  {
    Journal journal({folder.Path("j")}, "s");
    for (const std::string& key : keys) journal.Add(key, "text " + key.substr(0, 1));
  }
  const std::string name =
      "j/" + std::filesystem::directory_iterator(folder.Path("j"))->path().filename().string();
  const std::string whole = folder.Read(name);
  const size_t length = whole.size() / keys.size();
  const auto expect = [&](const std::string& content, const auto& survives) {
    folder.Write(name, content);
    Journal journal({folder.Path("j")}, "s");
    for (size_t i = 0; i < keys.size(); ++i) {
      EXPECT_EQ(journal.Find(keys[i]).value_or("none"), survives(i) ? "text " + keys[i].substr(0, 1) : "none")
          << content;
    }
  };
  for (size_t at = 0; at < whole.size(); ++at) {
    expect(whole.substr(0, at), [&](size_t line) { return at >= (line + 1) * length - 1; });
    if (whole[at] == '\n' || whole[at] == ' ') continue;
    std::string damaged = whole;
    damaged[at] = '#';
    expect(damaged, [&](size_t line) { return line != at / length; });
  }
}

TEST_F(SweepTest, MergesAndResumesTheFoldersOfTheFirstVersion) {
  folder.Shell(fmt::format("cp -r '{}'/. .", ProjectFile("tests/data/shards_0.1.0")));
  EXPECT_THAT(folder.Halfwave("merge e.json part1 -o out").err, HasSubstr("no shard has a result"));
  EXPECT_THAT(folder.Halfwave("merge e.json part1 part2 -o out").out,
              HasSubstr("Version 0.1.0 ran 3 points"));
  EXPECT_EQ(folder.Read("out/results.csv"), folder.Read("results.csv"));
  EXPECT_EQ(folder.Read("out/results.jsonl"), folder.Read("results.jsonl"));

  // One shard is run again, by this version.
  folder.Halfwave("sweep e.json -o part1 --shard 1/2");
  EXPECT_THAT(folder.Halfwave("merge e.json part2 -o part1").out, HasSubstr("Version 0.1.0 ran 2 points"));
  EXPECT_EQ(folder.Read("part1/results.csv"), folder.Read("results.csv"));

  folder.Write("other.json", R"({"command": "analyze", "axes": {"kernel": ["a.s", "bad.s", "b.s"]}})");
  EXPECT_THAT(folder.Halfwave("merge other.json part1 part2 -o out").err, HasSubstr("no shard has a result"));
}

// The 4,096th power of 1 / x is infinite for the usual inputs, which are below 1.
TEST_F(SweepTest, APointHasTheReportOfARunOfItsLaunch) {
  std::string listing = "v_rcp_f32 v2, s2\n";
  for (int i = 0; i < 12; ++i) listing += "v_mul_f32 v2, v2, v2\n";
  folder.Write("p.s", listing + "exp mrt0 v2, v2, v2, v2 done vm\ns_endpgm\n");
  const std::string run = folder.Halfwave("run p.s --json").out;
  ASSERT_THAT(run, HasSubstr("so these have"));
  ASSERT_EQ(Sweep(R"({"launch": "p.s"})").status, 0);
  const auto squeezed = [](std::string text) {
    std::erase_if(text, [](char c) { return c == ' ' || c == '\n'; });
    return text;
  };
  for (const std::string path : {"assumptions", "run.cycles", "run.first_non_finite"})
    EXPECT_EQ(JsonAt(squeezed(folder.Read("out/results.jsonl")), "report." + path),
              JsonAt(squeezed(run), path));
}

TEST(JsonLineTest, FindsWhatItWrites) {
  JsonWriter writer;
  writer.Object([&] {
    writer.Member("a", "x\",}:\\");
    writer.Key("b").Objects(std::array{1.0, 2.5e-7}, [&](double value) { writer.Member("c", value); });
    writer.Key("d").List(std::vector<uint32_t>{});
    writer.Member("e", std::optional<bool>());
  });
  const std::string json = writer.Take();
  EXPECT_EQ(json, R"({"a":"x\",}:\\","b":[{"c":1.0},{"c":2.5e-07}],"d":[],"e":null})");
  EXPECT_EQ(Unquoted(JsonAt(json, "a").value_or("")), "x\",}:\\");
  EXPECT_EQ(JsonAt(json, "b.1.c"), "2.5e-07");
  EXPECT_EQ(JsonAt(json, "b.0"), R"({"c":1.0})");
  EXPECT_EQ(JsonAt(json, "e"), "null");
  for (const char* path : {"c", "a.0", "b.2", "b.0.d", "b.c", "d.0", "e.f"})
    EXPECT_FALSE(JsonAt(json, path)) << path;
}

TEST_F(SweepTest, ReusesAResultOnlyIfItsInputsAreUnchanged) {
  const std::string experiment =
      R"({"launch": {"gpu": "chip.json", "grid": [64]}, "axes": {"kernel": ["a.s", "b.s"]}})";
  folder.Write("chip.json", R"({"extends": "rdna2", "clock_mhz": 1000})");
  EXPECT_THAT(Sweep(experiment).out, Not(HasSubstr("Reused")));
  EXPECT_THAT(Sweep(experiment).out, HasSubstr("Reused 2 of 2"));
  folder.Write("a.s", Listing(4));
  EXPECT_THAT(Sweep(experiment).out, HasSubstr("Reused 1 of 2"));
  folder.Write("chip.json", R"({"extends": "rdna2", "clock_mhz": 2000})");
  EXPECT_THAT(Sweep(experiment).out, Not(HasSubstr("Reused")));
  EXPECT_THAT(Sweep(experiment, "--no-sampling").out, Not(HasSubstr("Reused")));
  folder.Shell("truncate -s 40 out/points/*");
  EXPECT_THAT(Sweep(experiment).out, Not(HasSubstr("Reused")));
  EXPECT_THAT(Column("status"), ElementsAre("ok", "ok"));
}

TEST_F(SweepTest, RequirementsFailTheSweep) {
  const auto require = [&](const std::string& rule) {
    return Sweep(fmt::format(R"({}, "require": [{}]}})", kRegisters, rule));
  };
  EXPECT_EQ(require(R"({"metric": "registers.vgprs_used", "min": 4, "max": 40})").status, 0);
  EXPECT_EQ(require(R"({"metric": "registers.vgprs_used", "max": 4, "where": {"kernel": "a.s"}})").status, 0);
  EXPECT_EQ(require(R"({"metric": "arch", "equals": "rdna2"})").status, 0);
  EXPECT_EQ(require(R"({"metric": "arch", "equals": "cypress"})").status, 1);
  EXPECT_EQ(require(R"({"metric": "registers.vgprs_used", "min": 5})").status, 1);
  const Finished over = require(R"({"metric": "registers.vgprs_used", "max": 39})");
  EXPECT_EQ(over.status, 1);
  EXPECT_EQ(over.err, "kernel=b.s: registers.vgprs_used is 40, above the maximum of 39\n");
  EXPECT_THAT(Column("status"), ElementsAre("ok", "failed"));
}

TEST_F(SweepTest, ABaselineCatchesAGainInRegisters) {
  const std::string plain = std::string(kRegisters) + "}";
  const auto allow = [&](int percent) {
    return fmt::format(
        R"({}, "require": [{{"metric": "registers.vgprs_used", "max_increase_percent": {}}}]}})", kRegisters,
        percent);
  };
  Sweep(plain);
  folder.Write("old.csv", folder.Read("out/results.csv"));
  folder.Write("a.s", Listing(2));
  EXPECT_EQ(Sweep(plain, "--baseline old.csv").status, 0);
  folder.Write("b.s", Listing(43));
  EXPECT_EQ(Sweep(plain, "--baseline old.csv").err, "kernel=b.s: registers.vgprs_used rose from 40 to 44\n");
  EXPECT_EQ(Sweep(allow(10), "--baseline old.csv").status, 0);
  EXPECT_EQ(Sweep(allow(9), "--baseline old.csv").status, 1);
  EXPECT_EQ(Sweep(plain, "--baseline out/results.csv").status, 2);
  folder.Write("other.csv", "kernel,registers.vgprs_used\nz.s,4\n");
  EXPECT_THAT(Sweep(plain, "--baseline other.csv").err, HasSubstr("no row is for a point"));
}

TEST_F(SweepTest, ReadsMeasuredTimesAsSpreadsheetsSaveThem) {
  folder.Write("card.csv",
               "\xef\xbb\xbfset.clock_mhz; Microseconds\r\n500.0;1\r\n\r\n\"1000\";2\r\n2000;4\r\n");
  const Finished done =
      Sweep(R"({"launch": "a.s", "axes": {"set.clock_mhz": {"from": 500, "to": 4000, "times": 2}}})",
            "--measured card.csv");
  EXPECT_THAT(done.out, HasSubstr("Against 3 measured times"));
  EXPECT_THAT(done.out, HasSubstr("-1.000"));
  EXPECT_THAT(done.out, HasSubstr("No time from card.csv was set against 1 point."));
  EXPECT_THAT(Column("measured"), ElementsAre("1e-06", "2e-06", "4e-06", ""));
}

// The ranks are 1, 2, 3, 4 and 1, 2.5, 2.5, 4: 4.5 / sqrt(5 * 4.5).
TEST(AgreementTest, TiesShareARank) {
  const Agreement agreement = Agree(std::vector<TimePair>{{1, 1}, {3, 4}, {5, 4}, {16, 8}});
  EXPECT_DOUBLE_EQ(agreement.mean_error, (0 + 0.25 + 0.25 + 1) / 4);
  EXPECT_DOUBLE_EQ(agreement.largest_error, 1);
  EXPECT_NEAR(agreement.rank_correlation.value_or(0), 0.948683, 1e-6);
}

TEST(CsvTest, FormulasStayTextAndComeBack) {
  const Cells cells = {"=1+1", "+a", "@b", "-c", "-1.5", "say \"x\", y\nz", "a;=b", ""};
  const std::string line = CsvLine(cells);
  EXPECT_EQ(line, "'=1+1,'+a,'@b,'-c,-1.5,\"say \"\"x\"\", y\nz\",\"a;=b\",\n");
  EXPECT_EQ(ReadCsv(Source("t.csv", line))[0].cells, cells);
}

TEST_F(SweepTest, AFileNameThatLooksLikeAFormulaStaysText) {
  folder.Write("=SUM(1).s", Listing(3));
  Sweep(R"({"command": "analyze", "axes": {"kernel": "=*"}})");
  EXPECT_THAT(folder.Read("out/results.csv"), HasSubstr("\n'=SUM(1).s,"));
}

TEST_F(SweepTest, RefusesBadExperimentsAndWritesNoResults) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"({"launch": "a.s", "axis": {}})", "did you mean 'axes'"},
      {R"({"launch": "a.s", "axes": {"wrokgroup": [64]}})",
       "axes.wrokgroup: there is no such key; did you mean 'workgroup'"},
      {R"({"launch": "a.s", "metrics": ["run.cyclse"]})", "did you mean 'run.cycles'"},
      {R"({"launch": "a.s", "axes": {"wave": []}})", "axes.wave"},
      {R"({"launch": "a.s", "axes": {"wave": [32, 32]}})", "32 is given twice"},
      {R"({"launch": "a.s", "axes": {"wave": [32]}, "exclude": [{"wave": 64}]})", "exclude.0.wave"},
      {R"({"launch": "a.s", "axes": {"wave": [32]}, "exclude": [{"wave": 32}]})", "leaves no point"},
      {R"({"launch": "a.s", "axes": {"seed": {"from": 1, "to": 2, "step": 0}}})", "axes.seed"},
      {R"({"launch": "a.s", "axes": {"seed": {"from": 0, "to": 1000}, "lds": {"from": 0, "to": 1000}}})",
       "1000000 points"},
      {R"({"launch": "a.s", "require": [{"metric": "run.cycles"}]})", "requires nothing"},
      {R"({"axes": {"kernel": "*.none"}})", "no file matches"}};
  for (const auto& [experiment, complaint] : cases) {
    const Finished done = Sweep(experiment);
    EXPECT_EQ(done.status, 2) << experiment;
    EXPECT_THAT(done.err, HasSubstr(complaint));
    EXPECT_FALSE(folder.Has("out/results.csv"));
  }
  EXPECT_THAT(Sweep(kMany, "--shard 0/2").err, HasSubstr("I from 1 to N"));
}

TEST_F(SweepTest, ShowsProgressOnlyOnATerminal) {
  EXPECT_EQ(Sweep(kMany).err, "");
  const Finished shown =
      folder.Shell("script -qc \"'" HALFWAVE_PROGRAM "' sweep e.json -o again\" /dev/null");
  EXPECT_THAT(shown.out, HasSubstr("60 of 60 points, 0:00:00 left"));
}

// An experiment is a JSON file with axes.
std::vector<std::string> Studies() {
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(ProjectFile("traces"))) {
    if (entry.path().extension() == ".json" &&
        Source::Load(entry.path())->text().find("\"axes\"") != std::string::npos)
      files.push_back(entry.path().lexically_relative(ProjectFile("traces")));
  }
  std::ranges::sort(files);
  return files;
}

TEST(StudiesTest, EveryFolderHasAnExperiment) {
  for (const auto& entry : std::filesystem::directory_iterator(ProjectFile("traces"))) {
    // That one is no study, but the input of tests/tools/accuracy.py.
    if (!entry.is_directory() || entry.path().filename() == "accuracy") continue;
    EXPECT_THAT(Studies(),
                ::testing::Contains(::testing::StartsWith(entry.path().filename().string() + '/')));
  }
}

class StudyTest : public ::testing::TestWithParam<std::string> {};

TEST_P(StudyTest, RunsAndMeetsItsRequirements) {
  const Workspace folder;
  const Finished done = folder.Shell(fmt::format(
      "XDG_CACHE_HOME=cache '" HALFWAVE_PROGRAM "' sweep '{}' -o out", ProjectFile("traces/" + GetParam())));
  EXPECT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(folder.Read("out/results.csv"), HasSubstr(",ok,\n"));
}
INSTANTIATE_TEST_SUITE_P(Traces, StudyTest, ::testing::ValuesIn(Studies()));

}  // namespace
}  // namespace halfwave::testing
