#include "sim/cypress/translation.h"

#include <algorithm>
#include <deque>

#include "isa/cypress/liveness.h"
#include "isa/cypress/rules.h"
#include "sim/cypress/kernel.h"

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

namespace halfwave::cypress {
namespace {

using enum Op;

constexpr uint32_t kSignBit = 1U << 31;

bool UsesFlags(const Operation& operation) {
  return operation.op == STORE_FLAGS || operation.op == LOAD_STORE_FLAGS;
}

// SET_MODE has the rounding in two bits, then whether to keep denormal inputs and results.
FloatMode ModeOf(const Operation& set_mode) {
  const uint32_t single = set_mode.src[0].code();
  const uint32_t twice = set_mode.src[1].code();
  return {BitField(single, 0, 2) | BitField(twice, 0, 2) << 2 | BitField(single, 2, 2) << 4 |
          BitField(twice, 2, 2) << 6};
}

Scale ScaleOf(const Operation& operation) {
  return operation.op == MULADD_M2   ? Scale::Double
         : operation.op == MULADD_M4 ? Scale::Quadruple
         : operation.op == MULADD_D2 ? Scale::Halve
                                     : operation.scale;
}

// For MBCNT: the lanes below each one, within the 32 from `first`.
std::array<uint32_t, kWaveLanes> LanesBelow(unsigned first) {
  std::array<uint32_t, kWaveLanes> masks{};
  for (unsigned lane = 0; lane < kWaveLanes; ++lane)
    masks[lane] = static_cast<uint32_t>(LowBits<uint64_t>(lane) >> first);
  return masks;
}

class Translator {
 public:
  Translator(const Program& program, LaunchState& launch, Translation& translation)
      : program_(program),
        launch_(launch),
        semantics_(ChooseSemantics()),
        layout_(translation.layout),
        writer_(semantics_, layout_),
        address_(translation.address),
        flags_(layout_.AddRegisters(1)),
        results_{layout_.AddRegisters(kSlots), layout_.AddRegisters(kSlots)} {}

  void Translate(const Step& step, AluCode& code) {
    clause_ = step.control;
    tracks_flags_ = clause_->Any(UsesFlags);
    code.host_flushes = HostFlush::Available() && !tracks_flags_ &&
                        !clause_->Any([](const Operation& op) { return op.op == SET_MODE; });
    writer_.Open(code);
    if (step.starts_clause) {
      writer_.mode = {0};
      previous_.fill(writer_.Constant(0U));
      if (tracks_flags_) writer_.Run(MOV, flags_, writer_.Constant(0U));
    }
    uint32_t row = step.first_row + (step.starts_clause ? 1 : 0);
    for (const Bundle& bundle : step.bundles) {
      writer_.StartBundle(row++);
      TranslateBundle(bundle);
    }
  }

 private:
  // Results go to registers of their own first, since all reads precede all writes. A plain operation writes
  // its GPR at once if no other still has to read it.
  void TranslateBundle(const Bundle& bundle) {
    bundle_ = &bundle;
    std::swap(results_[0], results_[1]);
    bundle.ForEach([&](const Operation& operation, unsigned slot) {
      if (operation.op == SET_MODE) writer_.mode = ModeOf(operation);
      ReadSources(operation, slot);
      result_[slot] = results_[0] + slot;
    });
    const bool plain = !tracks_flags_ && !bundle.Any([](const Operation& operation) {
      return operation.info().link != Link::None || operation.predicated() || operation.dst_relative;
    });
    plain ? ComputeInPlace() : ComputeAside();
    Commit();
    if (bundle.Any([](const Operation& op) { return std::ranges::any_of(op.sources(), &Operand::pops); })) {
      free_queue_.push_back(queue_.front());
      queue_.pop_front();
    }
    previous_ = result_;
  }

