// Loads, stores and atomics against chapters 7 to 10 and sections 12.13 to 12.18 of the manual. What an
// opcode does is read from its mnemonic, not from the opcode table.

#include <gtest/gtest.h>

#include <cmath>
#include <map>

#include "tests/conformance/harness.h"

namespace halfwave::conformance {
namespace {

using namespace rdna2;

constexpr unsigned kResult = 4;
constexpr unsigned kAddress = 8;  // A buffer's index is here, and its offset in the next.
constexpr unsigned kData = 12;
constexpr unsigned kSecondData = 14;

struct Update {
  Wide old;
  Wide data;
  Wide second;
  unsigned bits;

  double Float(Wide x) const { return FloatOf(bits).Value(static_cast<uint64_t>(x)); }
  // Section 13.3 of the RDNA3 manual: a signalling NaN wins, a quiet one loses, and -0 is below +0.
  Wide Extreme(double direction) const {
    for (const Wide x : {old, data}) {
      if (FloatOf(bits).IsSignalling(static_cast<uint64_t>(x))) return x | FloatOf(bits).QuietBit();
    }
    if (std::isnan(Float(old)) || std::isnan(Float(data))) return std::isnan(Float(old)) ? data : old;
    if (Float(data) == Float(old)) return direction < 0 ? old | data : old & data;
    return direction * Float(data) > direction * Float(old) ? data : old;
  }
  Wide FloatSum() const {
    for (const Wide x : {old, data}) {
      if (std::isnan(Float(x))) return x | kSingle.QuietBit();
    }
    return Round(kSingle, {}, MPFR_RNDN, [&](mpfr_ptr out, mpfr_rnd_t how) {
      return mpfr_add(out, Real(Float(old)), Real(Float(data)), how);
    });
  }
};
using AtomicFunction = Wide (*)(const Update&);

// By the names of the buffer atomics, where they have the operation.
AtomicFunction FindAtomic(const std::string& name) {
  static const std::map<std::string, AtomicFunction> all = {
      {"swap", [](const Update& u) { return u.data; }},
      {"add", [](const Update& u) { return u.old + u.data; }},
      {"sub", [](const Update& u) { return u.old - u.data; }},
      {"rsub", [](const Update& u) { return u.data - u.old; }},
      {"csub", [](const Update& u) { return u.old < u.data ? 0 : u.old - u.data; }},
      {"inc", [](const Update& u) { return u.old >= u.data ? 0 : u.old + 1; }},
      {"dec", [](const Update& u) { return u.old == 0 || u.old > u.data ? u.data : u.old - 1; }},
      {"umin", [](const Update& u) { return std::min(u.old, u.data); }},
      {"umax", [](const Update& u) { return std::max(u.old, u.data); }},
      {"smin", [](const Update& u) { return std::min(Signed(u.old, u.bits), Signed(u.data, u.bits)); }},
      {"smax", [](const Update& u) { return std::max(Signed(u.old, u.bits), Signed(u.data, u.bits)); }},
      {"fmin", [](const Update& u) { return u.Extreme(-1); }},
      {"fmax", [](const Update& u) { return u.Extreme(1); }},
      {"fadd", [](const Update& u) { return u.FloatSum(); }},
      {"and", [](const Update& u) { return u.old & u.data; }},
      {"or", [](const Update& u) { return u.old | u.data; }},
      {"xor", [](const Update& u) { return u.old ^ u.data; }},
      {"mskor", [](const Update& u) { return (u.old & ~u.data) | u.second; }},
      {"wrap", [](const Update& u) { return u.old >= u.data ? u.old - u.data : u.old + u.second; }},
      {"cmpswap", [](const Update& u) { return u.old == u.second ? u.data : u.old; }},
      {"fcmpswap", [](const Update& u) { return u.Float(u.old) == u.Float(u.second) ? u.data : u.old; }},
      {"cmpst", [](const Update& u) { return u.old == u.data ? u.second : u.old; }},
      {"fcmpst", [](const Update& u) { return u.Float(u.old) == u.Float(u.data) ? u.second : u.old; }},
      // From the RDNA3 manual: each dword is written, without its top bit, if that is set.
      {"condxchg32", [](const Update& u) {
         const Wide low = Bit(u.data, 31) ? Inserted(u.old, Unsigned(u.data, 31), 0, 32) : u.old;
         return Bit(u.data, 63) ? Inserted(low, Unsigned(u.data >> 32, 31), 32, 32) : low;
       }}};
  const auto found = all.find(name);
  return found == all.end() ? nullptr : found->second;
}

struct Operation {
  std::string name;
  bool loads = false;
  bool stores = false;
  AtomicFunction atomic = nullptr;
  unsigned bytes = 0;
  bool is_signed = false;
  bool is_float = false;
  bool two_values = false;
  unsigned pair_stride = 0;  // In bytes, for an LDS operation on two addresses.
  unsigned second_data = kSecondData;

