#include "models/memory/memory_system.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <span>

#include "isa/bits.h"
#include "isa/error.h"

namespace halfwave {
namespace {

constexpr size_t kAtomicSlots = 1024;
constexpr uint64_t kChannelBytes = 256;

Cycles Later(Cycles at, double free_at) {
  return std::max(at, Cycles{static_cast<uint64_t>(static_cast<int64_t>(free_at))});
}

}  // namespace

MemorySystem::MemorySystem(const Chip& chip, const MemoryShape& shape)
    : line_bytes_(chip.Integer("memory.line_bytes", 32, 256)),
      mixing_cost_(1 / chip.Number("memory.dram.mixed_efficiency", 0.05, 1) - 1),
      atomic_cycles_(chip.Number("memory.atomic_cycles", 0, 1000) / shape.share),
      atomic_free_at_(kAtomicSlots) {
  if (!std::has_single_bit(line_bytes_)) Refuse("{}: memory.line_bytes must be a power of two", chip.name());
  for (const LevelShape& given : shape.levels) {
    const auto path = [&](std::string_view key) { return fmt::format("memory.{}.{}", given.name, key); };
    const bool shared = given.clients_per_instance == 0;
    const uint64_t kib = chip.Integer(path("kib"), shared ? 0 : 1, shared ? 1 << 20 : 1 << 14);
    if (kib == 0) continue;
    const size_t instances = shared ? 1 : CeilDiv(shape.clients, given.clients_per_instance);
    const double part =
        shared ? shape.share : std::min(1.0, 1.0 * shape.clients / given.clients_per_instance);
    Level& level = levels_.emplace_back(Level{
        .traffic = {given.name, given.title},
        .latency = {chip.Integer(path("latency"), 1, 100000)},
        .cycles_per_line =
            given.metered_by_client ? 0 : line_bytes_ / (chip.Number(path("bytes_per_cycle"), 1, 1e6) * part),
        .clients_per_instance = shared ? ~0U : given.clients_per_instance,
        .lines = kib * 1024 / line_bytes_,
        .ways = chip.Integer(path("ways"), 1, 256),
        .free_at = std::vector<double>(instances)});
    if (const double held = shape.share * shape.launch_share; held < 1)
      level.full_at = static_cast<uint64_t>(static_cast<double>(level.lines) * held);
    for (size_t i = 0; i < instances; ++i) level.caches.emplace_back(level.lines, level.ways);
    if (!shared) first_shared_ = levels_.size();
  }
  const double bytes_per_second =
      chip.Number("memory.dram.gb_per_s", 0.1, 1e5) * 1e9 * chip.Number("memory.dram.efficiency", 0.05, 1);
  dram_ = {.traffic = {"dram", "DRAM"},
           .latency = {chip.Integer("memory.dram.latency", 1, 100000)},
           .cycles_per_line =
               line_bytes_ * chip.ClockHertz() * shape.dram_channels / (bytes_per_second * shape.share),
           .free_at = std::vector<double>(shape.dram_channels)};
}

// Work is booked from the last AdvanceTo on, whenever it arrives: a request waits only for a backlog.
Cycles MemorySystem::Queue(Level& level, size_t instance, Cycles at, double lines) {
  const double start = std::max(level.free_at[instance], now_);
  level.free_at[instance] = start + lines * level.cycles_per_line;
  level.traffic.busy_cycles += lines * level.cycles_per_line;
  return Later(at, start);
}

// Turning the bus around costs in full once the rarer direction is a fifth of the traffic.
Cycles MemorySystem::QueueAtDram(Line line, Cycles at, bool write) {
  constexpr double kMemory = 1.0 / 16384;  // Longer than a burst from a chip full of waves in step.
  ++(write ? dram_.traffic.writes : dram_.traffic.reads);
  recent_write_share_ += ((write ? 1 : 0) - recent_write_share_) * kMemory;
  const double mixing = std::min(1.0, 5 * std::min(recent_write_share_, 1 - recent_write_share_));
  return Queue(dram_, static_cast<uint64_t>(line) * line_bytes_ / kChannelBytes % dram_.free_at.size(), at,
               1 + mixing_cost_ * mixing);
}

Cycles MemorySystem::Read(uint32_t client, Line line, Cycles at, size_t first_level) {
  std::array<Cache::Entry*, 8> missed;
  size_t misses = 0;
  std::optional<Cycles> done;
  for (size_t depth = first_level; depth < levels_.size() && !done; ++depth) {
    Level& level = levels_[depth];
    const size_t instance = level.caches.size() == 1 ? 0 : client / level.clients_per_instance;
    at = Queue(level, instance, at, 1);
    const Cache::Lookup found = level.caches[instance].Touch(line);
    ++level.traffic.reads;
    if (found.hit) {
      ++level.traffic.read_hits;
      done = found.entry.NotBefore(at + level.latency);
    } else {
      missed[misses++] = &found.entry;
      ++level.fills;
      if (found.written_back) WriteBack(depth, *found.written_back, at);
    }
  }
  if (!done) done = QueueAtDram(line, at, false) + dram_.latency;
  for (size_t i = 0; i < misses; ++i) missed[i]->SetReady(*done);
  return *done;
}

// A write is taken once there is room for it, so a backlog further out holds it up.
Cycles MemorySystem::WriteInto(size_t depth, Line line, double lines, Cycles at) {
  if (depth == levels_.size()) return QueueAtDram(line, at, true);
  Level& level = levels_[depth];
  at = Queue(level, 0, at, lines);
  const Cache::Lookup found = level.caches[0].Touch(line);
  ++level.traffic.writes;
  if (!found.hit) {
    found.entry.SetReady(at);
    ++level.fills;
  }
  if (found.written_back) at = WriteBack(depth, *found.written_back, at);
  // A sample fills too little of a cache to evict as the whole launch would, so once it has filled its
  // share, lines are written back in advance.
  if (found.entry.dirty == 0 && level.fills > level.full_at) {
    ++level.written_in_advance;
    at = WriteInto(depth + 1, line, 1, at);
  }
  found.entry.dirty = 1;
  return at;
}

Cycles MemorySystem::WriteBack(size_t depth, Line line, Cycles at) {
  if (levels_[depth].written_in_advance == 0) return WriteInto(depth + 1, line, 1, at);
  --levels_[depth].written_in_advance;
  return at;
}

// The way to the shared cache is half a line wide.
Cycles MemorySystem::Write(Line line, uint32_t bytes, Cycles at) {
  const Cycles latency = first_shared_ < levels_.size() ? levels_[first_shared_].latency : dram_.latency;
  return WriteInto(first_shared_, line, 2 * bytes <= line_bytes_ ? 0.5 : 1, at) + latency;
}

Cycles MemorySystem::Atomic(uint32_t client, Line line, uint32_t serial, Cycles at) {
  double& free_at = atomic_free_at_[static_cast<uint64_t>(line) % kAtomicSlots];
  free_at = std::max(free_at, now_) + serial * atomic_cycles_;
  const Cycles start = Later(at + Cycles{static_cast<uint64_t>(serial * atomic_cycles_)}, free_at);
  const Cycles done = Read(client, line, start, first_shared_);
  return std::max(done, Write(line, line_bytes_, start));
}

std::vector<LevelTraffic> MemorySystem::Traffic() const {
  std::vector<LevelTraffic> traffic;
  for (const Level& level : levels_)
    traffic.emplace_back(level.traffic).busy_cycles /= static_cast<double>(level.caches.size());
  traffic.emplace_back(dram_.traffic).busy_cycles /= static_cast<double>(dram_.free_at.size());
  return traffic;
}

void MemorySystem::EmptyOverrunCaches(uint64_t most_bytes, double scale) {
  const double lines = std::min(static_cast<double>(most_bytes) / line_bytes_,
                                static_cast<double>(levels_.back().fills) * scale);
  for (Level& level : std::span(levels_).subspan(first_shared_)) {
    if (lines <= static_cast<double>(level.lines)) continue;
    level.caches[0] = Cache(level.lines, level.ways);
    level.full_at = 0;
  }
}

void MemorySystem::StartLaunch() {
  for (size_t depth = 0; depth < first_shared_; ++depth) {
    for (Cache& cache : levels_[depth].caches) cache = Cache(levels_[depth].lines, levels_[depth].ways);
  }
  for (Level& level : levels_) level.traffic = {level.traffic.name, level.traffic.title};
  dram_.traffic = {dram_.traffic.name, dram_.traffic.title};
}

}  // namespace halfwave
