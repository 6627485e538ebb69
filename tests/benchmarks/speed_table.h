#pragma once

#include <benchmark/benchmark.h>

#include <string>

namespace halfwave::testing {

// Registers a benchmark for each row of the table in docs/speed.md.
void RegisterSpeedTable();

std::string SpeedTableHead();
// As Markdown; empty for other benchmarks.
std::string SpeedTableRow(const benchmark::BenchmarkReporter::Run& run);

}  // namespace halfwave::testing
