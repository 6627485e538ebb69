#pragma once

#include "isa/cypress/program.h"
#include "sim/launch/launch.h"

namespace halfwave::cypress {

// Enough for four times the wavefronts that the chip holds.
inline constexpr Extent kDefaultGrid = {{1 << 17, 1, 1}};
// LLVM's arguments follow the sizes in constant buffer 0.
inline constexpr uint32_t kLlvmFirstArgumentDword = 9;

// An argument for each dword that the code reads, by how it uses it. Buffers are named argN.
std::vector<Argument> GuessArguments(const Program& program, const Launch& launch,
                                     std::vector<std::string>& assumptions);

// The LDS offset of each `local` argument, and then the size of it all.
std::vector<uint64_t> LocalOffsets(uint32_t static_bytes, std::span<const Argument> args);

// The position among the arguments' dwords, if the constant is one of them.
std::optional<uint32_t> ArgumentDword(Abi abi, const ConstantWindow& window, const Operand& constant);

}  // namespace halfwave::cypress
