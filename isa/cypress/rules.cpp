#include "isa/cypress/rules.h"

#include <algorithm>
#include <bitset>

#include "isa/cypress/read_ports.h"
#include "isa/text.h"

namespace halfwave::cypress {
namespace {

bool OneOf(Op op, std::initializer_list<Op> ops) { return std::ranges::find(ops, op) != ops.end(); }

void CheckUnit(const Bundle& bundle, const Operation& operation, unsigned slot) {
  const OpInfo& info = operation.info();
  if (slot != kTransSlot && info.unit == Unit::Trans) {
    const auto& next = bundle.slots[slot + 1];
    const bool repeated = slot + 1 != kTransSlot && next && next->op == operation.op;
    RefuseLine("t only: {} cannot run in slot {}{}", info.name, kSlotNames[slot],
               repeated ? "; this is Cayman (VLIW4) code, and halfwave models Cypress (VLIW5)" : "");
  }
  if (slot == kTransSlot && info.unit == Unit::Slim) {
    RefuseLine("slim ALUs only: {} cannot run in slot t", operation.name());
  }
  if (operation.lds != nullptr && slot != 0) RefuseLine("LDS operations run in slot x only");
  if (operation.lds != nullptr && operation.lds->code == kOrderedAllocCode)
    RefuseLine("only the GDS has ordered allocation");
  if (OneOf(operation.op, {Op::STORE_FLAGS, Op::LOAD_STORE_FLAGS}) && slot != 3) {
    RefuseLine("{} runs in slot w only", info.name);
  }
  if (slot != kTransSlot && operation.dst.channel != slot) {
    RefuseLine("slot {0} can write only channel {0}", kSlotNames[slot]);
  }
  if (slot != kTransSlot) return;
  const auto passes = [](const auto& other) { return other.has_value(); };
  if (info.unit == Unit::Any &&
      std::none_of(bundle.slots.begin() + operation.dst.channel, bundle.slots.end() - 1, passes)) {
    RefuseLine("slim ALUs first: slot {} is free, so the hardware would run {} there and not in slot t",
               kSlotNames[operation.dst.channel], info.name);
  }
  if (operation.swizzle >= kTransSwizzles.size())
    RefuseLine("slot t has no bank swizzle {}", kSlimSwizzles[operation.swizzle]);
  if (ConstantSources(operation) > 2) RefuseLine("constants: slot t reads at most two, of any kind");
}

bool Feeds(Op feeder, Op op) {
  switch (op) {
    case Op::DOT:
    case Op::DOT_IEEE: return OneOf(feeder, {Op::MUL, Op::MUL_IEEE, Op::DOT, Op::DOT_IEEE});
    case Op::MUL_PREV:
    case Op::MUL_IEEE_PREV: return OneOf(feeder, {Op::MUL, Op::MUL_IEEE});
    case Op::BCNT_ACCUM_PREV_INT: return OneOf(feeder, {Op::BCNT_INT, Op::BCNT_ACCUM_PREV_INT});
    case Op::MBCNT_32LO_ACCUM_PREV_INT: return feeder == Op::MBCNT_32HI_INT;
    case Op::SAD_ACCUM_PREV_UINT: return OneOf(feeder, {Op::SAD_ACCUM_UINT, Op::SAD_ACCUM_HI_UINT, op});
    default: return Info(feeder).kind == Kind::Plain && Info(feeder).width() == 1;
  }
}

void CheckLink(const Bundle& bundle, const Operation& operation, unsigned slot) {
  const OpInfo& info = operation.info();
  if (info.link == Link::Next || info.link == Link::Prev) {
    const unsigned from = FeedingSlot(info.link, slot);
    if (from >= kTransSlot)
      RefuseLine("{} cannot run in slot {}: no slot feeds it", info.name, kSlotNames[slot]);
    const auto& feeder = bundle.slots[from];
    if (!feeder || !Feeds(feeder->op, operation.op)) {
      RefuseLine("{} takes the result of slot {}, which holds {}", info.name, kSlotNames[from],
                 feeder ? feeder->name() + " and cannot feed it" : "nothing");
    }
    const bool adds = OneOf(operation.op, {Op::ADD_PREV, Op::MULADD_PREV, Op::MULADD_IEEE_PREV});
    if (adds && (feeder->clamp || feeder->scale != Scale::None)) {
      RefuseLine("{} cannot take a result that has an output modifier", info.name);
    }
  }
  const unsigned first = slot - slot % info.width();
  for (unsigned other = first; other < first + info.width(); ++other) {
    const auto& part = bundle.slots[other];
    if (!part || part->op != operation.op) {
      RefuseLine("{} takes the slots {} together, but is missing from slot {}", info.name,
                 kSlotNames.substr(first, info.width()), kSlotNames[other]);
    }
    const bool reduces = OneOf(operation.op, {Op::DOT4, Op::DOT4_IEEE, Op::CUBE, Op::MAX4});
    if (reduces && (part->clamp != operation.clamp || part->scale != operation.scale)) {
      RefuseLine("the four slots of {} must have the same output modifiers", info.name);
    }
  }
  if ((operation.op == Op::INTERP_X && first != 0) || (operation.op == Op::INTERP_Z && first != 2)) {
    RefuseLine("INTERP_X takes the slots xy, and INTERP_Z the slots zw");
  }
}

void CheckModifiers(const Operation& operation) {
  const OpInfo& info = operation.info();
  if (info.op3() &&
      (operation.scale != Scale::None || std::ranges::any_of(operation.sources(), &Operand::absolute))) {
    RefuseLine("{} has three sources, which leaves no bits for an absolute value or a scale",
               operation.name());
  }
  if (operation.lds != nullptr &&
      (operation.clamp || std::ranges::any_of(operation.sources(), &Operand::negate))) {
    RefuseLine("LDS operations take no modifiers");
  }
  const bool bare = OneOf(operation.op, {Op::FLT32_TO_FLT16, Op::FREXP_64}) ||
                    (info.kind == Kind::Predicate && info.width() > 1);
  if (bare && (operation.clamp || operation.scale != Scale::None))
    RefuseLine("{} takes no output modifier", info.name);
  if ((operation.update_mask || operation.update_predicate) && info.kind != Kind::Predicate &&
      info.kind != Kind::Kill) {
    RefuseLine("{} computes no predicate, so it cannot update one", operation.name());
  }
  if (operation.dst_relative && operation.dst.temporary()) RefuseLine("clause temporaries cannot be indexed");
  const bool interpolates = info.kind == Kind::Interpolate;
  for (const Operand& source : operation.sources()) {
    if (source.is_parameter() != (interpolates && &source == &operation.sources().back())) {
      RefuseLine("a parameter must be the last source of an INTERP operation, and can be no other");
    }
    if (source.relative && source.is_gpr() && source.reg().temporary())
      RefuseLine("clause temporaries cannot be indexed");
    if (source.relative && !source.is_gpr() &&
        (!source.is_constant() || operation.index_mode != IndexMode::Loop)) {
      RefuseLine("only GPRs can be indexed by A0.x, and only GPRs and constants by AL");
    }
  }
}

// What an ALU clause builds up and loses at its end.
class ClauseState {
 public:
  ClauseState(const Program& program, const Control& clause) : program_(program), clause_(clause) {}

