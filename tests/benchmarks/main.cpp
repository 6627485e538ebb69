#include <iostream>

#include "tests/benchmarks/speed_table.h"

namespace halfwave::testing {
namespace {

// Ends the usual output with the table of docs/speed.md.
class Reporter final : public benchmark::ConsoleReporter {
 public:
  Reporter() : ConsoleReporter(OO_None) {}

  void ReportRuns(const std::vector<Run>& runs) override {
    ConsoleReporter::ReportRuns(runs);
    for (const Run& run : runs) rows_ += SpeedTableRow(run);
  }
  void Finalize() override {
    if (!rows_.empty()) std::cout << '\n' << SpeedTableHead() << rows_;
  }

 private:
  std::string rows_;
};

}  // namespace
}  // namespace halfwave::testing

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  halfwave::testing::RegisterSpeedTable();
  halfwave::testing::Reporter reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
}
