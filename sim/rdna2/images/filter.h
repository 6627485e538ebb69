#pragma once

#include "sim/rdna2/images/detail.h"
#include "sim/rdna2/images/footprint.h"
#include "sim/rdna2/images/wrap.h"

namespace halfwave::rdna2 {

// One row's reading of an image through a sampler.
class Filter {
 public:
  struct Job {
    const ImageView& image;
    const Sampler& sampler;
    const SampleAddress& address;
    const TransferKernels& kernels;
    uint32_t lanes = 0;
    uint32_t channels = 0;           // Of the format, one bit each. The others are left undefined.
    Footprint* footprint = nullptr;  // Null without timing.
  };

  explicit Filter(const Job& job);

  Texels Sample() const;
  // The one channel of four texels: of a square, anticlockwise from its lower left, or of a row.
  Texels GatherSquare() const;
  Texels GatherRow() const;

 private:
  using Point = std::array<LaneFloats, 3>;

  // The texels around each lane's point, at one mip level.
  struct Cell {
    LaneWords level;
    uint32_t lanes;
    bool has_border;
    std::array<LaneIntegers, 3> size;
    std::array<Between, 3> between;
    std::array<std::array<LaneWords, 2>, 3> terms;  // Of the offset, with texels outside moved to the edge.
  };

  Cell Locate(const Point& point, const LaneWords& level, uint32_t lanes,
              std::array<uint32_t, 3> linear_lanes, int32_t shift_x = 0) const;
  uint32_t Outside(const Cell& cell, uint32_t axis, uint32_t side) const;
  uint32_t OffsetAcrossEdge(const Cell& cell, uint32_t corner, uint32_t lane) const;
  // Bit 0 of `corner` chooses the side in x, and so on.
  void Fetch(const Cell& cell, uint32_t corner, Texels& texels) const;
  void FetchSquare(const Cell& cell, uint32_t first_corner, std::array<Texels, 4>& square) const;
  void Blend(Texels& into, const Texels& other, const LaneFloats& weight) const;
  Texels AtLevel(const Point& point, const LaneWords& level, uint32_t lanes) const;
  Texels BetweenLevels(const Point& point, uint32_t lanes) const;
  LaneWords NearestLevel() const;

  Job job_;
  const ImageView& image_;
  Detail detail_;
  TexelFormat format_;
  uint32_t axes_;
  bool seamless_;
  std::array<uint32_t, 3> linear_lanes_{};
};

}  // namespace halfwave::rdna2
