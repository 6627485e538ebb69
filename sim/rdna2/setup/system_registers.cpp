#include "sim/rdna2/setup/system_registers.h"

#include <algorithm>
#include <numeric>

namespace halfwave::rdna2 {
namespace {

using enum SystemValue;

// An NGG work-group draws a strip of triangles through its vertices.
uint32_t Triangles(const Group& group) { return std::max(group.size[0], 2U) - 2; }

uint32_t WaveValue(const Machine& machine, const Wave& wave, SystemValue value) {
  const Group& group = *wave.group;
  const auto waves = static_cast<uint32_t>(group.waves.size());
  const uint32_t lanes = Lanes(machine.program.wave);
  const auto share = [&](uint32_t count) {
    return std::min(count - std::min(count, wave.index * lanes), lanes);
  };
  if (value <= GroupIdZ) return group.id[value - GroupIdX];
  if (value <= GroupCountZ) return machine.geometry.GroupCounts()[value - GroupCountX];
  switch (value) {
    case GroupInfo: return (wave.index == 0 ? 1U << 31 : 0) | wave.index << 6 | waves;
    case NggGroup: return group.size[0] << 12 | Triangles(group) << 22;
    case NggWave: return share(group.size[0]) | share(Triangles(group)) << 8 | wave.index << 24 | waves << 28;
    case FrontFacing: return std::bit_cast<uint32_t>(1.0F);
    case Coverage: return 1;
    // Each wave's scratch is a region of its own, so its offset is zero too.
    default: return 0;
  }
}

// Lanes come in runs along x.
void WriteLocalId(uint32_t* row, const Coordinates& size, uint32_t first, unsigned axis) {
  Coordinates id = Geometry::Unflatten(first, size);
  for (uint32_t lane = 0; lane < kRowLanes;) {
    const uint32_t run = std::min(kRowLanes - lane, size[0] - id[0]);
    axis == 0 ? std::iota(row + lane, row + lane + run, id[0])
              : std::fill(row + lane, row + lane + run, id[axis]);
    lane += run;
    id[0] += run;
    for (size_t carry = 0; carry < 2 && id[carry] == size[carry]; ++carry) {
      id[carry] = 0;
      ++id[carry + 1];
    }
  }
}

// One triangle covers the image, with a vertex at each corner but the lower right.
void WritePixelValue(uint32_t* row, const Raster& raster, uint64_t item, SystemValue value) {
  const Raster::Pixel corner = raster.CornerOf(item);
  const auto each = [&](auto compute) {
    for (uint32_t lane = 0; lane < kRowLanes; ++lane) {
      const auto [x, y] = Raster::OfLane(corner, lane);
      row[lane] = std::bit_cast<uint32_t>(compute(static_cast<float>(static_cast<int32_t>(x)) + 0.5F,
                                                  static_cast<float>(static_cast<int32_t>(y)) + 0.5F));
    }
  };
  const auto width = static_cast<float>(raster.width());
  const auto height = static_cast<float>(raster.height());
  switch (value) {
    case BarycentricI: return each([&](float x, float /*y*/) { return x / width; });
    case BarycentricJ: return each([&](float /*x*/, float y) { return y / height; });
    case PositionX: return each([](float x, float /*y*/) { return x; });
    case PositionY: return each([](float /*x*/, float y) { return y; });
    case PositionZ: return each([&](float x, float y) { return (1 + x / width + y / height) / 4; });
    case PositionW: return each([](float /*x*/, float /*y*/) { return 1.0F; });
    default:
      return each([](float x, float y) { return static_cast<uint32_t>(x) | static_cast<uint32_t>(y) << 16; });
  }
}

uint32_t VertexValue(SystemValue value, uint32_t item, uint32_t local) {
  if (value == VertexId) return item;
  if (value == NggThirdIndex) return local + 2;
  return value == NggFirstIndices ? local | (local + 1) << 16 : local | (local + 1) << 10 | (local + 2) << 20;
}

void WriteLanes(Crew& crew, uint32_t wave, Reg reg, SystemValue value) {
  const Machine& machine = crew.machine;
  const Wave& state = crew.waves[wave];
  const uint32_t lanes = Lanes(machine.program.wave);
  for (uint32_t first = 0; first < lanes; first += kRowLanes) {
    uint32_t* row = crew.Row(FileLayout::Vector(reg), crew.RowOf(wave, first));
    const uint32_t local = state.index * lanes + first;
    if (value <= LocalIdZ) {
      WriteLocalId(row, state.group->size.size, local, value - LocalIdX);
    } else if (value <= PositionPacked) {
      WritePixelValue(row, machine.raster, machine.FirstItem(state) + first, value);
    } else {
      for (uint32_t lane = 0; lane < kRowLanes; ++lane)
        row[lane] =
            VertexValue(value, static_cast<uint32_t>(machine.FirstItem(state)) + first + lane, local + lane);
    }
  }
}

// The first two dwords of a descriptor.
uint64_t Swizzled(Address scratch) { return uint64_t{1} << 63 | Bits(scratch); }

// Each wave's scratch lies apart, so each has its own table, in the gap behind it.
Address TableFor(Address scratch, Memory& memory) {
  const Address address = scratch + (uint64_t{1} << 32);
  if (memory.Find(address) == nullptr) {
    Array table(DataType::U64, 2);
    table.SetBits(0, Swizzled(scratch));
    memory.AddAt(address, "the table of rings", Region::Role::ReadOnly, std::move(table));
  }
  return address;
}

}  // namespace

void WriteEverywhere(Crew& crew, uint32_t wave, Reg reg, uint32_t value) {
  if (!reg.IsVgpr()) crew.Scalar(reg, wave) = value;
  for (uint32_t row = wave; reg.IsVgpr() && row < kRows; row += crew.size)
    std::fill_n(crew.Row(FileLayout::Vector(reg), row), kRowLanes, value);
}

void WriteSystemValues(Crew& crew, uint32_t wave, const SystemValues& values) {
  const Wave& state = crew.waves[wave];
  for (const auto& [reg, value] : values) {
    if (IsPerLane(value)) {
      WriteLanes(crew, wave, reg, value);
    } else if (TakesPair(value)) {
      const Address scratch = state.scratch != nullptr ? state.scratch->base : Address{};
      crew.SetPair(reg, wave,
                   value == Scratch ? Swizzled(scratch) : Bits(TableFor(scratch, crew.machine.memory)));
    } else {
      WriteEverywhere(crew, wave, reg, WaveValue(crew.machine, state, value));
    }
  }
}

}  // namespace halfwave::rdna2
