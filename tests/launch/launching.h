#pragma once

#include <gmock/gmock.h>

#include "sim/loader/loader.h"
#include "tests/support/workspace.h"

namespace halfwave::testing {

// Runs listings through launch files, without timing.
class Launching : public ::testing::Test {
 protected:
  // `keys` are those of the launch file besides "kernel".
  Job JobFor(const std::string& kernel, const std::string& keys = "") const {
    const std::string text = fmt::format(R"({{"kernel": "{}"{}{}}})", kernel, keys.empty() ? "" : ", ", keys);
    Job job = MakeJob(ReadInput(folder.Write("launch.json", text)).launch);
    job.launch.timing = false;
    return job;
  }
  Outcome RunFile(const std::string& kernel, const std::string& keys = "") const {
    return halfwave::Run(JobFor(kernel, keys));
  }
  Outcome RunText(const std::string& listing, const std::string& keys = "") const {
    return RunFile(folder.Write("kernel.s", listing), keys);
  }
  // The message of the fault or refusal.
  std::string Complaint(const std::string& listing, const std::string& keys = "") const {
    try {
      RunText(listing, keys);
    } catch (const std::runtime_error& error) {
      return error.what();
    }
    return "it ran";
  }

  static std::string Radv(const std::string& name) { return ProjectFile("tests/data/radv/" + name); }
  static std::vector<double> Values(const Outcome& outcome, const std::string& name) {
    const Array& array = outcome.outputs.at(name).contents;
    std::vector<double> values(array.count());
    for (size_t i = 0; i < values.size(); ++i) values[i] = array.Value(i);
    return values;
  }

  Workspace folder;
};

}  // namespace halfwave::testing
