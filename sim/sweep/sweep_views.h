#pragma once

#include "sim/sweep/sweep.h"

namespace halfwave {

// The lines of results.csv and results.jsonl. `report` is JSON text.
std::string CsvHeader(const Experiment& experiment);
std::string CsvRow(const Experiment& experiment, const PointRow& row);
std::string JsonRow(const Experiment& experiment, const PointRow& row, std::string_view report);

// index.html is the start, the rows with commas between them, and the end.
std::string SweepPageStart();
std::string SweepPageRow(const PointRow& row);
std::string SweepPageEnd(const Experiment& experiment, const SweepSummary& summary);

std::string SweepText(const Experiment& experiment, const SweepSummary& summary);
// For standard error.
std::string ProblemsText(const Experiment& experiment, const SweepSummary& summary);
std::string JsonText(const Experiment& experiment, const SweepSummary& summary);

}  // namespace halfwave