  void ComputeInPlace() {
    std::vector<unsigned> left;
    bundle_->ForEach([&](const Operation&, unsigned slot) { left.push_back(slot); });
    const auto may_write = [&](unsigned slot) {
      const Operation& operation = bundle_->at(slot);
      if (!operation.write || operation.info().kind != Kind::Plain || operation.dst.gpr == kDiscardGpr)
        return false;
      const auto reads = [&](unsigned other) {
        return other != slot && std::ranges::count(sources_[other], layout_.Of(operation.dst)) != 0;
      };
      const auto also_writes = [&](const Operation& other) {
        return &other != &operation && other.write && other.dst == operation.dst;
      };
      return std::ranges::none_of(left, reads) && !bundle_->Any(also_writes);
    };
    while (!left.empty()) {
      auto next = std::ranges::find_if(left, may_write);
      if (next != left.end()) {
        result_[*next] = layout_.Of(bundle_->at(*next).dst);
      } else {
        next = std::ranges::min_element(left, {}, [&](unsigned slot) { return bundle_->at(slot).write; });
      }
      Compute(*next);
      left.erase(next);
    }
  }

  // From slot t down, since a slot may take the result of a higher one.
  void ComputeAside() {
    for (unsigned slot = kSlots; slot-- > 0;) {
      const auto& operation = bundle_->slots[slot];
      if (!operation || !operation->predicated()) continue;
      writer_.Run(MOV, result_[slot], previous_[slot]);
    }
    for (unsigned slot = kSlots; slot-- > 0;) {
      const auto& operation = bundle_->slots[slot];
      if (!operation || slot % operation->info().width() != 0 || UsesFlags(*operation)) continue;
      Under(operation->predication, [&] { Compute(slot); });
    }
    const auto& w = bundle_->slots[3];
    if (!w || !UsesFlags(*w)) return;
    Under(w->predication, [&] {
      writer_.Run(MOV, result_[3], flags_);
      if (w->op == LOAD_STORE_FLAGS)
        writer_.Run(AND_INT, flags_, sources_[3][0], writer_.Constant(LowBits(6)));
    });
  }

  void Under(Predication predication, const auto& write) {
    if (predication != Predication::Always) writer_.Add({.predication = predication});
    write();
    if (predication != Predication::Always) writer_.Add({});
  }

  void Commit() {
    bundle_->ForEach([&](const Operation& operation, unsigned slot) {
      const Kind kind = operation.info().kind;
      const bool computes =
          kind != Kind::Nothing && kind != Kind::Sync && (kind != Kind::State || UsesFlags(operation));
      const bool discarded = operation.dst.gpr == kDiscardGpr && !read_[operation.dst.index()];
      if (!operation.write || !computes || discarded || result_[slot] == layout_.Of(operation.dst)) return;
      Under(operation.predication, [&] {
        if (operation.dst_relative)
          return writer_.Add({.kind = Action::Kind::WriteIndexed,
                              .operation = &operation,
                              .bundle = bundle_,
                              .in = {result_[slot]}});
        writer_.Run(MOV, layout_.Of(operation.dst), result_[slot]);
      });
    });
    bundle_->ForEach([&](const Operation& operation, unsigned slot) {
      if ((!operation.update_mask && !operation.update_predicate) || slot % operation.info().width() != 0)
        return;
      writer_.Add({.kind = Action::Kind::SetPredicate,
                   .operation = &operation,
                   .predication = operation.predication});
    });
  }

  void ReadSources(const Operation& operation, unsigned slot) {
    sources_[slot].fill(writer_.Constant(0U));
    const OpInfo& info = operation.info();
    const bool doubles = info.name.find("64") != std::string_view::npos;
    for (size_t i = 0; i < operation.source_count(); ++i) {
      const Operand& source = operation.src[i];
      // The low dword of a double has no sign.
      const bool low_dword =
          doubles &&
          (slot == kTransSlot ? i == 1
                              : slot % info.width() == (operation.op == FREXP_64 ? 1 : info.width() - 1));
      const uint32_t keep = source.absolute && !low_dword ? ~kSignBit : ~0U;
      const uint32_t flip = source.negate && !low_dword ? kSignBit : 0;
      Lanes& value = sources_[slot][i];
      if (const std::optional<uint32_t> bits = KnownBits(source)) {
        value = writer_.Constant((*bits & keep) ^ flip);
        continue;
      }
      value = Read(operation, source);
      if (keep != ~0U) value = writer_.Run(AND_INT, writer_.Temporary(), value, writer_.Constant(keep));
      if (flip != 0) value = writer_.Run(XOR_INT, writer_.Temporary(), value, writer_.Constant(flip));
    }
  }