  unsigned Dwords() const { return (bytes + 3) / 4; }
  bool Known() const { return bytes != 0 && (loads || stores); }
};

Operation ReadLdsMnemonic(const std::vector<std::string>& words, Operation operation) {
  const std::string& type = words[words[2] == "rtn" || words[2] == "addtid" ? 3 : 2];
  operation.bytes = static_cast<unsigned>(std::stoi(type.substr(1))) / 8;
  operation.is_signed = type[0] == 'i';
  operation.is_float = type[0] == 'f';
  std::string verb = words[1];
  if (verb.ends_with("2st64") || (verb.ends_with('2') && verb != "condxchg32")) {
    operation.pair_stride = operation.bytes * (verb.ends_with("st64") ? 64 : 1);
    verb.erase(verb.find('2'));
  }
  if (operation.is_float || verb == "min" || verb == "max")
    verb.insert(0, 1, operation.is_signed ? 's' : type[0]);
  operation.atomic = FindAtomic(verb == "wrxchg" ? "swap" : verb);
  operation.loads = verb == "read" || (operation.atomic != nullptr && words[2] == "rtn");
  operation.stores = verb == "write" || operation.atomic != nullptr;
  operation.two_values =
      Listed("mskor wrap cmpst fcmpst", verb) || (operation.stores && operation.pair_stride != 0);
  return operation;
}

Operation ReadMnemonic(std::string_view name) {
  const std::vector<std::string> words = Split(name, '_');
  Operation operation = {std::string(name)};
  if (words.size() < 3) return operation;
  if (words[0] == "ds") return ReadLdsMnemonic(words, operation);
  const std::string& what = words[2];
  if (words[1] == "atomic") {
    operation.atomic = FindAtomic(what);
    operation.loads = operation.stores = operation.atomic != nullptr;
    operation.bytes = name.ends_with("x2") ? 8 : 4;
    operation.is_float = what[0] == 'f';
    operation.two_values = what.ends_with("cmpswap");
    operation.second_data = kData + operation.Dwords();
    return operation;
  }
  operation.loads = words[1] == "load";
  operation.stores = words[1] == "store";
  operation.is_signed = what == "sbyte" || what == "sshort";
  operation.bytes = what.ends_with("byte")       ? 1
                    : what.ends_with("short")    ? 2
                    : what == "dword"            ? 4
                    : what.starts_with("dwordx") ? 4 * static_cast<unsigned>(what.back() - '0')
                                                 : 0;
  return operation;
}

// Where a lane's bytes from `offset` on lie in WaveState::memory, or nothing if they are out of range.
using Locate =
    std::function<std::optional<size_t>(const WaveState&, unsigned lane, unsigned offset, unsigned bytes)>;

struct Trial {
  Snippet snippet;
  Locate locate;
  Change set_addresses;
  unsigned result = kResult;
};

void Transfer(const Operation& op, const Trial& trial, const WaveState& before, WaveState& after,
              unsigned lane, unsigned pair) {
  const unsigned data = pair == 0 ? kData : kSecondData;
  const unsigned result = trial.result + pair * op.Dwords();
  const unsigned start = op.pair_stride * (1 + 2 * pair);
  if (op.atomic != nullptr) {
    const auto at = trial.locate(before, lane, start, op.bytes);
    const Update update = {at ? after.Load(*at, op.bytes) : 0, before.Vector(data, lane, op.Dwords()),
                           before.Vector(op.second_data, lane, op.Dwords()), 8 * op.bytes};
    if (at) after.Store(*at, op.atomic(update), op.bytes);
    if (op.loads) after.SetVector(result, lane, update.old, op.Dwords());
    return;
  }
  const unsigned bytes = std::min(op.bytes, 4U);
  const unsigned half = op.name.ends_with("_hi") ? 16 : 0;
  for (unsigned i = 0; i < op.Dwords(); ++i) {
    const auto at = trial.locate(before, lane, start + 4 * i, bytes);
    if (op.stores) {
      if (at) after.Store(*at, before.Vector(data + i, lane) >> half, bytes);
      continue;
    }
    Wide value = at ? before.Load(*at, bytes) : 0;
    if (op.is_signed) value = Signed(value, 8 * bytes);
    after.SetVector(
        result + i, lane,
        Contains(op.name, "d16") ? Inserted(before.Vector(result, lane), value, half, 16) : value);
  }
}

// Atomics get edge values, and often data equal to what is in memory.
void FillAtomic(const Operation& op, const Trial& trial, WaveState& wave, Random& random) {
  const auto value = [&] {
    return op.is_float ? random.Float(FloatOf(8 * op.bytes)) : random.Integer(8 * op.bytes);
  };
  for (unsigned lane = 0; lane < trial.snippet.lanes; ++lane) {
    const uint64_t old = value();
    if (const auto at = trial.locate(wave, lane, op.pair_stride, op.bytes)) wave.Store(*at, old, op.bytes);
    for (const unsigned reg : {kData, op.second_data})
      wave.SetVector(reg, lane, random.OneIn(3) ? old : value(), op.Dwords());
  }
}

void Check(const Operation& op, const Trial& trial, Random& random) {
  Waves before = random.MakeWaves(kLanesAtOnce / trial.snippet.lanes, trial.snippet);
  Waves expected;
  for (WaveState& wave : before) {
    trial.set_addresses(wave);
    if (op.atomic != nullptr) FillAtomic(op, trial, wave, random);
    WaveState& after = expected.emplace_back(wave);
    for (unsigned lane = 0; lane < trial.snippet.lanes; ++lane) {
      for (unsigned pair = 0; Bit(wave.exec, lane) && pair < (op.pair_stride != 0 ? 2 : 1); ++pair)
        Transfer(op, trial, wave, after, lane, pair);
    }
  }
  ExpectStates(trial.snippet, before, expected);
}

// Each lane gets a slot of `size` bytes from `first` on: in order, shuffled, or shared with other lanes.
Change Slots(unsigned reg, unsigned first, unsigned size, Random& random) {
  const unsigned step = random.Of({1U, 1U, 37U, 63U, 16U, 0U});
  return [=](WaveState& wave) {
    for (unsigned lane = 0; lane < 64; ++lane) wave.SetVector(reg, lane, first + lane * step % 64 * size);
  };
}

Locate Linear(std::function<Wide(const WaveState&, unsigned lane)> address) {
  return [address = std::move(address)](const WaveState& wave, unsigned lane, unsigned offset,
                                        unsigned bytes) -> std::optional<size_t> {
    const Wide at = address(wave, lane) + offset;
    return at + bytes <= WaveState::kMemoryBytes ? std::optional(static_cast<size_t>(at)) : std::nullopt;
  };
}

unsigned Misalignment(const Operation& op, Random& random) {
  return op.atomic == nullptr && op.pair_stride == 0 && random.OneIn(4) ? random.Below(4) : 0;
}

std::string DataText(const Operation& op) {
  return Registers('v', kData, op.Dwords() * (op.two_values ? 2 : 1));
}

Trial LdsTrial(const Operation& op, unsigned lanes, Random& random) {
  Trial trial = {{op.name + ' ', lanes, {}, Snippet::Memory::Lds}};
  trial.result = random.Of({kResult, kAddress});
  const bool by_lane = Contains(op.name, "addtid");
  std::vector<std::string> operands;
  if (op.loads) operands.push_back(Registers('v', trial.result, op.Dwords() * (op.pair_stride != 0 ? 2 : 1)));
  if (!by_lane) operands.emplace_back("v8");
  if (op.stores) operands.push_back(Registers('v', kData, op.Dwords()));
  if (op.two_values) operands.push_back(Registers('v', kSecondData, op.Dwords()));
  for (const std::string& operand : operands)
    trial.snippet.code += (&operand == operands.data() ? "" : ", ") + operand;

  const unsigned offset = op.pair_stride != 0 ? 0 : 16 * random.Below(20);
  trial.snippet.code += op.pair_stride != 0 ? " offset0:1 offset1:3" : fmt::format(" offset:{}", offset);
  // The later slots may lie past the end.
  const unsigned size = op.pair_stride == op.bytes ? 4 * op.bytes : std::bit_ceil(op.bytes);
  const unsigned first = random.OneIn(3) ? WaveState::kMemoryBytes - 320 : Misalignment(op, random);
  trial.set_addresses = [slots = Slots(kAddress, first, size, random), first](WaveState& wave) {
    slots(wave);
    wave.m0 = (wave.m0 & 0xffff0000) | first / 4 * 4;
  };
  trial.locate = Linear([=](const WaveState& wave, unsigned lane) {
    return offset + (by_lane ? (wave.m0 & 0xffff) + 4 * lane : wave.Vector(kAddress, lane));
  });
  return trial;
}

Trial GlobalTrial(Operation& op, unsigned lanes, Random& random) {
  Trial trial = {{"", lanes}};
  trial.result = random.Of({kResult, kAddress});
  const bool by_lane = Contains(op.name, "addtid");
  const bool flat = op.name.starts_with("flat");
  if (op.atomic != nullptr) op.loads = Contains(op.name, "csub") || random.OneIn(2);
  const int offset = 8 * (static_cast<int>(random.Below(32)) - (by_lane || flat ? 0 : 16));
  const bool vector_address = flat || (!by_lane && random.OneIn(2));
  std::string& code = trial.snippet.code;
  if (vector_address) {
    code = fmt::format("v_add_co_u32 v2, {0}, s8, v8\nv_add_co_ci_u32 v3, {0}, s9, 0, {0}\n",
                       Registers('s', 10, lanes / 32));
  }
  code += op.name;
  if (op.loads) code += ' ' + Registers('v', trial.result, op.Dwords()) + ',';
  if (!by_lane) code += vector_address ? " v[2:3]," : " v8,";
  if (op.stores) code += ' ' + DataText(op) + ',';
  if (flat) code.pop_back();
  code += fmt::format("{} offset:{}{}",
                      flat             ? ""
                      : vector_address ? " off"
                                       : " s[8:9]",
                      offset, op.loads && op.stores ? " glc" : "");
  trial.set_addresses = Slots(kAddress, 128 + Misalignment(op, random), random.Of({op.bytes, 16U}), random);
  trial.locate = Linear([=](const WaveState& wave, unsigned lane) {
    return offset + (by_lane ? 4 * lane : wave.Vector(kAddress, lane));
  });
  return trial;
}

Trial ScratchTrial(const Operation& op, unsigned lanes, Random& random) {
  const unsigned way = random.Below(3);
  const unsigned offset = 4 * random.Below(3);
  // An access that straddles two dwords of scratch is refused.
  const unsigned skew = op.bytes < 4 ? random.Below(5 - op.bytes) : 0;
  const char* address = way == 0 ? "v8" : "off";
  const std::string operands =
      op.loads ? Registers('v', kResult, op.Dwords()) + ", " + address : address + (", " + DataText(op));
  return {{fmt::format("{} {}, {} offset:{}", op.name, operands, way == 1 ? "s16" : "off", offset),
           lanes,
           {},
           Snippet::Memory::Scratch},
          Linear([=](const WaveState& wave, unsigned lane) {
            return WaveState::kScratchBytes * lane + offset +
                   (way == 0   ? wave.Vector(kAddress, lane)
                    : way == 1 ? wave.Scalar(16)
                               : 0);
          }),
          [&random, skew](WaveState& wave) {
            wave.SetScalar(16, 4 * random.Below(2) + skew);
            for (unsigned lane = 0; lane < 64; ++lane)
              wave.SetVector(kAddress, lane, 4 * random.Below(2) + skew);
          }};
}

// Builds a descriptor of WaveState::memory in s[12:15], whose other fields come from s[17:19].
constexpr const char* kMakeDescriptor =
    "s_mov_b32 s12, s8\ns_pack_lh_b32_b16 s13, s9, s17\ns_mov_b32 s14, s18\ns_mov_b32 s15, s19\n";

// Sections 8.1.5 and 8.1.8.
struct Buffer {
  unsigned stride = 0;
  unsigned out_of_bounds = 3;
  bool swizzled = false;
  unsigned index_stride = 0;
  bool add_lane = false;

