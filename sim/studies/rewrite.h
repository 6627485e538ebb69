#pragma once

#include <map>

#include "sim/passes.h"
#include "sim/studies/difference.h"

namespace halfwave {

// One rewritten listing, set against the original.
struct Variant {
  PassList passes;  // Those that changed it.
  Job job;
  Report report;
  double speedup = 1;
  std::vector<OutputDifference> outputs;  // Empty if nothing ran.

  bool KeepsBits() const;
};

// What is left of a list of passes once those that gain nothing are dropped.
struct Choice {
  const Variant* variant = nullptr;
  std::vector<PassOutcome> passes;  // One for each that was asked for.
};

// Rewrites one job in any number of ways, and measures each way once.
class Rewriter {
 public:
  enum class Judge : uint8_t { ByRunning, ByEstimate };

  Rewriter(Job job, Judge judge);

  const Variant& original() const { return variants_.at({}); }
  Judge judge() const { return judge_; }
  const Variant& Try(const PassList& passes);
  // For later calls to find measured.
  void TryAll(std::span<const PassList> lists);
  // Drops each pass without which the result is as good, and all of them if it is still slower.
  Choice Choose(const PassList& passes);

 private:
  std::optional<std::string> Objection(const Variant& with, const std::string& pass);

  Job job_;
  Judge judge_;
  Outputs outputs_;
  std::map<PassList, Variant> variants_;
  std::map<PassList, Job> jobs_;  // By the passes asked for.
};

struct RewriteResult {
  Variant original;
  Variant rewritten;
  std::vector<PassOutcome> passes;
  std::vector<std::string> notes;
};

enum class Keep : uint8_t { WhatGains, Everything };
RewriteResult Rewrite(Job job, const PassList& passes, Keep keep);

}  // namespace halfwave
