#pragma once

#include "isa/cypress/steps.h"
#include "sim/cypress/job_writer.h"
#include "sim/cypress/launch_state.h"

namespace halfwave::cypress {

// A program's ALU clauses as lane jobs, with the launch's constants built in.
struct Translation {
  Translation(const Program& program, std::span<const Step> steps, LaunchState& launch);

  FileLayout layout;
  Lanes address;                           // A0.x
  Lanes fetched;                           // Four registers for a fetch on its way to the destination.
  Lanes located = layout.AddRegisters(1);  // The byte addresses of a fetch.
  Lanes zero = layout.Constant(0);
  Lanes one = layout.Constant(std::bit_cast<uint32_t>(1.0F));
  std::vector<AluCode> code;  // For each step.
};

// Flushes denormal inputs and results of the host's arithmetic for a scope, where the host can. That is far
// faster than flushing each value.
class HostFlush {
 public:
  static bool Available();
  explicit HostFlush(bool flush);
  ~HostFlush();
  HostFlush(const HostFlush&) = delete;
  HostFlush& operator=(const HostFlush&) = delete;

 private:
  unsigned saved_ = 0;
};

}  // namespace halfwave::cypress
