#include "sim/blit/code_builder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>

namespace halfwave::blit {
namespace {

// A lane has 32 texels at most, and they take under half of these.
class RegisterFile {
 public:
  uint32_t Take(uint32_t count) {
    const auto first =
        static_cast<uint32_t>(std::search_n(taken_.begin(), taken_.end(), count, false) - taken_.begin());
    std::fill_n(&taken_.at(first), count, true);
    return first;
  }
  void Release(uint32_t first, uint32_t count) { std::fill_n(&taken_[first], count, false); }

 private:
  std::array<bool, 256> taken_{};
};

std::string RegisterName(uint32_t first, uint32_t count) {
  return count == 1 ? fmt::format("v{}", first) : fmt::format("v[{}:{}]", first, first + count - 1);
}

}  // namespace

CodeBuilder::Value CodeBuilder::New(uint32_t dwords) {
  dwords_.push_back(dwords);
  return {static_cast<uint32_t>(dwords_.size() - 1), 0, dwords};
}

void CodeBuilder::Emit(std::string text, Values operands) {
  lines_.push_back({std::move(text), std::move(operands)});
}

CodeBuilder::Value CodeBuilder::Compute(const std::string& text, Values sources) {
  const auto [found, is_new] = computed_.try_emplace({text, sources});
  if (is_new) {
    sources.insert(sources.begin(), found->second = New(1));
    Emit(text, std::move(sources));
  }
  return found->second;
}

std::string CodeBuilder::Constant(uint32_t bits) {
  const auto [found, is_new] = constants_.try_emplace(bits, fmt::format("s{}", sgprs_));
  if (is_new) Emit(fmt::format("s_mov_b32 s{}, {:#x}", sgprs_++, bits));
  return found->second;
}

// Sources give up their registers before the result gets its own, so the two may share them.
std::string CodeBuilder::Finish() const {
  std::vector<const Line*> last_mention(dwords_.size());
  for (const Line& line : lines_) {
    for (const Value& value : line.operands) last_mention[value.id] = &line;
  }
  RegisterFile file;
  std::vector<std::optional<uint32_t>> homes(dwords_.size());
  for (uint32_t id = 0; id < kIncoming; ++id) homes[id] = file.Take(1);
  for (uint32_t id = 0; id < kIncoming; ++id) {
    if (last_mention[id] == nullptr) file.Release(id, 1);
  }
  std::string text;
  for (const Line& line : lines_) {
    for (const Value& value : line.operands) {
      const std::optional<uint32_t>& home = homes[value.id];
      if (home && last_mention[value.id] == &line) file.Release(*home, dwords_[value.id]);
    }
    text += "  ";
    auto operand = line.operands.begin();
    for (const char c : line.text) {
      if (c != '%') {
        text += c;
        continue;
      }
      std::optional<uint32_t>& home = homes[operand->id];
      if (!home) home = file.Take(dwords_[operand->id]);
      text += RegisterName(*home + operand->first, operand->count);
      ++operand;
    }
    text += '\n';
  }
  return text;
}

}  // namespace halfwave::blit
