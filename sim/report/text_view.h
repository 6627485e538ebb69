#pragma once

#include <string>

#include "sim/report/comparison.h"

namespace halfwave {

// One screen, verdict first.
std::string ReportText(const Report& report);
std::string ComparisonText(const Comparison& comparison);

// Every instruction with its live registers and, after a run, its executions and stalls.
std::string AnnotatedListing(const Report& report);

// The sentence that leads each of the two.
std::string Verdict(const Report& report);
std::string Verdict(const Comparison& comparison, size_t difference);

// What the views call each kernel.
std::vector<std::string> Names(const Comparison& comparison);
std::string DifferenceText(const OutputDifference& output);

// Findings, failed checks and the first infinity or NaN, one paragraph each.
std::string RemarksText(const Report& report, std::string_view name);

}  // namespace halfwave
