#pragma once

#include "sim/architecture.h"

namespace halfwave {

using PassList = std::vector<std::string>;

// "loadcvt,pack", or "original" for none.
std::string NameOf(const PassList& passes);

// The job with its listing rewritten by these passes, faster or not, and their features on.
Job ApplyPasses(const Job& job, const PassList& passes);

// Refuses a name that the job's architecture does not know.
const PassInfo& FindPass(const Job& job, const std::string& name);

// The passes that have changed the job, but for the first `skipped` that it has been through.
PassList Applied(const Job& job, size_t skipped);

}  // namespace halfwave
