#include "sim/rdna2/checks/watcher.h"

#include <algorithm>

#include "isa/rdna2/liveness.h"
#include "isa/text.h"
#include "sim/rdna2/observer.h"
#include "sim/rdna2/run.h"

namespace halfwave::rdna2 {
namespace {

using View = WatchRequest::View;

// Thrown to end the run, since nothing after the watched wave is of interest.
struct SeenEnough : std::exception {};

std::string WordText(uint32_t word, View view) {
  switch (view) {
    case View::F32: return fmt::format("{}", std::bit_cast<float>(word));
    case View::F16:
      return fmt::format("({:.5g}, {:.5g})", HalfToFloat(static_cast<uint16_t>(word)),
                         HalfToFloat(static_cast<uint16_t>(word >> 16)));
    case View::I32: return std::to_string(static_cast<int32_t>(word));
    default: return fmt::format("{:08x}", word);
  }
}

Operand ParseWatched(const std::string& text, const Program& program) {
  std::optional<Operand> operand;
  try {
    Scanner scanner(text);
    operand = ParseRegister(scanner);
    if (!scanner.AtEnd()) operand.reset();
  } catch (const LineError& error) {
    Refuse("--registers: {}: {}", text, error.what());
  }
  if (!operand || !(operand->IsRegister() || operand->reg == kScc))
    Refuse("--registers: '{}' is no register; write v4, s[0:3], vcc, exec, m0 or scc", text);
  if (operand->IsVgpr() && operand->reg + operand->dwords > Vgpr(CountRegisters(program).vgprs))
    Refuse("--registers: {} uses no VGPR as high as {}", program.source->name(), text);
  if (operand->reg == kVcc || operand->reg == kExec)
    operand->dwords = std::min(operand->dwords, static_cast<uint8_t>(Halves(program.wave)));
  return *operand;
}

class Watcher final : public Observer, WaveObserver {
 public:
  Watcher(const Program& program, const WatchRequest& request) : program_(program), request_(request) {
    for (const WatchRequest::Item& item : request.items) {
      const Operand operand = ParseWatched(item.registers, program);
      for (unsigned i = 0; i < operand.dwords; ++i) watched_.push_back({operand.reg + i, item.view});
    }
    for (const LineNumber line : request.lines) {
      if (std::ranges::count(program.code, line, &Instruction::line) == 0)
        Refuse("--line: {} has no instruction of this kernel on line {}", program.source->name(),
               Number(line));
    }
    if (request.first_lane >= Lanes(program.wave))
      Refuse("--lanes: a wave has {} lanes here", Lanes(program.wave));
  }

  WaveObserver* Follow(const Wave& wave) override {
    if (wave.group->number != request_.group || wave.index != request_.wave) return nullptr;
    found = true;
    return this;
  }

  void Before(Crew& crew, uint32_t wave, InstructionIndex /*index*/) override {
    exec_ = crew.Mask(kExec, wave);
  }

  void After(Crew& crew, uint32_t wave, InstructionIndex index) override {
    const Instruction& inst = program_.code[index];
    if (request_.lines.empty() || std::ranges::count(request_.lines, inst.line) != 0) Stop(crew, wave, index);
    if (inst.info().timing != Class::End) return;
    if (stops_ == 0) request_.print("The wave ends without reaching that line.\n");
    throw SeenEnough();
  }

  bool found = false;

 private:
  struct Watched {
    Reg reg;
    View view;
    std::vector<uint32_t> shown;
  };

  // After each instruction, only what has changed is printed.
  void Stop(Crew& crew, uint32_t wave, InstructionIndex index) {
    if (stops_++ == request_.most_stops) {
      request_.print(fmt::format("The wave goes on after {} (--stops raises the limit).\n",
                                 Counted(request_.most_stops, "stop")));
      throw SeenEnough();
    }
    std::string text = fmt::format("{:>5}: {}\n", Number(program_.code[index].line), program_.Text(index));
    for (Watched& watched : watched_) {
      std::vector<uint32_t> words = WordsOf(crew, wave, watched.reg);
      if (words == watched.shown && request_.lines.empty()) continue;
      watched.shown = std::move(words);
      text += RegisterText(watched);
    }
    request_.print(text);
  }

  std::vector<uint32_t> WordsOf(Crew& crew, uint32_t wave, Reg reg) const {
    if (!reg.IsVgpr()) return {crew.Scalar(reg, wave)};
    std::vector<uint32_t> words;
    for (uint32_t lane = request_.first_lane; lane <= request_.last_lane && lane < Lanes(program_.wave);
         ++lane)
      words.push_back(crew.Lane(FileLayout::Vector(reg), wave, lane));
    return words;
  }

  // Lanes that were off for the instruction have a star.
  std::string RegisterText(const Watched& watched) const {
    const std::string name = OperandName(Registers(watched.reg));
    const std::vector<uint32_t>& words = watched.shown;
    if (!watched.reg.IsVgpr()) return fmt::format("       {} = {}\n", name, WordText(words[0], watched.view));
    if (words.size() > 1 && std::ranges::count(words, words[0]) == std::ssize(words))
      return fmt::format("       {} = {} in all {} lanes\n", name, WordText(words[0], watched.view),
                         words.size());
    std::vector<std::string> cells;
    cells.reserve(words.size());
    for (uint32_t i = 0; i < words.size(); ++i)
      cells.push_back(WordText(words[i], watched.view) +
                      ((exec_ >> (request_.first_lane + i) & 1) != 0 ? ' ' : '*'));
    const size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    const size_t across = width > 10 ? 4 : 8;
    std::string text;
    for (size_t first = 0; first < cells.size(); first += across) {
      std::string row = fmt::format("{} lane {:>2}:", name, request_.first_lane + first);
      for (size_t i = first; i < std::min(first + across, cells.size()); ++i)
        row += fmt::format(" {:>{}}", cells[i], width);
      text += fmt::format("       {}\n", Trim(row));
    }
    return text;
  }

  const Program& program_;
  const WatchRequest& request_;
  std::vector<Watched> watched_;
  uint64_t exec_ = 0;
  uint64_t stops_ = 0;
};

}  // namespace

void WatchKernel(const Kernel& kernel, const Job& job, const WatchRequest& request) {
  Watcher watcher(kernel.program, request);
  Launch launch = job.launch;
  launch.timing = false;
  launch.threads = 1;
  launch.needs_outputs = true;
  try {
    RunKernel(kernel, launch, job.chip, &watcher);
  } catch (const SeenEnough&) {
    return;
  }
  if (!watcher.found)
    Refuse("{}: the launch has no wave {} in a work-group {}", launch.file, request.wave, request.group);
}

}  // namespace halfwave::rdna2
