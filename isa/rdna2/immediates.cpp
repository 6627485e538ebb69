#include "isa/rdna2/immediates.h"

#include <algorithm>

#include "isa/bits.h"

namespace halfwave::rdna2 {
namespace {

struct Named {
  std::string_view name;
  uint32_t value;
};
using NameTable = std::span<const Named>;

constexpr auto kHwregs = std::to_array<Named>({{"HW_REG_MODE", 1},
                                               {"HW_REG_STATUS", 2},
                                               {"HW_REG_TRAPSTS", 3},
                                               {"HW_REG_GPR_ALLOC", 5},
                                               {"HW_REG_LDS_ALLOC", 6},
                                               {"HW_REG_IB_STS", 7},
                                               {"HW_REG_SH_MEM_BASES", 15},
                                               {"HW_REG_TBA_LO", 16},
                                               {"HW_REG_TBA_HI", 17},
                                               {"HW_REG_TMA_LO", 18},
                                               {"HW_REG_TMA_HI", 19},
                                               {"HW_REG_FLAT_SCR_LO", 20},
                                               {"HW_REG_FLAT_SCR_HI", 21},
                                               {"HW_REG_HW_ID1", 23},
                                               {"HW_REG_HW_ID2", 24},
                                               {"HW_REG_POPS_PACKER", 25},
                                               {"HW_REG_SHADER_CYCLES", 29}});
constexpr auto kMessages = std::to_array<Named>({{"MSG_INTERRUPT", 1},
                                                 {"MSG_GS", 2},
                                                 {"MSG_GS_DONE", 3},
                                                 {"MSG_SAVEWAVE", 4},
                                                 {"MSG_STALL_WAVE_GEN", 5},
                                                 {"MSG_HALT_WAVES", 6},
                                                 {"MSG_ORDERED_PS_DONE", 7},
                                                 {"MSG_EARLY_PRIM_DEALLOC", 8},
                                                 {"MSG_GS_ALLOC_REQ", kMessageGsAllocReq},
                                                 {"MSG_GET_DOORBELL", 10},
                                                 {"MSG_GET_DDID", 11},
                                                 {"MSG_SYSMSG", 15}});
constexpr auto kMessageOps = std::to_array<Named>({{"GS_OP_NOP", 0},
                                                   {"GS_OP_CUT", 1},
                                                   {"GS_OP_EMIT", 2},
                                                   {"GS_OP_EMIT_CUT", 3},
                                                   {"SYSMSG_OP_ECC_ERR_INTERRUPT", 1},
                                                   {"SYSMSG_OP_REG_RD", 2},
                                                   {"SYSMSG_OP_TTRACE_PC", 4}});
constexpr auto kVersions = std::to_array<Named>({{"UC_VERSION_GFX7", 0},
                                                 {"UC_VERSION_GFX8", 1},
                                                 {"UC_VERSION_GFX9", 2},
                                                 {"UC_VERSION_GFX10", 4},
                                                 {"UC_VERSION_GFX11", 6},
                                                 {"UC_VERSION_GFX12", 9},
                                                 {"UC_VERSION_W64_BIT", 0x2000},
                                                 {"UC_VERSION_W32_BIT", 0x4000},
                                                 {"UC_VERSION_MDP_BIT", 0x8000}});

struct CounterField {
  std::string_view name;
  uint32_t mask;
};
constexpr auto kWaitcnt =
    std::to_array<CounterField>({{"vmcnt", 0xc00f}, {"expcnt", 0x70}, {"lgkmcnt", 0x3f00}});
constexpr auto kDepctr = std::to_array<CounterField>({{"depctr_hold_cnt", 0x80},
                                                      {"depctr_sa_sdst", 0x1},
                                                      {"depctr_va_vdst", 0xf000},
                                                      {"depctr_va_sdst", 0xe00},
                                                      {"depctr_va_ssrc", 0x100},
                                                      {"depctr_va_vcc", 0x2},
                                                      {"depctr_vm_vsrc", 0x1c}});

uint32_t Deposit(uint32_t value, uint32_t mask) {
  uint32_t bits = 0;
  for (const unsigned bit : SetBits(mask)) {
    bits |= (value & 1) << bit;
    value >>= 1;
  }
  return bits;
}

uint32_t Extract(uint32_t bits, uint32_t mask) {
  uint32_t value = 0;
  unsigned next = 0;
  for (const unsigned bit : SetBits(mask)) value |= (bits >> bit & 1) << next++;
  return value;
}

uint32_t ParseNumber(Scanner& text) {
  return static_cast<uint32_t>(text.Integer(-32768, 65535, "the immediate")) & 0xffff;
}

uint32_t ParseNamed(Scanner& text, NameTable table, uint32_t most, std::string_view what) {
  for (const Named& entry : table) {
    if (text.TakeWord(entry.name)) return entry.value;
  }
  return static_cast<uint32_t>(text.Integer(0, most, what));
}

std::string NameOf(NameTable table, uint32_t value) {
  const auto found = std::ranges::find(table, value, &Named::value);
  return found == table.end() ? std::to_string(value) : std::string(found->name);
}

uint32_t ParseCounters(Scanner& text, std::span<const CounterField> fields) {
  uint32_t value = 0;
  for (const CounterField& field : fields) value |= field.mask;
  bool any = false;
  while (true) {
    const auto field =
        std::ranges::find_if(fields, [&](const CounterField& f) { return text.TakeCall(f.name); });
    if (field == fields.end()) return any ? value : ParseNumber(text);
    const auto count = static_cast<uint32_t>(text.Integer(0, Extract(field->mask, field->mask), field->name));
    value = (value & ~field->mask) | Deposit(count, field->mask);
    text.Expect(')');
    any = true;
    if (!text.Take('&')) text.Take(',');
  }
}

std::string WaitcntText(uint32_t value) {
  std::string text;
  uint32_t rest = value;
  for (const CounterField& field : kWaitcnt) {
    rest &= ~field.mask;
    if ((value & field.mask) != field.mask)
      text += fmt::format(" {}({})", field.name, Extract(value, field.mask));
  }
  return text.empty() || rest != 0 ? fmt::format("{:#x}", value) : text.substr(1);
}

uint32_t ParseHwreg(Scanner& text) {
  if (!text.TakeCall("hwreg")) return ParseNumber(text);
  const uint32_t id = ParseNamed(text, kHwregs, 63, "the hardware register");
  uint32_t first_bit = 0;
  uint32_t bits = 32;
  if (text.Take(',')) {
    first_bit = static_cast<uint32_t>(text.Integer(0, 31, "the first bit"));
    text.Expect(',');
    bits = static_cast<uint32_t>(text.Integer(1, 32, "the number of bits"));
  }
  text.Expect(')');
  return id | first_bit << 6 | (bits - 1) << 11;
}

uint32_t ParseMessage(Scanner& text) {
  if (!text.TakeCall("sendmsg")) return ParseNumber(text);
  uint32_t value = ParseNamed(text, kMessages, 15, "the message");
  if (text.Take(',')) value |= ParseNamed(text, kMessageOps, 7, "the operation") << 4;
  if (text.Take(',')) value |= static_cast<uint32_t>(text.Integer(0, 3, "the stream")) << 8;
  text.Expect(')');
  return value;
}

std::string MessageText(uint32_t value) {
  const uint32_t message = value & 15;
  const uint32_t operation = BitField(value, 4, 3);
  const std::string name = NameOf(kMessages, message);
  const bool geometry = name == "MSG_GS" || name == "MSG_GS_DONE";
  if (value == 3) return "sendmsg(MSG_GS_DONE, GS_OP_NOP)";
  if (geometry && operation != 0 && (value & ~0x33fU) == 0) {
    return fmt::format("sendmsg({}, {}, {})", name, NameOf(kMessageOps, operation), value >> 8);
  }
  return value < 15 && !geometry ? fmt::format("sendmsg({})", name) : std::to_string(value);
}

// Names and numbers joined by '|', which brackets cannot change.
uint32_t ParseVersion(Scanner& text) {
  uint32_t value = 0;
  do {
    while (text.Take('(')) continue;
    const auto* named =
        std::ranges::find_if(kVersions, [&](const Named& entry) { return text.TakeWord(entry.name); });
    const int64_t part = named != kVersions.end() ? named->value : text.Term();
    if (part < -32768 || part > 65535) text.Fail("the version must fit 16 bits");
    value |= static_cast<uint16_t>(part);
    while (text.Take(')')) continue;
  } while (text.Take('|'));
  return value;
}

}  // namespace

uint32_t ParseImmediate(Scanner& text, Immediate kind) {
  switch (kind) {
    case Immediate::Waitcnt: return ParseCounters(text, kWaitcnt);
    case Immediate::Depctr: return ParseCounters(text, kDepctr);
    case Immediate::Hwreg: return ParseHwreg(text);
    case Immediate::Sendmsg: return ParseMessage(text);
    case Immediate::Version: return ParseVersion(text);
    default: return ParseNumber(text);
  }
}

std::string ImmediateText(uint32_t value, Immediate kind) {
  switch (kind) {
    case Immediate::Decimal:
    case Immediate::Target: return std::to_string(value);
    case Immediate::Waitcnt: return WaitcntText(value);
    case Immediate::Sendmsg: return MessageText(value);
    case Immediate::Hwreg: {
      const HardwareField field = UnpackHwreg(value);
      const std::string name = NameOf(kHwregs, field.id);
      if (field.first_bit == 0 && field.bits == 32) return fmt::format("hwreg({})", name);
      return fmt::format("hwreg({}, {}, {})", name, field.first_bit, field.bits);
    }
    default: return fmt::format("{:#x}", value);
  }
}

WaitCounts WaitsOf(const Instruction& inst) {
  WaitCounts counts = kNoWait;
  const uint32_t value = inst.Get(Field::Simm16);
  const auto single = [&](Counter counter) {
    counts[counter] = static_cast<uint8_t>(value & kNoWait[counter]);
  };
  switch (inst.op) {
    case Op::s_waitcnt:
      for (size_t i = 0; i < kWaitcnt.size(); ++i)
        counts.items[i] = static_cast<uint8_t>(Extract(value, kWaitcnt[i].mask));
      break;
    case Op::s_waitcnt_vmcnt: single(Counter::Vm); break;
    case Op::s_waitcnt_expcnt: single(Counter::Exp); break;
    case Op::s_waitcnt_lgkmcnt: single(Counter::Lgkm); break;
    case Op::s_waitcnt_vscnt: single(Counter::Vs); break;
    default:
      if (inst.op == Op::s_wait_idle || inst.info().timing == Class::End) counts = {};
  }
  return counts;
}

uint32_t PackWaitcnt(const WaitCounts& counts) {
  uint32_t value = 0;
  for (size_t i = 0; i < kWaitcnt.size(); ++i) value |= Deposit(counts.items[i], kWaitcnt[i].mask);
  return value;
}

HardwareField UnpackHwreg(uint32_t value) {
  return {BitField(value, 0, 6), BitField(value, 6, 5), BitField(value, 11, 5) + 1};
}

std::string ExportTargetName(uint32_t target) {
  if (target < kTargetMrtz) return fmt::format("mrt{}", target);
  if (target == kTargetMrtz) return "mrtz";
  if (target == kTargetNull) return "null";
  if (target >= kTargetPos0 && target <= kTargetPos0 + 4) return fmt::format("pos{}", target - kTargetPos0);
  if (target == kTargetPrim) return "prim";
  return target >= kTargetParam0 ? fmt::format("param{}", target - kTargetParam0) : "";
}

uint32_t ParseExportTarget(Scanner& text) {
  for (uint32_t target = 0; target < kTargetCount; ++target) {
    if (const std::string name = ExportTargetName(target); !name.empty() && text.TakeWord(name))
      return target;
  }
  text.Fail("expected an export target: mrt0 to mrt7, mrtz, null, pos0 to pos4, prim, or param0 to param31");
}

void ParseAttribute(Scanner& text, Instruction& inst) {
  const std::string word = Lower(text.PeekWord());
  const size_t dot = word.find('.');
  const bool shaped = word.starts_with("attr") && dot != std::string::npos && dot + 2 == word.size();
  const auto number = shaped ? ParseUnsigned(std::string_view(word).substr(4, dot - 4)) : std::nullopt;
  const size_t channel = shaped ? std::string_view("xyzw").find(word.back()) : std::string::npos;
  if (!number || *number > kLastAttribute || channel == std::string::npos)
    text.Fail("expected an attribute, attr0.x to attr32.w");
  text.Word();
  inst.Set(Field::Attr, static_cast<uint32_t>(*number));
  inst.Set(Field::AttrChan, static_cast<uint32_t>(channel));
}

std::string AttributeText(const Instruction& inst) {
  return fmt::format("attr{}.{}", inst.Get(Field::Attr), "xyzw"[inst.Get(Field::AttrChan)]);
}

}  // namespace halfwave::rdna2
