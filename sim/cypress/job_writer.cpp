#include "sim/cypress/job_writer.h"

#include <algorithm>

namespace halfwave::cypress {
namespace {

using enum Op;

class WideOperation {
 public:
  WideOperation(JobWriter& writer, const Bundle& bundle, unsigned first, const SlotSources& sources,
                Lanes out)
      : writer_(writer), bundle_(bundle), op_(bundle.at(first).op), first_(first), in_(sources), out_(out) {}

  void Write() {
    switch (op_) {
      case DOT4: return Reduce(MUL, MULADD);
      case DOT4_IEEE: return Reduce(MUL_IEEE, MULADD_IEEE);
      case MAX4: return Reduce(MOV, MAX);
      case FLT_TO_UINT4: return Reduce(FLT_TO_UINT4, FLT_TO_UINT4);
      case CUBE: return Cube();
      case INTERP_XY:
      case INTERP_ZW:
      case INTERP_X:
      case INTERP_Z: return Interpolate();
      default: return Doubles();
    }
  }

 private:
  const Semantic& semantic() const { return writer_.semantics().ops[op_]; }

  // From w down to x; every slot gets the result.
  void Reduce(Op start, Op next) {
    const auto& w = in_[3];
    Lanes sum = writer_.Run(start, writer_.Temporary(), w[0], w[1]);
    for (unsigned slot = 3; slot-- > 0;) {
      sum = Info(op_).sources == 2 ? writer_.Run(next, sum, in_[slot][0], in_[slot][1], sum)
                                   : writer_.Run(next, sum, in_[slot][0], sum);
    }
    for (unsigned slot = 0; slot < kChannels; ++slot) writer_.Run(MOV, out_ + slot, sum);
  }

  // The first sources are z, z, x and y.
  void Cube() {
    for (unsigned slot = 0; slot < kChannels; ++slot) {
      writer_.Run(writer_.semantics().cube[slot], out_ + slot,
                  {in_[2][0].input(), in_[3][0].input(), in_[0][0].input()});
    }
  }

  Lanes Parameter(unsigned channel, unsigned vertex) {
    const Operation& operation = bundle_.at(first_);
    const Lanes value = writer_.Temporary();
    writer_.Add({.kind = Action::Kind::ReadSpecial,
                 .operation = &operation,
                 .source = &operation.src[1],
                 .out = value,
                 .channel = static_cast<uint8_t>(channel),
                 .vertex = static_cast<uint8_t>(vertex)});
    return value;
  }

  // Each pair of slots computes P0 + (P1 - P0) * i in its upper slot, and adds (P2 - P0) * j in its lower.
  void Interpolate() {
    const unsigned width = Info(op_).width();
    const unsigned lowest = op_ == INTERP_XY || op_ == INTERP_X ? 0 : 2;
    for (unsigned slot = 0; slot < width; ++slot) writer_.Run(MOV, out_ + slot, writer_.Constant(0U));
    for (unsigned pair = 0; pair < width / 2; ++pair) {
      const unsigned channel = lowest + pair;
      const unsigned slot = first_ + 2 * pair;
      const Semantic step = {writer_.semantics().interpolate};
      const Lanes partial = writer_.Run(
          step, writer_.Temporary(),
          {Parameter(channel, 1).input(), in_[slot + 1][0].input(), Parameter(channel, 0).input()});
      writer_.Run(step, out_ + (channel - first_),
                  {Parameter(channel, 2).input(), in_[slot][0].input(), partial.input()});
    }
  }