  void Check() {
    for (const Bundle& bundle : clause_.bundles) {
      bundle.ForEach([&](const Operation& operation, unsigned slot) {
        At(operation.line, [&] {
          CheckUnit(bundle, operation, slot);
          CheckLink(bundle, operation, slot);
          CheckModifiers(operation);
          CheckSources(bundle, operation);
        });
      });
      At(bundle.line(), [&] { CheckShared(bundle); });
      CheckPorts(bundle);
      Advance(bundle);
    }
    if (!queue_.empty())
      program_.RefuseAt(queue_.front().line, "LDS queue: the clause ends before this result is popped");
  }

 private:
  struct Queued {
    LineNumber line;
    unsigned results;
  };

  template <class Rule>
  void At(LineNumber line, Rule rule) const {
    try {
      rule();
    } catch (const LineError& error) {
      program_.RefuseAt(line, error.what());
    }
  }

  void CheckSources(const Bundle& bundle, const Operation& operation) const {
    for (const Operand& source : operation.sources()) {
      if (source.is_previous() && (previous_ == nullptr || !previous_->slots[source.previous_slot()])) {
        RefuseLine("PV and PS: {}", previous_ == nullptr
                                        ? std::string("they do not survive the end of a clause")
                                        : fmt::format("slot {} of the bundle before is empty",
                                                      kSlotNames[source.previous_slot()]));
      }
      if (source.is_previous() && previous_->at(source.previous_slot()).op == Op::NOP)
        RefuseLine("PV and PS do not survive a NOP");
      if (source.is_constant() && source.constant_index() >= clause_.windows[source.window()].size()) {
        RefuseLine("constants: the clause does not lock KC{}[{}]; widen its KCACHE{}", source.window(),
                   source.constant_index(), source.window());
      }
      if (source.is_gpr() && source.reg().temporary() && !written_[source.reg().index()] &&
          program_.stated_gprs.value_or(0) <= kDiscardGpr) {
        RefuseLine("clause temporary T{} is read before this clause writes it", kGprs - 1 - source.reg().gpr);
      }
      if (source.is_queue() && queue_.empty()) RefuseLine("LDS queue: it is empty here");
      if ((source.select == Select::QueueB || source.select == Select::QueueBPop) &&
          queue_.front().results < 2) {
        RefuseLine("LDS queue: the result at its head has nothing in QB");
      }
    }
    if (!operation.indexes() || operation.index_mode != IndexMode::Address) return;
    if (!address_set_) RefuseLine("A0.x needs a MOVA_INT in an earlier bundle of the same clause");
    if (bundle.Any([](const Operation& other) { return other.op == Op::MOVA_INT; })) {
      RefuseLine("A0.x cannot be used in a bundle that holds a MOVA_INT");
    }
  }

