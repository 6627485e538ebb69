#pragma once

#include "sim/cypress/kernel.h"
#include "sim/launch/geometry.h"
#include "sim/launch/random.h"

namespace halfwave::cypress {

// What a vertex fetch reads.
struct Resource {
  enum class Kind : uint8_t { Pool, Table, AtomicResults };
  Kind kind = Kind::Pool;
  uint32_t stride = 1;
  uint32_t dwords = 1;            // Of an element, for a fetch that names no format.
  const Region* table = nullptr;  // Addressed from its start.
};

// What a driver would set up: the buffers in one pool of 32-bit addresses, the constant buffers and the
// fetch resources. Notes what it synthesises in the report.
class LaunchState {
 public:
  LaunchState(const Kernel& kernel, const Launch& launch, Report& report);

  uint32_t Constant(uint32_t buffer, uint32_t index, uint32_t channel);
  // Null until Constant has been asked for it.
  const Region* MadeConstants(uint32_t buffer) const { return constant_buffers_[buffer]; }
  // Nothing if the launch has no such resource. `element_bytes` is the stride of a bound buffer.
  std::optional<Resource> FindResource(uint32_t id, uint32_t element_bytes);
  // A value from 0 up to the launch's scale, for something that nothing sets.
  float Synthesised(std::string_view name, uint64_t index) const;
  // The rows of floats that an export fills.
  Array& Export(const std::string& name);
  bool HasExport(const std::string& name) const { return exports_.contains(name); }
  Outputs TakeOutputs();

  RunReport& run;  // Of the report.
  Geometry geometry;
  Memory memory;

 private:
  const Region& ConstantBuffer(uint32_t index);
  const Region* Bound(const std::string& name, std::string_view kind);
  void AddArgumentBuffers();
  void FillLlvmConstants(std::vector<uint8_t>& bytes);
  void FillAmdSizes(std::span<uint32_t> dwords) const;
  std::vector<uint8_t> ArgumentBytes(Abi abi);

  const Kernel& kernel_;
  const Launch& launch_;
  Report& report_;
  Memory tables_;  // Apart from the pool, so that no pointer reaches them.
  std::array<const Region*, 16> constant_buffers_{};
  const Region* data_ = nullptr;
  Outputs exports_;
};

}  // namespace halfwave::cypress
