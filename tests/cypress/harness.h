#pragma once

#include <array>
#include <bit>
#include <functional>
#include <string>
#include <vector>

#include "isa/cypress/program.h"
#include "sim/architecture.h"

namespace halfwave::cypress::testing {

using Quad = std::array<uint32_t, 4>;

constexpr uint32_t F(float value) { return std::bit_cast<uint32_t>(value); }

std::shared_ptr<const Source> Text(const std::string& text);
Program Read(const std::string& text);

// The message of the InputError or KernelFault that `action` throws, or "accepted".
std::string Complaint(const std::function<void()>& action);

// Around `body`, a kernel that starts with its work-item's number in R5.x and its input in R2, and ends by
// storing R4. R3.x is the output's index, and KC1[2].x the address of the buffer "extra".
std::string Framed(const std::string& body);

// One work-item for each input.
Launch LaunchOf(const std::vector<Quad>& inputs, uint32_t workgroup = 64);
Outcome RunText(const std::string& text, const Launch& launch);
std::vector<Quad> Results(const Outcome& outcome);
std::vector<Quad> RunBody(const std::string& body, const std::vector<Quad>& inputs, uint32_t workgroup = 64);

double FigureOf(const Report& report, std::string_view section, std::string_view key);

}  // namespace halfwave::cypress::testing
