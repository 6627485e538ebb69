#pragma once

// Runs a few instructions on waves whose whole state a test gives, and returns the state that they leave.

#include <fmt/core.h>

#include <string>
#include <string_view>
#include <vector>

#include "isa/rdna2/opcode.h"
#include "tests/conformance/reals.h"

namespace halfwave::conformance {

using rdna2::OpInfo;
using rdna2::Type;

// Holds any operand, and any integer result before it wraps or saturates.
__extension__ using Wide = __int128;

constexpr Wide Unsigned(Wide x, unsigned bits) { return bits >= 128 ? x : x & ~(Wide{-1} << bits); }
constexpr Wide Signed(Wide x, unsigned bits) { return x << (128 - bits) >> (128 - bits); }
constexpr bool Bit(Wide x, unsigned bit) { return (x >> bit & 1) != 0; }
constexpr Wide Inserted(Wide old, Wide x, unsigned first, unsigned bits) {
  return (old & ~(Unsigned(-1, bits) << first)) | Unsigned(x, bits) << first;
}
// The first position from 0 to `count` at which `holds`, or -1.
template <class Test>
Wide FirstWhere(unsigned count, Test holds) {
  for (unsigned i = 0; i < count; ++i) {
    if (holds(i)) return i;
  }
  return -1;
}
unsigned Ones(Wide x);
Wide Reversed(Wide x, unsigned bits);

// Plain arrays, since tests are built without inlining. The code under test may also use v2, v3 and s[10:15]
// as it likes, and finds the address of `memory` in s[8:9].
struct WaveState {
  static constexpr unsigned kFirstSgpr = 16;
  static constexpr unsigned kFirstVgpr = 4;
  static constexpr unsigned kMemoryBytes = 2048;
  static constexpr unsigned kScratchBytes = kMemoryBytes / 64;  // Of each lane.

  uint32_t sgprs[32];
  uint64_t exec;
  uint64_t vcc;
  uint32_t scc;
  uint32_t m0;
  uint32_t mode;
  uint32_t padding;
  uint32_t vgprs[64][12];
  uint8_t memory[kMemoryBytes];

  Wide Scalar(unsigned reg, unsigned dwords = 1) const;
  void SetScalar(unsigned reg, Wide value, unsigned dwords = 1);
  Wide Vector(unsigned reg, unsigned lane, unsigned dwords = 1) const;
  void SetVector(unsigned reg, unsigned lane, Wide value, unsigned dwords = 1);
  Wide Load(size_t address, unsigned bytes) const;
  void Store(size_t address, Wide value, unsigned bytes);
};
using Waves = std::vector<WaveState>;

// The executor has faster code for when this many lanes run together and all are active.
inline constexpr unsigned kLanesAtOnce = 256;

struct Snippet {
  // Where WaveState::memory is while the code runs.
  enum class Memory : uint8_t { Global, Lds, Scratch };

  std::string code;
  unsigned lanes = 64;
  Mode mode;
  Memory memory = Memory::Global;
};

// Each wave is a work-group of its own.
Waves Execute(const Snippet& snippet, const Waves& waves);

// Fails the test unless every SIMD target leaves exactly `expected`.
void ExpectStates(const Snippet& snippet, const Waves& before, const Waves& expected);

// The same on a few waves of noise, which `prepare`, if given, sets up, and `effect` changes as the code
// should.
using Change = std::function<void(WaveState&)>;
void ExpectEffect(const Snippet& snippet, const Change& prepare, const Change& effect);

// A whole kernel with one buffer, whose address is in s[6:7]. The work-group's number is in s4.
struct Program {
  Snippet snippet;
  uint32_t workgroup = 64;
  uint32_t groups = 1;
  bool timed = false;
};
std::vector<uint32_t> Execute(const Program& program, const std::vector<uint32_t>& buffer);

// Seeded by a name and by --gtest_random_seed, if given.
class Random {
 public:
  explicit Random(std::string_view name);

  uint64_t Next();
  unsigned Below(unsigned bound) { return static_cast<unsigned>(Next() % bound); }
  bool OneIn(unsigned count) { return Below(count) == 0; }
  template <class T>
  T Of(std::initializer_list<T> choices) {
    return choices.begin()[Below(static_cast<unsigned>(choices.size()))];
  }

  // These favour edge values.
  uint64_t Integer(unsigned bits);
  uint64_t Float(FloatFormat format);
  Wide Value(Type type);
  uint64_t Exec(unsigned lanes);
  Mode AnyMode();

  // Noise in every register and byte. Half the time all lanes of all waves are active.
  Waves MakeWaves(unsigned count, const Snippet& snippet);

 private:
  uint64_t state_;
};

// A source operand: its text, and its value unless it is a register.
struct Constant {
  std::string text;
  Wide value = 0;
};
Constant InlineConstant(Type type, Random& random);
Constant Literal(Type type, Random& random);

// "v4" or "v[4:5]".
std::string Registers(char file, unsigned first, unsigned count);
bool Contains(std::string_view text, std::string_view part);
// Whether `word` is among the blank-separated `words`.
bool Listed(std::string_view words, std::string_view word);
std::vector<std::string> Split(std::string_view text, char separator);

}  // namespace halfwave::conformance
