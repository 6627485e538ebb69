#pragma once

// One vector ALU instruction with all its operands and modifiers: its text, and its effect by the manual.

#include "tests/conformance/lane_reference.h"

namespace halfwave::conformance {

enum class Encoding : uint8_t { Short, Long, Sdwa, Dpp };

// The bits of a dword that SDWA selects.
struct Field {
  const char* name = "DWORD";
  unsigned first = 0;
  unsigned bits = 32;
};

struct VectorSource {
  enum class Kind : uint8_t { Vgpr, Sgpr, Constant };

  Type type = Type::B32;
  Kind kind = Kind::Vgpr;
  unsigned reg = 0;
  Constant constant;
  bool abs = false;
  bool neg = false;
  bool neg_hi = false;
  bool op_sel = false;
  bool op_sel_hi = true;
  bool sext = false;
  Field field;
};

struct LanePattern {
  std::string text;
  std::function<int(int lane)> source;  // Negative if out of range.
  uint64_t written = ~uint64_t{0};
  bool bound_ctrl = false;
  bool fetch_inactive = false;
};

struct VectorForm {
  enum class Unused : uint8_t { Pad, Sext, Preserve };
  static constexpr unsigned kVcc = 0;

  // Each source in VGPRs of its own, and no modifier.
  VectorForm(const OpInfo& info, unsigned wave_lanes);

  // Other operands, and any modifiers that the encoding has.
  void Vary(Encoding chosen, Random& random);
  std::string Text() const;
  void FillSources(WaveState& wave, Random& random) const;
  WaveState Apply(const WaveState& before) const;

  const OpInfo& op;
  const LaneFunction& reference;
  unsigned lanes;
  Encoding encoding;
  std::vector<VectorSource> sources;  // Without a tied destination or a lane mask.
  unsigned destination = 4;
  unsigned mask_in = kVcc;
  unsigned mask_out = kVcc;
  bool clamp = false;
  double scale = 1;
  bool high_half = false;
  Field field;
  Unused unused = Unused::Pad;
  LanePattern pattern;
};

std::vector<Encoding> EncodingsOf(const OpInfo& op);

}  // namespace halfwave::conformance