  std::optional<uint32_t> KnownBits(const Operand& source) {
    if (!source.is_constant()) return source.number();
    const ConstantWindow& window = clause_->windows[source.window()];
    if (source.relative || window.index_mode != 0 || window.mode == ConstantWindow::Mode::FromLoopIndex)
      return std::nullopt;
    return launch_.Constant(window.buffer, window.line * kLineConstants + source.constant_index(),
                            source.channel);
  }

  Lanes Read(const Operation& operation, const Operand& source) {
    if (source.is_gpr() && !source.relative) return layout_.Of(source.reg());
    if (source.is_previous()) return previous_[source.previous_slot()];
    if (source.is_queue())
      return queue_.front() + (source.select == Select::QueueB || source.select == Select::QueueBPop ? 1 : 0);
    if (source.select == Select::TimeHigh || source.select == Select::TimeLow) {
      program_.RefuseAt(operation.line,
                        "halfwave cannot run code that reads the clock: its values never depend on timing");
    }
    if (source.select == Select::ParameterBase) {
      program_.RefuseAt(operation.line,
                        "halfwave keeps parameters outside the LDS, so only INTERP operations can read them");
    }
    const Lanes value = writer_.Temporary();
    const auto vertex = static_cast<uint8_t>(operation.op == INTERP_LOAD_P10   ? 1
                                             : operation.op == INTERP_LOAD_P20 ? 2
                                                                               : 0);
    writer_.Add({.kind = Action::Kind::ReadSpecial,
                 .operation = &operation,
                 .source = &source,
                 .out = value,
                 .channel = source.channel,
                 .vertex = vertex});
    return value;
  }

  void Compute(unsigned slot) {
    const Operation& operation = bundle_->at(slot);
    if (tracks_flags_) RaiseFlags(operation, slot);
    switch (operation.info().kind) {
      case Kind::Nothing:
      case Kind::Sync: return;
      case Kind::Lds: return AccessLds(operation, slot);
      case Kind::State: return ChangeState(operation, slot);
      case Kind::Predicate:
      case Kind::Kill: return Test(operation, slot);
      default: break;
    }
    const unsigned width = operation.info().width();
    const auto modified = [&](unsigned at) {
      return bundle_->at(at).clamp || ScaleOf(bundle_->at(at)) != Scale::None;
    };
    bool any_modified = false;
    for (unsigned at = slot; at < slot + width; ++at) any_modified = any_modified || modified(at);
    unmodified_[slot] = any_modified ? writer_.Temporary() : result_[slot];
    Evaluate(operation, slot, unmodified_[slot]);
    for (unsigned at = slot; any_modified && at < slot + width; at += GivesDoubles(operation.op) ? 2U : 1U) {
      ModifyOutput(bundle_->at(at), at, unmodified_[slot] + (at - slot));
    }
  }

  void Evaluate(const Operation& operation, unsigned slot, Lanes out) {
    const OpInfo& info = operation.info();
    std::array<Lanes, 3> in = sources_[slot];
    if (info.width() > 1 || (slot == kTransSlot && info.name.ends_with("_64")))
      return WriteWideOperation(writer_, *bundle_, slot, sources_, out);
    if (info.link != Link::None) in[info.sources] = unmodified_[FeedingSlot(info.link, slot)];
    if (operation.op == MBCNT_32HI_INT) in[2] = layout_.PerLane(LanesBelow(32));
    if (operation.op == MBCNT_32LO_ACCUM_PREV_INT) in[2] = layout_.PerLane(LanesBelow(0));
    Semantic semantic = semantics_.ops[info.kind == Kind::Interpolate ? MOV : operation.op];
    if (operation.op == FLT_TO_INT && slot == kTransSlot) semantic.kernel = semantics_.truncate_to_int;
    if (operation.op == FLT32_TO_FLT16 || operation.op == FLT16_TO_FLT32) {
      // Halves round as floats do, and keep their denormals.
      semantic.mode_clear = FloatMode::kRoundOther;
      semantic.mode_set = (writer_.mode.bits & FloatMode::kRound32) << 2 | FloatMode::kKeepInputsOther |
                          FloatMode::kKeepOutputsOther;
    }
    const bool half = operation.op == FLT32_TO_FLT16;
    const Lanes value = writer_.Run(semantic, half ? writer_.Temporary() : out,
                                    {in[0].input(), in[1].input(), in[2].input()});
    if (half) writer_.Run(AND_INT, out, value, writer_.Constant(0xffffU));
  }

