#include "sim/cypress/arguments.h"

#include <bitset>

#include "isa/lists.h"
#include "sim/cypress/kernel.h"
#include "sim/launch/random.h"

namespace halfwave::cypress {
namespace {

constexpr size_t kMostDwords = 256;
constexpr uint32_t kGuessedCount = 16;
constexpr uint32_t kGuessedLocalBytes = 2048;

using DwordSet = std::bitset<kMostDwords>;

// The arguments that a value holds as they are, or with something added.
struct Origin {
  DwordSet dwords;
  bool varies = false;  // With the work-item.
};

// Follows the arguments through the code in the order that it is written.
class ArgumentUse {
 public:
  explicit ArgumentUse(const Program& program) : abi_(program.abi) {
    for (unsigned index = 0; index < 2 * kChannels; ++index) registers_[index].varies = true;
    for (const Control& control : program.code) Visit(control);
  }

  DwordSet read, pointers, locals, floats, bounds;

 private:
  void Visit(const Control& control) {
    loop_depth_ += control.op == ControlOp::LoopDx10 ? 1 : control.op == ControlOp::LoopEnd ? -1 : 0;
    if (control.form() == Form::Rat) pointers |= registers_[control.words[cf::kIndexGpr] * kChannels].dwords;
    for (const Fetch& fetch : control.fetches) {
      if (fetch.info->form != FetchForm::Vertex) continue;
      pointers |= registers_[fetch.src_gpr() * kChannels + fetch.words[fetch::kSrcChannel]].dwords;
      for (unsigned channel = 0; channel < kChannels; ++channel) {
        if (fetch.words[fetch::kDstSelect.Of(channel)] != kSelectMasked)
          registers_[fetch.dst_gpr() * kChannels + channel] = {};
      }
    }
    for (const Bundle& bundle : control.bundles) {
      std::array<Origin, kSlots> results;
      bundle.ForEach(
          [&](const Operation& operation, unsigned slot) { results[slot] = Visit(control, operation); });
      bundle.ForEach([&](const Operation& operation, unsigned slot) {
        if (operation.write) registers_[operation.dst.index()] = results[slot];
      });
      previous_ = results;
    }
  }

  Origin OriginOf(const Control& clause, const Operand& source) {
    if (source.is_gpr()) return registers_[source.reg().index()];
    if (source.is_previous()) return previous_[source.previous_slot()];
    Origin origin;
    const auto dword =
        source.is_constant() ? ArgumentDword(abi_, clause.windows[source.window()], source) : std::nullopt;
    if (dword && *dword < kMostDwords) read |= origin.dwords.set(*dword);
    return origin;
  }

  Origin Visit(const Control& clause, const Operation& operation) {
    Origin all;
    for (const Operand& source : operation.sources()) {
      const Origin origin = OriginOf(clause, source);
      all = {all.dwords | origin.dwords, all.varies || origin.varies};
    }
    const Work work = WorkOf(operation);
    if (work == Work::Lds) locals |= OriginOf(clause, operation.src[0]).dwords;
    if (work == Work::Fp32 || work == Work::Fp64) floats |= all.dwords;
    const bool compares = operation.info().name.find("SET") != std::string_view::npos;
    if (compares && all.varies && loop_depth_ == 0) bounds |= all.dwords;
    const Op op = operation.op;
    const bool carries = work == Work::Move || op == Op::ADD_INT || op == Op::LSHR_INT || op == Op::AND_INT ||
                         op == Op::OR_INT;
    return {carries ? all.dwords : DwordSet(), all.varies};
  }

  Abi abi_;
  std::vector<Origin> registers_ = std::vector<Origin>(kGprs * kChannels);
  std::array<Origin, kSlots> previous_;
  int loop_depth_ = 0;
};

Argument Scalar(uint32_t bits) {
  const auto bytes = std::bit_cast<std::array<uint8_t, 4>>(bits);
  return {.bytes = {bytes.begin(), bytes.end()}};
}

}  // namespace

std::optional<uint32_t> ArgumentDword(Abi abi, const ConstantWindow& window, const Operand& constant) {
  const uint32_t dword =
      (window.line * kLineConstants + constant.constant_index()) * kChannels + constant.channel;
  if (abi == Abi::Amd) return window.buffer == 1 ? std::optional(dword) : std::nullopt;
  return window.buffer == 0 && dword >= kLlvmFirstArgumentDword
             ? std::optional(dword - kLlvmFirstArgumentDword)
             : std::nullopt;
}

std::vector<Argument> GuessArguments(const Program& program, const Launch& launch,
                                     std::vector<std::string>& assumptions) {
  if (program.Has(Form::Export) || launch.bindings.contains(program.abi == Abi::Amd ? "cb1" : "cb0"))
    return {};
  const ArgumentUse use(program);
  const size_t stride = program.abi == Abi::Amd ? kChannels : 1;
  const RandomField random(launch.seed, "arguments");
  std::vector<Argument> args;
  std::string listed;
  for (size_t dword = 0; (use.read >> dword).any(); dword += stride) {
    const auto scalar = [&](size_t at) {
      if (use.floats[at])
        return std::bit_cast<uint32_t>(static_cast<float>(launch.scale * random.Between(at, 0.25, 1)));
      return use.bounds[at] ? launch.grid.value_or(kDefaultGrid)[0] : use.read[at] ? kGuessedCount : 0;
    };
    std::string text = use.floats[dword] ? fmt::format("{:.3g}", std::bit_cast<float>(scalar(dword)))
                                         : std::to_string(scalar(dword));
    if (use.pointers[dword] && !use.floats[dword] && !use.bounds[dword]) {
      args.push_back({.buffer = fmt::format("arg{}", args.size())});
      text = "a buffer of random floats";
    } else if (use.locals[dword]) {
      args.push_back({.local_bytes = kGuessedLocalBytes});
      text = fmt::format("{} bytes of LDS", kGuessedLocalBytes);
    } else {
      Argument& value = args.emplace_back();
      for (size_t at = dword; at < dword + stride; ++at)
        std::ranges::copy(Scalar(scalar(at)).bytes, std::back_inserter(value.bytes));
    }
    AppendItem(listed, text);
  }
  if (!args.empty())
    assumptions.push_back("arguments guessed from their use (\"args\" in a launch file gives them): " +
                          listed);
  return args;
}

std::vector<uint64_t> LocalOffsets(uint32_t static_bytes, std::span<const Argument> args) {
  std::vector<uint64_t> offsets = {static_bytes};
  for (const Argument& argument : args) {
    if (!argument.local_bytes) continue;
    offsets.back() = AlignUp(offsets.back(), 16);
    offsets.push_back(offsets.back() + *argument.local_bytes);
  }
  return offsets;
}

}  // namespace halfwave::cypress