  static void CheckShared(const Bundle& bundle) {
    unsigned predicates = 0;
    unsigned moves = 0;
    unsigned syncs = 0;
    bundle.ForEach([&](const Operation& operation, unsigned slot) {
      predicates += operation.update_mask || operation.update_predicate
                        ? unsigned{slot % operation.info().width() == 0}
                        : 0;
      moves += unsigned{operation.op == Op::MOVA_INT};
      syncs += unsigned{operation.info().kind == Kind::Sync};
    });
    if (predicates > 1) RefuseLine("one operation of a bundle at most may update the predicate or the mask");
    if (moves > 1 || syncs > 1) RefuseLine("a bundle holds at most one MOVA_INT and one GROUP operation");
    if (!Bundle(bundle).PlaceLiterals())
      RefuseLine("literals: a bundle holds at most {} different ones", kMaxLiterals);
    if (!ConstantsFit(bundle))
      RefuseLine("constants: a bundle reads at most two xy or zw pairs of locked constants");
  }

  void CheckPorts(const Bundle& bundle) const {
    const auto conflict = FindPortConflict(bundle);
    if (!conflict) return;
    Bundle mended = bundle;
    std::string mend = "; no bank swizzle helps, so move an operation to another bundle";
    if (ChooseSwizzles(mended)) {
      mend = "; use the bank swizzles";
      mended.ForEach([&](const Operation& operation, unsigned slot) {
        mend += fmt::format(
            " {}: {}", kSlotNames[slot],
            slot == kTransSlot ? kTransSwizzles[operation.swizzle] : kSlimSwizzles[operation.swizzle]);
      });
    }
    program_.RefuseAt(bundle.at(conflict->slot).line, conflict->message + mend);
  }

  void Advance(const Bundle& bundle) {
    if (bundle.Any([](const Operation& operation) {
          return std::ranges::any_of(operation.sources(), &Operand::pops);
        })) {
      queue_.erase(queue_.begin());
    }
    bundle.ForEach([&](const Operation& operation, unsigned) {
      if (operation.write) written_.set(operation.dst.index());
      if (operation.lds != nullptr && operation.lds->results != 0)
        queue_.push_back({operation.line, operation.lds->results});
      address_set_ = address_set_ || operation.op == Op::MOVA_INT;
    });
    previous_ = &bundle;
  }

  const Program& program_;
  const Control& clause_;
  const Bundle* previous_ = nullptr;
  std::bitset<kGprs * kChannels> written_;
  std::vector<Queued> queue_;
  bool address_set_ = false;
};

bool HasReservedSelect(const Words& words, Field first, unsigned count) {
  for (unsigned i = 0; i < count; ++i) {
    if (words[first.Of(i)] == kSelectMasked - 1) return true;
  }
  return false;
}

void CheckControl(const Program& program, const Control& control) {
  const auto refuse = [&](const std::string& message) { program.RefuseAt(control.line, message); };
  if (control.has_clause() && control.clause_words() == 0) refuse("this clause is empty");
  if (control.form() == Form::AluClause && control.clause_words() > kMaxAluWords) {
    refuse(fmt::format("clause length: operations and literal pairs take {} slots, and a clause holds {}",
                       control.clause_words(), kMaxAluWords));
  }
  if (control.fetches.size() > kMaxFetches) {
    refuse(
        fmt::format("clause length: {} fetches, and a clause holds {}", control.fetches.size(), kMaxFetches));
  }
  for (const Fetch& fetch : control.fetches) {
    if (HasReservedSelect(fetch.words, fetch.dst_select(), kChannels) ||
        HasReservedSelect(fetch.words, fetch.src_select(), fetch.src_count())) {
      program.RefuseAt(fetch.line, "a channel select is reserved");
    }
    if (fetch.gds() != (control.op == ControlOp::Gds)) {
      program.RefuseAt(fetch.line,
                       "GDS operations belong in a GDS clause, and fetches in a TEX or VTX clause");
    }
  }
  if (control.form() == Form::Export && HasReservedSelect(control.words, cf::kExportSelect, kChannels))
    refuse("a channel select is reserved");
  if (control.form() == Form::Branch && control.target >= program.code.size())
    refuse("this branch leads past the last instruction");
  if (control.form() == Form::Rat && control.op != ControlOp::Rat && control.rat_op().code != kStoreRawCode) {
    refuse("the cacheless path has only STORE_RAW; use MEM_RAT");
  }
  if ((control.form() == Form::Rat || control.form() == Form::Export) &&
      control.words[cf::kDataGpr] + control.words[cf::kBurst] >= kGprs) {
    refuse("the burst runs past the last register");
  }
}

}  // namespace

void CheckProgram(const Program& program) {
  for (const Control& control : program.code) {
    CheckControl(program, control);
    if (control.form() == Form::AluClause) ClauseState(program, control).Check();
  }
}

}  // namespace halfwave::cypress