  void ModifyOutput(const Operation& operation, unsigned slot, Lanes value) {
    const bool doubles = GivesDoubles(operation.op);
    const Scale scale = operation.op == CUBE && slot == 3 ? Scale::None : ScaleOf(operation);
    const bool clamp = operation.clamp && (operation.op != CUBE || slot != 3);
    if (scale == Scale::None && !clamp) {
      for (unsigned dword = 0; dword < (doubles ? 2 : 1); ++dword)
        writer_.Run(MOV, result_[slot] + dword, value + dword);
      return;
    }
    const Semantic modify = {
        .kernel = doubles ? semantics_.modifiers.output_f64 : semantics_.modifiers.output_f32,
        .parameter = static_cast<uint32_t>(scale) | (clamp ? rdna2::kClampResult : 0),
        .mode_clear = scale == Scale::None ? 0 : FloatMode::kKeepOutputs32 | FloatMode::kKeepOutputsOther};
    writer_.Run(modify, result_[slot], {doubles ? writer_.Double(value, value + 1) : value.input()});
  }

  // Whether the next bundle reads this slot through PV or PS.
  bool Forwarded(unsigned slot) const {
    const auto reads = [&](const Operand& source) {
      return source.is_previous() && source.previous_slot() == slot;
    };
    return bundle_ != &clause_->bundles.back() &&
           bundle_[1].Any([&](const Operation& op) { return std::ranges::any_of(op.sources(), reads); });
  }

  void Test(const Operation& operation, unsigned slot) {
    const std::array<Lanes, 3>& in = sources_[slot];
    const std::string_view name = operation.info().name;
    const Lanes zero = writer_.Constant(0U);
    const Lanes one = writer_.Constant(1.0F);
    const Lanes holds = writer_.Temporary();
    const Lanes out = result_[slot];
    const bool kills = operation.info().kind == Kind::Kill;
    if (operation.info().width() > 1) {
      WriteWideOperation(writer_, *bundle_, slot, sources_, holds);
      writer_.Run(MOV, out + 1, writer_.Run(NOT_INT, out, holds));
    } else if (name.starts_with("PRED_SET_")) {
      writer_.Run(SETE_DX10, holds, writer_.Run(operation.op, out, in[0], in[1]));
    } else if (name.find("PUSH") != std::string_view::npos) {
      writer_.Run(AND_INT, holds, writer_.Run(operation.op, holds, in[1]),
                  writer_.Run(SETE_DX10, holds + 1, in[0]));
      writer_.Run(CNDE_INT, out, holds, writer_.Run(ADD, holds + 1, in[0], one), zero);
    } else {
      writer_.Run(operation.op, holds, in[0], in[1]);
      if (operation.write || Forwarded(slot))
        writer_.Run(CNDE_INT, out, holds, kills ? zero : one, kills ? one : zero);
    }
    if (operation.clamp || operation.scale != Scale::None) ModifyOutput(operation, slot, out);
    if (operation.update_mask || operation.update_predicate) {
      writer_.RunMask(FileLayout::kPredicateWords, kills ? writer_.Run(NOT_INT, holds + 1, holds) : holds);
    }
    if (!kills || !pixel_shader_) return;
    writer_.RunMask(FileLayout::kKillWords, holds);
    writer_.Add({.kind = Action::Kind::Kill});
  }

