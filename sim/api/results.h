#pragma once

// What stands behind a Result.

#include "sim/api/halfwave.h"
#include "sim/studies/whatif.h"

namespace halfwave {

using ResultContents = std::shared_ptr<const Result::Contents>;

ResultContents ResultOf(Job job, Outcome outcome);
ResultContents ResultOf(std::vector<Job> jobs, Comparison comparison, std::vector<Outputs> outputs);
ResultContents ResultOf(WhatIf study);

// Calls `work`, and turns its exceptions into the public one.
template <class Work>
auto WithPublicErrors(Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    throw Error(Error::Kind::BadInput, error.what());
  } catch (const KernelFault& fault) {
    throw Error(Error::Kind::Fault, fault.what());
  }
}

}  // namespace halfwave
