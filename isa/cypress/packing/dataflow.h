#pragma once

#include <span>
#include <vector>

#include "isa/cypress/liveness.h"

namespace halfwave::cypress {

// Straight-line ALU code as a graph, free of the registers and slots that it was written with.
struct Dataflow {
  static constexpr uint32_t kNone = ~0U;

  // What one operation produces, or a register holds on entry.
  struct Value {
    uint32_t producer = kNone;  // A node.
    Register written;           // Where the original code has it.
    bool keeps_register = false;
    bool keeps_channel = false;
    bool live_out = false;
    std::vector<uint32_t> readers;  // Nodes.
  };

  struct Node {
    Operation operation;
    uint32_t bundle = 0;
    uint32_t slot = 0;
    uint32_t task = 0;
    std::array<uint32_t, 3> sources = {kNone, kNone, kNone};  // Values.
    uint32_t merges_with = kNone;  // The value that a predicated write leaves in other lanes.
    uint32_t result = 0;
  };

  // `task` may run in the same bundle as the task that has this edge, or only in a later one.
  struct Edge {
    uint32_t task;
    bool later;
  };

  // Nodes that must share a bundle. Several keep their slots.
  struct Task {
    std::vector<uint32_t> nodes;
    std::vector<Edge> successors;
    uint32_t predecessors = 0;
  };

  Dataflow(std::span<const Bundle> bundles, const RegisterSet& live_after);

  const Node& FirstNode(uint32_t task) const { return nodes[tasks[task].nodes.front()]; }

  std::vector<Value> values;
  std::vector<Node> nodes;
  std::vector<Task> tasks;  // In the original order.
  RegisterSet passes_through;
  // The operation that has a dependency which the graph does not show, and why.
  std::optional<std::pair<LineNumber, std::string_view>> obstacle;
};

}  // namespace halfwave::cypress
