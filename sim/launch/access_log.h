#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace halfwave {

// Thrown where work-groups on several threads might not give what their canonical order gives. Memory is
// spoilt by then, so the launch has to start again.
struct NeedsOneThread {};

enum class Touch : uint8_t { Read, Write };

// What some work-groups did to one region. Offsets count from its start.
class AccessLog {
 public:
  struct Span {
    uint64_t first = 0;
    uint64_t end = 0;
  };

  // Most regions are never written, and then it does not matter where they are read.
  explicit AccessLog(bool places_reads) : places_reads_(places_reads) {}

  // Notes the touch, and says whether Add is needed too.
  bool Wants(Touch touch) {
    (touch == Touch::Read ? read_ : written_) = true;
    return touch == Touch::Write || places_reads_;
  }
  void Add(Touch touch, uint64_t first, uint64_t bytes);
  // Each lane of `mask` has `bytes` at base + offsets[lane].
  void AddLanes(Touch touch, uint64_t base, std::span<const uint32_t, 32> offsets, uint32_t mask,
                uint32_t bytes);
  // For an atomic whose result nothing reads, and which is put off until the earlier groups have had theirs.
  void NoteUpdate() { updated_ = true; }

  bool places_reads() const { return places_reads_; }
  bool read() const { return read_; }
  bool written() const { return written_; }
  bool updated() const { return updated_; }
  std::span<const Span> reads() const { return reads_; }
  std::span<const Span> writes() const { return writes_; }

 private:
  bool places_reads_;
  bool read_ = false;
  bool written_ = false;
  bool updated_ = false;
  std::vector<Span> reads_;
  std::vector<Span> writes_;
};

}  // namespace halfwave
