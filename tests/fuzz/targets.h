#pragma once

// Each target takes any bytes. It may refuse them with an InputError or end in a KernelFault; whatever else
// it throws is a finding.

#include <functional>
#include <string>
#include <string_view>

#include "sim/loader/loader.h"

namespace halfwave::fuzz {

void Rdna2Text(std::string_view bytes);
void CypressText(std::string_view bytes);
void MachineCodeFile(std::string_view bytes);
void NpyFile(std::string_view bytes);
void LaunchFile(std::string_view bytes);
void ExperimentFile(std::string_view bytes);
void ChipFile(std::string_view bytes);
void RandomProgram(std::string_view bytes);

// JSON with one value changed, moved or dropped. Empty if `text` is no JSON.
std::string MutateJson(std::string_view text, unsigned seed);

// Few enough work-items and instructions for a run to take milliseconds.
Launch SmallLaunch();
std::shared_ptr<const Source> SourceOf(std::string_view text);
std::vector<uint32_t> WordsOf(std::string_view bytes);
// Makes every view of the report.
void Show(const Report& report);

// Both throw std::logic_error, which no target may.
void Require(bool holds, std::string_view what);
void RequireAccepted(const std::function<void()>& action);

}  // namespace halfwave::fuzz