  void Describe(WaveState& wave, unsigned records) const {
    wave.SetScalar(17, stride << 16 | unsigned{swizzled} << 31);
    wave.SetScalar(18, records);
    wave.SetScalar(19, 0x1016fac | index_stride << 21 | unsigned{add_lane} << 23 | out_of_bounds << 28);
  }

  std::optional<size_t> Locate(const WaveState& wave, Wide index, Wide offset, unsigned bytes) const {
    const Wide records = wave.Scalar(18);
    const Wide scalar_offset = wave.Scalar(16);
    const bool outside[] = {index >= records || offset + bytes > stride, index >= records, records == 0,
                            offset + bytes > records - scalar_offset};
    if (outside[out_of_bounds == 3 && swizzled ? 0 : out_of_bounds]) return std::nullopt;
    const unsigned run = 8U << index_stride;
    return scalar_offset + (swizzled
                                ? (index / run * stride + offset / 4 * 4) * run + index % run * 4 + offset % 4
                                : index * stride + offset);
  }
};

Trial BufferTrial(Operation& op, unsigned lanes, Random& random) {
  if (op.atomic != nullptr) op.loads = Contains(op.name, "csub") || random.OneIn(2);
  Buffer buffer;
  if (random.OneIn(2)) {
    const bool swizzled = random.OneIn(3) && (op.atomic == nullptr || op.bytes == 4);
    buffer = {16, random.Below(swizzled ? 4 : 3), swizzled, random.Below(4), random.OneIn(3)};
  }
  const bool indexed = buffer.stride != 0 && !buffer.add_lane;
  const bool by_offset = buffer.stride == 0 || random.OneIn(2);
  const unsigned unit = op.atomic != nullptr ? op.bytes : std::min(op.bytes, 4U);
  // Swizzled lanes overlap once an offset passes the stride, unless the range check stops them.
  const unsigned reach = buffer.swizzled && buffer.out_of_bounds % 3 != 0 ? (16 - op.bytes) / 2 : 12;
  const unsigned offset = random.Below(reach / unit + 1) * unit;
  const unsigned lane_offset = by_offset ? random.Below(reach / unit + 1) * unit : 0;
  const char* address = indexed ? (by_offset ? "v[8:9]" : "v8") : by_offset ? "v9" : "off";

  Trial trial = {{fmt::format("{}{} {}, {}, s[12:15], s16{}{} offset:{}{}", kMakeDescriptor, op.name,
                              DataText(op), address, indexed ? " idxen" : "", by_offset ? " offen" : "",
                              offset, op.loads && op.stores ? " glc" : ""),
                  lanes}};
  trial.result = kData;
  const unsigned size = random.Of({op.bytes, 16U});
  trial.set_addresses =
      [=, &random, indices = Slots(kAddress, 0, 1, random),
       offsets = Slots(kAddress + 1, lane_offset, buffer.stride == 0 ? size : 0, random)](WaveState& wave) {
        indices(wave);
        offsets(wave);
        wave.SetScalar(16, 8 * random.Below(8));
        const unsigned whole = buffer.stride == 0 ? 64 * size + 96 : 64;
        buffer.Describe(wave, random.Of({0U, whole, whole, random.Below(whole), random.Below(whole)}));
      };
  trial.locate = [=](const WaveState& wave, unsigned lane, unsigned more, unsigned bytes) {
    return buffer.Locate(wave,
                         indexed           ? wave.Vector(kAddress, lane)
                         : buffer.add_lane ? lane
                                           : 0,
                         (by_offset ? wave.Vector(kAddress + 1, lane) : 0) + offset + more, bytes);
  };
  return trial;
}

TEST(Memory, EveryVectorOpcodeMatchesTheReference) {
  // The tests below and cross_lane_test.cpp have these.
  const std::string_view elsewhere =
      "ds_nop ds_swizzle_b32 ds_permute_b32 ds_bpermute_b32 ds_append ds_consume buffer_gl0_inv "
      "buffer_gl1_inv";
  for (const OpInfo& info : kOpcodes) {
    if (info.format < Format::Ds || info.format > Format::Mubuf || info.Has(kGdsOnly)) continue;
    if (Contains(info.name, "format") || Listed(elsewhere, info.name)) continue;
    Operation op = ReadMnemonic(info.name);
    ASSERT_TRUE(op.Known()) << info.name;
    Random random(info.name);
    for (unsigned trial = 0; trial < (info.format == Format::Mubuf || Contains(info.name, "_load_") ? 8 : 4);
         ++trial) {
      const unsigned lanes = 32U << trial % 2;
      Check(op,
            info.format == Format::Ds        ? LdsTrial(op, lanes, random)
            : info.format == Format::Scratch ? ScratchTrial(op, lanes, random)
            : info.format == Format::Mubuf   ? BufferTrial(op, lanes, random)
                                             : GlobalTrial(op, lanes, random),
            random);
    }
  }
}

TEST(Memory, AppendAndConsumeCountActiveLanes) {
  for (const unsigned lanes : {32U, 64U}) {
    for (const int direction : {1, -1}) {
      ExpectEffect(
          {fmt::format("ds_{} v4 offset:24", direction > 0 ? "append" : "consume"),
           lanes,
           {},
           Snippet::Memory::Lds},
          [](WaveState& w) { w.m0 = 64; },
          [&](WaveState& w) {
            for (unsigned lane = 0; lane < lanes; ++lane) {
              if (Bit(w.exec, lane)) w.SetVector(4, lane, w.Load(88, 4));
            }
            w.Store(88, w.Load(88, 4) + Wide{direction} * Ones(w.exec), 4);
          });
    }
  }
}

TEST(Memory, TwoEqualOffsetsWriteTheFirstValue) {
  Random random("equal");
  ExpectEffect({"ds_write2_b32 v8, v12, v14 offset0:2 offset1:2", 64, {}, Snippet::Memory::Lds},
               Slots(kAddress, 0, 4, random), [](WaveState& w) {
                 for (unsigned lane = 0; lane < 64; ++lane) {
                   if (Bit(w.exec, lane))
                     w.Store(static_cast<size_t>(w.Vector(kAddress, lane)) + 8, w.Vector(kData, lane), 4);
                 }
               });
}

TEST(Memory, BufferLoadsReachLds) {
  for (const std::string& what : Split("ubyte sbyte ushort sshort dword", ' ')) {
    const Operation op = ReadMnemonic("buffer_load_" + what);
    // The copy in global memory keeps its first contents until the code has run.
    ExpectEffect(
        {fmt::format("{}{} v9, s[12:15], s16 offen offset:8 lds", kMakeDescriptor, op.name),
         64,
         {},
         Snippet::Memory::Lds},
        [](WaveState& w) {
          Buffer().Describe(w, 600);
          w.SetScalar(16, 0);
          w.m0 = 1024;
          for (unsigned lane = 0; lane < 64; ++lane) w.SetVector(9, lane, 12 * lane);
        },
        [&](WaveState& w) {
          for (unsigned lane = 0; lane < 64; ++lane) {
            const Wide value = 12 * lane + 8 < 600 ? w.Load(12 * lane + 8, op.bytes) : 0;
            if (Bit(w.exec, lane))
              w.Store(1032 + 4 * lane, op.is_signed ? Signed(value, 8 * op.bytes) : value, 4);
          }
        });
  }
}

TEST(Memory, EveryScalarOpcodeMatchesTheReference) {
  // cross_lane_test.cpp has the hints, and programs_test.cpp the clocks.
  const std::string_view elsewhere =
      "s_gl1_inv s_dcache_inv s_atc_probe s_atc_probe_buffer s_memtime s_memrealtime";
  for (const OpInfo& op : kOpcodes) {
    if (op.format != Format::Smem || Listed(elsewhere, op.name) || Contains(op.name, "loadcvt")) continue;
    ASSERT_TRUE(Contains(op.name, "load_dword")) << op.name;
    const bool checked = op.name.starts_with("s_buffer");
    const unsigned dwords =
        op.name.ends_with("dword") ? 1 : static_cast<unsigned>(std::stoi(Split(op.name, 'x')[1]));
    Random random(op.name);
    for (unsigned trial = 0; trial < 6; ++trial) {
      const bool by_register = trial % 3 != 0;
      const int offset =
          trial % 3 == 1 ? 0 : 4 * static_cast<int>(random.Below(16)) - (by_register && !checked ? 32 : 0);
      const std::string offsets = by_register ? fmt::format("s16 offset:{}", offset) : std::to_string(offset);
      ExpectEffect(
          {fmt::format("{}{} {}, {}, {}", kMakeDescriptor, op.name, Registers('s', 32, dwords),
                       checked ? "s[12:15]" : "s[8:9]", offsets)},
          [&](WaveState& w) {
            const Buffer buffer = {random.Of({0U, 4U, 12U}), random.Below(4), random.OneIn(2)};
            buffer.Describe(w, buffer.stride == 0 ? 4 * random.Below(48) : random.Below(24));
            w.SetScalar(16, 32 + random.Below(40));
          },
          [&](WaveState& w) {
            const Wide size = w.Scalar(18) * std::max<Wide>(w.Scalar(17) >> 16 & 0x3fff, 1);
            const Wide start = ((by_register ? w.Scalar(16) : 0) + offset) & ~3;
            for (unsigned i = 0; i < dwords; ++i) {
              const auto at = static_cast<size_t>(start + 4 * i);
              w.SetScalar(32 + i, checked && at >= size ? 0 : w.Load(at, 4));
            }
          });
    }
  }
}

}  // namespace
}  // namespace halfwave::conformance
