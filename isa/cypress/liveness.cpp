#include "isa/cypress/liveness.h"

#include <algorithm>

namespace halfwave::cypress {
namespace {

// What one control-flow instruction does to registers.
struct Effects {
  RegisterSet read;
  RegisterSet exposed;  // Read before it is overwritten.
  RegisterSet written;
  RegisterSet overwritten;  // In every active lane.

  enum class Access : uint8_t { Direct, Uncertain };

  void Read(unsigned gpr, unsigned channel, Access access) {
    if (channel >= kChannels) return;
    read.set(gpr * kChannels + channel);
    const bool indexed = access == Access::Uncertain;
    for (unsigned at = indexed ? 0 : gpr; at < (indexed ? kDiscardGpr : gpr + 1); ++at) {
      if (!overwritten[at * kChannels + channel]) exposed.set(at * kChannels + channel);
    }
  }
  void Write(unsigned gpr, unsigned channel, Access access) {
    written.set(gpr * kChannels + channel);
    if (access == Access::Direct) overwritten.set(gpr * kChannels + channel);
  }
};

Effects::Access UncertainIf(bool condition) {
  return condition ? Effects::Access::Uncertain : Effects::Access::Direct;
}

void AddBundle(Effects& effects, const Bundle& bundle) {
  bundle.ForEach([&](const Operation& operation, unsigned) {
    for (const Operand& source : operation.sources()) {
      if (source.is_gpr()) effects.Read(source.code(), source.channel, UncertainIf(source.relative));
    }
  });
  bundle.ForEach([&](const Operation& operation, unsigned) {
    if (!operation.write) return;
    effects.Write(operation.dst.gpr, operation.dst.channel,
                  UncertainIf(operation.dst_relative || operation.predicated()));
  });
}

void AddFetch(Effects& effects, const Fetch& fetch) {
  for (unsigned i = 0; i < fetch.src_count(); ++i) {
    effects.Read(fetch.src_gpr(), fetch.words[fetch.src_select().Of(i)], UncertainIf(fetch.src_relative()));
  }
  if (fetch.gds() && fetch.share_op().results == 0) return;
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    if (fetch.words[fetch.dst_select().Of(channel)] == kSelectMasked) continue;
    effects.Write(fetch.dst_gpr(), channel, UncertainIf(fetch.dst_relative()));
  }
}

void AddOutput(Effects& effects, const Control& control) {
  const Words& words = control.words;
  const auto access = UncertainIf(words[cf::kDataRelative] != 0);
  const bool rat = control.form() == Form::Rat;
  const bool whole = rat && (!control.rat_op().stores() || control.op == ControlOp::RatCombined);
  for (unsigned gpr = words[cf::kDataGpr]; gpr <= words[cf::kDataGpr] + words[cf::kBurst]; ++gpr) {
    for (unsigned channel = 0; channel < kChannels; ++channel) {
      if (!rat) effects.Read(gpr, words[cf::kExportSelect.Of(channel)], access);
      if (rat && (whole || BitField(words[cf::kComponents], channel, 1) != 0))
        effects.Read(gpr, channel, access);
    }
  }
  if (!rat || words[cf::kRatIndexed] == 0) return;
  const unsigned coordinates = control.rat_op().code == kStoreTypedCode ? 3 : 1;
  for (unsigned channel = 0; channel < coordinates; ++channel) {
    effects.Read(words[cf::kIndexGpr], channel, Effects::Access::Direct);
  }
}

Effects EffectsOf(const Control& control) {
  Effects effects;
  for (const Bundle& bundle : control.bundles) AddBundle(effects, bundle);
  for (const Fetch& fetch : control.fetches) AddFetch(effects, fetch);
  if (control.form() == Form::Rat || control.form() == Form::Export) AddOutput(effects, control);
  // These skip killed pixels, or lanes that fail a condition.
  if (control.form() == Form::FetchClause &&
      control.words[cf::kValidPixels] + control.words[cf::kCondition] != 0) {
    effects.overwritten.reset();
  }
  return effects;
}

// Whether a lane can fall inactive in the instruction, or become active again.
bool ChangesMask(const Control& control) {
  if (control.form() != Form::AluClause)
    return control.form() == Form::Branch && control.op != ControlOp::Call;
  return (control.op != ControlOp::Alu && control.op != ControlOp::AluPushBefore) ||
         control.Any([](const Operation& operation) { return operation.update_mask; });
}

bool MayWake(const Control& control) {
  return ChangesMask(control) && control.op != ControlOp::Alu && control.op != ControlOp::AluPushBefore;
}

bool MaySleep(const Control& control) {
  const bool only_pops = control.op == ControlOp::Pop || control.op == ControlOp::Jump;
  return ChangesMask(control) &&
         (!only_pops || control.words[cf::kCondition] + control.words[cf::kValidPixels] != 0);
}

std::vector<size_t> Successors(const Program& program, size_t index) {
  const Control& control = program.code[index];
  std::vector<size_t> next;
  if (control.form() == Form::Branch) next.push_back(control.target);
  if (!control.ends_program() && index + 1 < program.code.size()) next.push_back(index + 1);
  for (size_t entry = index + 2; control.op == ControlOp::JumpTable && entry < control.target; ++entry)
    next.push_back(entry);
  for (size_t call = 0; control.op == ControlOp::Return && call + 1 < program.code.size(); ++call) {
    if (program.code[call].op == ControlOp::Call) next.push_back(call + 1);
  }
  return next;
}

}  // namespace

RegisterUse UsedRegisters(const Control& control) {
  const Effects effects = EffectsOf(control);
  return {effects.read, effects.written};
}

RegisterUse UsedRegisters(const Program& program) {
  RegisterUse all;
  for (const Control& control : program.code) {
    const RegisterUse use = UsedRegisters(control);
    all = {all.read | use.read, all.written | use.written};
  }
  return all;
}

std::vector<RegisterSet> LiveAfter(const Program& program) {
  const size_t size = program.code.size();
  std::vector<Effects> effects;
  effects.reserve(size);
  RegisterSet results;
  for (const Control& control : program.code) results |= effects.emplace_back(EffectsOf(control)).written;
  results &= ~RegisterSet() >> (kGprs - kDiscardGpr) * kChannels;
  if (program.Has(Form::Rat) || program.Has(Form::Export)) results.reset();

  // A lane passes each instruction either active or asleep; asleep, it neither reads nor overwrites.
  std::vector<RegisterSet> after(size);
  std::vector<RegisterSet> active(size);
  std::vector<RegisterSet> asleep(size);
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = size; i-- > 0;) {
      const Control& control = program.code[i];
      RegisterSet next_active = control.ends_program() ? results : RegisterSet();
      RegisterSet next_asleep = next_active;
      for (const size_t next : Successors(program, i)) {
        next_active |= active[next];
        next_asleep |= asleep[next];
      }
      after[i] = MaySleep(control) ? next_active | next_asleep : next_active;
      const RegisterSet now_active = effects[i].exposed | (after[i] & ~effects[i].overwritten);
      RegisterSet now_asleep = MayWake(control) ? next_active | next_asleep : next_asleep;
      if (control.has_clause() && control.words[cf::kWholeQuad] != 0) now_asleep |= effects[i].exposed;
      changed = changed || now_active != active[i] || now_asleep != asleep[i];
      active[i] = now_active;
      asleep[i] = now_asleep;
    }
  }
  return after;
}

}  // namespace halfwave::cypress
