#pragma once

// The public interface of halfwave, installed as <halfwave/halfwave.h>. It needs only the standard library.

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace halfwave {

std::string_view Version();

// what() is the message that the command line prints, with file and line.
struct Error : std::runtime_error {
  enum class Kind : uint8_t { BadInput, Fault };

  Error(Kind of_kind, const std::string& message) : std::runtime_error(message), kind(of_kind) {}
  Kind kind;
};

// The flags of the command line. Whatever is set here wins over a launch file.
struct Options {
  std::optional<std::string> entry;
  std::optional<std::string> gpu;
  std::map<std::string, double, std::less<>> set;
  std::optional<uint32_t> wave;
  std::optional<uint32_t> lds;
  std::vector<uint32_t> grid;
  std::vector<uint32_t> workgroup;
  std::vector<std::string> features;
  std::vector<std::string> passes;
  std::map<std::string, std::string> defines;

  std::optional<uint64_t> seed;
  std::optional<uint64_t> max_instructions;
  std::optional<uint64_t> sample_above;
  std::optional<unsigned> threads;
  bool warm = false;
  bool timing = true;
  bool sampling = true;
  bool keep_outputs = true;      // If not, Run may execute only the sample that it times.
  uint32_t timeline_events = 0;  // The issues to record for Html and Trace.
};

// A report on one kernel, a comparison or a what-if study. Copies share their contents, which never change.
class Result {
 public:
  enum class Detail : uint8_t { Summary, WithListing };

  // One sentence; of a comparison, one line for each kernel after the first.
  std::string Verdict() const;
  std::string Text(Detail detail = Detail::Summary) const;
  std::string Json(Detail detail = Detail::Summary) const;
  std::string Html() const;
  // The timeline of a run, for Perfetto.
  std::string Trace() const;
  // A figure of the JSON by its dotted path, as "run.cycles" or "differences.0.speedup".
  double Number(std::string_view path) const;
  // Whether every `expect` of the launch was met.
  bool ChecksHold() const;

  // A buffer or export after a run. The bytes live as long as any copy of this result.
  std::span<const std::byte> Output(const std::string& name) const;
  // Writes the outputs of a run or comparison as .npy files, or the listings of a what-if study.
  void Save(const std::string& folder) const;
  // The files that were read for this result. Save replaces none of them.
  std::vector<std::string> Files() const;

  class Contents;

 private:
  friend class Kernel;
  explicit Result(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

// A kernel or shader with its launch. Its code is checked when it is analysed or run.
class Kernel {
 public:
  // A listing, a code object, OpenCL or HIP source, or a launch file. "-" is standard input.
  static Kernel Read(const std::string& path, const Options& options = {});
  static Kernel FromText(std::string listing, const Options& options = {});

  Result Analyze() const;
  Result Run() const;
  // Sets the others against this one. A bare listing takes the inputs of the first launch file.
  Result Compare(const std::vector<Kernel>& others) const;
  Result WhatIf() const;

 private:
  struct Contents;
  explicit Kernel(std::shared_ptr<const Contents> contents) : contents_(std::move(contents)) {}

  std::shared_ptr<const Contents> contents_;
};

}  // namespace halfwave
