#include "sim/rdna2/crew.h"

#include <algorithm>

#include "sim/rdna2/machine.h"

namespace halfwave::rdna2 {

uint32_t FileLayout::Table(std::span<const uint32_t> words) {
  const auto position = static_cast<uint32_t>(first_constant() + constants_.size());
  constants_.insert(constants_.end(), words.begin(), words.end());
  constants_.resize(AlignUp<size_t>(constants_.size(), kRowLanes));
  return position;
}

uint32_t FileLayout::Constant(uint32_t bits) {
  const auto [row, fresh] = constant_rows_.try_emplace(bits);
  if (fresh) row->second = Table(std::vector(kRowLanes, bits));
  return row->second;
}

Crew::Crew(Machine& owner, const FileLayout& file_layout)
    : machine(owner),
      layout(file_layout),
      size(layout.waves()),
      storage_((layout.first_constant() + layout.constants().size()) / 16),
      set_exec_(owner.transfer.set_exec) {
  file = reinterpret_cast<uint32_t*>(storage_.data());
  WriteFixedSteps(file);
  std::ranges::copy(layout.constants(), file + layout.first_constant());
}

void Crew::SetRunning(uint32_t waves_to_run) {
  static constexpr auto kSelected = [] {
    std::array<RowMasks, 1 << kRows> table{};
    for (size_t set = 0; set < table.size(); ++set) {
      for (const unsigned wave : SetBits(set)) table[set][wave] = ~0U;
    }
    return table;
  }();
  running = waves_to_run;
  selected = kSelected[running];
  running_rows = (running | running << size) & LowBits(kRows);
  LoadExec();
}

bool Crew::WordsAgree(uint32_t position, uint32_t count) const {
  // Four at a time, which every host has vectors for.
  std::array<uint32_t, 4> differences{};
  for (const uint32_t* words = file + position; count-- > 0; words += size) {
    for (size_t i = 0; i < 4; ++i)
      differences[i] |= (words[i] ^ words[0]) | ((words + size - 4)[i] ^ words[0]);
  }
  return (differences[0] | differences[1] | differences[2] | differences[3]) == 0;
}

void Crew::ClearRegisters() {
  std::fill(file + layout.Scalar(Sgpr(0)), file + layout.Scalar(FileLayout::kSink), 0);
  std::fill_n(file + layout.Scalar(FileLayout::kFlatScratch), 2 * size, 0);
  std::fill_n(file + layout.Scalar(kScc), size, 0);
  std::fill(file + FileLayout::Vector(Vgpr(0)), file + layout.first_constant(), 0);
}

}  // namespace halfwave::rdna2
