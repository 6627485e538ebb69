#pragma once

#include <deque>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "models/address.h"
#include "sim/launch/access_log.h"
#include "sim/launch/launch.h"

namespace halfwave {

struct Region {
  // Buffers are saved and compared; the rest is what a driver would set up.
  enum class Role : uint8_t { Buffer, Synthesised, ReadOnly, Variables, Scratch };

  std::string name;
  Role role = Role::Buffer;
  Address base{};
  Array contents;
  uint8_t* host = nullptr;
  uint64_t size = 0;
  bool written = false;  // By the kernel.
  // For an image: what it is, and how its tiles go back into the order in which they are saved.
  std::string image;
  std::function<Array(const Array&)> linear_order;
  AccessLog* log = nullptr;  // While several threads share the region, every access must be told to this.

  bool Contains(Address address, uint64_t bytes) const {
    return address - base < size && bytes <= size - (address - base);
  }
  uint8_t* At(Address address) const { return host + (address - base); }
  // Whether the place of an access has to be added to `log`.
  bool Logs(Touch touch) const { return log != nullptr && log->Wants(touch); }
  void LogRead(Address address, uint64_t bytes) const {
    if (Logs(Touch::Read)) log->Add(Touch::Read, address - base, bytes);
  }
};

struct Output {
  Array contents;
  bool written = false;
};
using Outputs = std::map<std::string, Output>;

// The GPU's address space. A kernel reaches host memory only through a region that Contains the access.
class Memory {
 public:
  // Regions start at `first`, with at least `gap` bytes between them, so that an overrun hits nothing.
  Memory(Address first, uint64_t gap) : next_(first), gap_(gap) {}

  Region& Add(std::string name, Region::Role role, Array contents);
  Region& AddAt(Address base, std::string name, Region::Role role, Array contents);
  void AddBuffers(const Launch& launch);

  Region& Named(std::string_view name);
  // The region that holds `address`, or null.
  Region* Find(Address address) const;
  // For a fault: "16 bytes past the end of 'x' (4096 bytes)".
  std::string Whereabouts(Address address) const;
  Address end() const { return next_; }

  // For another thread: the same bytes at the same addresses, but with no scratch yet. As scratch comes last,
  // the view's will get the same addresses.
  std::shared_ptr<Memory> View() const;
  // Those that a kernel can write through a view.
  std::vector<Region*> SharedWritable();

  // The launch's buffers, and the synthesised ones that the kernel wrote.
  Outputs TakeOutputs();

 private:
  Address next_;
  uint64_t gap_;
  std::deque<Region> regions_;
  std::vector<Region*> by_address_;
};

}  // namespace halfwave