  // The first slot has the high dwords and the last the low ones. Results come low dword first.
  void Doubles() {
    if (first_ == kTransSlot) {
      const Lanes result =
          writer_.Run(semantic(), writer_.Temporary(), {writer_.Double(in_[first_][1], in_[first_][0])});
      writer_.Run(MOV, out_, result + 1);
      return;
    }
    const unsigned last = op_ == FREXP_64 ? 1 : first_ + Info(op_).width() - 1;
    std::array<LaneInput, 3> in{};
    for (unsigned i = 0; i < Info(op_).sources; ++i) {
      const bool single = op_ == FLT32_TO_FLT64 || (op_ == LDEXP_64 && i == 1);
      in[i] = single ? in_[first_][i].input() : writer_.Double(in_[last][i], in_[first_][i]);
    }
    if (op_ == FREXP_64) {
      writer_.Run(MOV, out_, writer_.Constant(0U));
      writer_.Run(writer_.semantics().frexp_exponent, out_ + 1, {in[0]});
    }
    writer_.Run(semantic(), op_ == FREXP_64 ? out_ + 2 : out_, {in[0], in[1], in[2]});
    if (op_ == FLT64_TO_FLT32) writer_.Run(MOV, out_ + 1, writer_.Constant(0U));
    for (unsigned slot = 0; slot < 2 && (op_ == MUL_64 || op_ == FMA_64); ++slot)
      writer_.Run(MOV, out_ + (2 + slot), out_ + slot);
  }

  JobWriter& writer_;
  const Bundle& bundle_;
  Op op_;
  unsigned first_;
  const SlotSources& in_;
  Lanes out_;
};

// These have fast loops for the mode that keeps denormals, and give the same bits if the host flushes.
bool RunsPlainly(const Semantics& semantics, LaneKernel kernel) {
  return std::ranges::any_of(std::array{ADD, MUL_IEEE, FMA, MULADD, MULADD_IEEE},
                             [&](Op op) { return semantics.ops[op].kernel == kernel; });
}

}  // namespace

JobWriter::JobWriter(const Semantics& semantics, FileLayout& layout)
    : semantics_(semantics), layout_(layout) {}

void JobWriter::StartBundle(uint32_t row) {
  row_ = row;
  temporaries_used_ = 0;
}

Lanes JobWriter::Temporary() {
  if (temporaries_used_ == temporaries_.size()) temporaries_.push_back(layout_.AddRegisters(kChannels));
  return temporaries_[temporaries_used_++];
}

LaneInput JobWriter::Double(Lanes low, Lanes high) {
  if (low.uniform != high.uniform) {
    const Lanes pair = Run(MOV, Temporary(), low);
    high = Run(MOV, pair + 1, high);
    low = pair;
  }
  LaneInput input = low.input();
  input.high = high.at - low.at;
  return input;
}

Lanes JobWriter::Run(const Semantic& semantic, Lanes out, std::initializer_list<LaneInput> in) {
  LaneJob job = {.run = semantic.kernel, .out = out.at, .parameter = semantic.parameter, .instruction = row_};
  std::ranges::copy(in, job.in.begin());
  if (semantic.reversed) std::swap(job.in[0], job.in[1]);
  job.mode_set =
      (mode.bits & ~semantic.mode_clear) | semantic.mode_set | FloatMode::kDx10Clamp | FloatMode::kDefaultNan;
  if (code_->host_flushes && RunsPlainly(semantics_, job.run)) job.mode_set |= FloatMode::kKeepDenormals;
  code_->jobs.push_back(job);
  return out;
}

Lanes JobWriter::Run(Op op, Lanes out, Lanes a, std::optional<Lanes> b, std::optional<Lanes> c) {
  const Lanes zero = Constant(0U);
  return Run(semantics_.ops[op], out, {a.input(), b.value_or(zero).input(), c.value_or(zero).input()});
}

void JobWriter::RunMask(uint32_t words, Lanes nonzero) {
  Run({semantics_.nonzero_lanes}, {}, {nonzero.input()});
  code_->jobs.back().mask_out = words;
}

void JobWriter::Add(const Action& action) {
  code_->jobs.push_back({.parameter = static_cast<uint32_t>(code_->actions.size()), .instruction = row_});
  code_->actions.push_back(action);
}

void WriteWideOperation(JobWriter& writer, const Bundle& bundle, unsigned first, const SlotSources& sources,
                        Lanes out) {
  WideOperation(writer, bundle, first, sources, out).Write();
}

bool GivesDoubles(Op op) {
  constexpr std::array kOps = {ADD_64,   MUL_64,   FMA_64,   MIN_64,        MAX_64,
                               FRACT_64, LDEXP_64, CNDNE_64, FLT32_TO_FLT64};
  return std::ranges::count(kOps, op) != 0;
}

}  // namespace halfwave::cypress