  // The queue's contents are known from the text, so each entry gets a pair of registers.
  void AccessLds(const Operation& operation, unsigned slot) {
    if (operation.lds->results != 0) {
      if (free_queue_.empty()) free_queue_.push_back(layout_.AddRegisters(2));
      queue_.push_back(free_queue_.back());
      free_queue_.pop_back();
    }
    writer_.Add({.kind = Action::Kind::Lds,
                 .operation = &operation,
                 .in = sources_[slot],
                 .out = operation.lds->results != 0 ? queue_.back() : Lanes()});
  }

  void ChangeState(const Operation& operation, unsigned slot) {
    if (operation.op == MOVA_INT) writer_.Run(MOVA_INT, address_, sources_[slot][0]);
    if (operation.op == SET_CF_IDX0 || operation.op == SET_CF_IDX1)
      writer_.Add({.kind = Action::Kind::SetIndexRegister, .operation = &operation});
    if (operation.op != SET_LDS_SIZE) return;
    if (KnownBits(operation.src[1]) != 0)
      program_.RefuseAt(operation.line, "halfwave does not model the LDS's global mode");
    writer_.Add({.kind = Action::Kind::SetLdsSize, .operation = &operation, .in = sources_[slot]});
  }

  void RaiseFlags(const Operation& operation, unsigned slot) {
    if (!RaisesKnownFlags(operation.op) || ScaleOf(operation) != Scale::None) {
      const Work work = WorkOf(operation);
      if (work != Work::Fp32 && work != Work::Fp64 && work != Work::Conversion) return;
      program_.RefuseAt(
          operation.line,
          fmt::format("halfwave does not model the exception flags of {}, and this clause reads them",
                      operation.name()));
    }
    const std::array<Lanes, 3>& in = sources_[slot];
    const Semantic raise = {.kernel = semantics_.exception_flags,
                            .parameter = static_cast<uint32_t>(operation.op)};
    writer_.Run(OR_INT, flags_, flags_,
                writer_.Run(raise, writer_.Temporary(), {in[0].input(), in[1].input(), in[2].input()}));
  }

  const Program& program_;
  LaunchState& launch_;
  Semantics semantics_;
  FileLayout& layout_;
  JobWriter writer_;
  Lanes address_;
  Lanes flags_;
  std::array<Lanes, 2> results_;  // For this bundle and the one before, five registers each.
  bool pixel_shader_ = program_.pixel_shader();
  RegisterSet read_ = UsedRegisters(program_).read;

  const Control* clause_ = nullptr;
  bool tracks_flags_ = false;
  std::deque<Lanes> queue_;
  std::vector<Lanes> free_queue_;

  const Bundle* bundle_ = nullptr;
  SlotSources sources_{};
  std::array<Lanes, kSlots> previous_{};
  std::array<Lanes, kSlots> unmodified_{};
  std::array<Lanes, kSlots> result_{};
};

}  // namespace

Translation::Translation(const Program& program, std::span<const Step> steps, LaunchState& launch)
    : layout(program),
      address(layout.AddRegisters(1)),
      fetched(layout.AddRegisters(kChannels)),
      code(steps.size()) {
  Translator translator(program, launch, *this);
  for (size_t i = 0; i < steps.size(); ++i) {
    if (steps[i].control->form() == Form::AluClause) translator.Translate(steps[i], code[i]);
  }
}

#ifdef __SSE2__
bool HostFlush::Available() { return true; }

HostFlush::HostFlush(bool flush) : saved_(_mm_getcsr()) {
  constexpr unsigned kFlushBoth = 0x8040;
  _mm_setcsr(flush ? saved_ | kFlushBoth : saved_ & ~kFlushBoth);
}

HostFlush::~HostFlush() { _mm_setcsr(saved_); }
#else
bool HostFlush::Available() { return false; }
HostFlush::HostFlush(bool /*flush*/) {}
HostFlush::~HostFlush() = default;
#endif

}  // namespace halfwave::cypress
