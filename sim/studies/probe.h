#pragma once

#include "sim/architecture.h"

namespace halfwave {

// Runs a job only to see its outputs: untimed, and with nothing expected of them.
inline Outcome Probe(Job job) {
  job.launch.timing = false;
  job.launch.expect.clear();
  return Run(job);
}

}  // namespace halfwave
