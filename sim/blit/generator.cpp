#include "sim/blit/generator.h"

#include <fmt/core.h>

#include <utility>

#include "isa/half.h"
#include "sim/blit/code_builder.h"
#include "sim/blit/reference.h"

namespace halfwave::blit {
namespace {

using rdna2::Dimension;
using Value = CodeBuilder::Value;
using Values = CodeBuilder::Values;

constexpr uint32_t kSourceSlot = 0;
constexpr uint32_t kTargetSlot = 32;
// After the two user SGPRs, and after the barycentrics, which hardware always supplies.
constexpr size_t kFirstGroupId = 2;
constexpr size_t kFirstPosition = 2;
constexpr std::string_view kTarget = "s[8:15]";
constexpr std::string_view kSource = "s[16:23]";
constexpr uint32_t kFirstFreeSgpr = 24;

// A coordinate outside every image, also in 16 bits and after any offset or flip. Loads and stores there are
// dropped, so the rectangle's edge needs no EXEC mask, which would break the clauses.
constexpr uint32_t kNowhere = 0x8000;

enum class Image : uint8_t { Source, Target };

class Generator {
 public:
  Generator(const Task& task, const Shape& shape)
      : task_(task),
        shape_(shape),
        dispatch_(task, shape),
        axes_(task.IsVolume() || dispatch_.lanes[2] > 1 ? 3 : 2),
        halves_(shape.data != Data::Wide),
        dwords_(CeilDiv(task.format.components, halves_ ? 2U : 1U)) {}

  Shader Build() && {
    if (task_.Reads()) LoadDescriptor(kSource, kSourceSlot, "source", task_.source);
    if (IsCompute()) {
      LoadDescriptor(kTarget, kTargetSlot, "target", task_.target);
      PlaceByIds();
    } else if (task_.Reads()) {
      PlaceByPosition();
    }
    if (!task_.Reads()) colour_ = Colour();
    const std::vector<Texel> texels = TexelsOfLane();
    const size_t step = shape_.clauses ? texels.size() : 1;
    for (size_t first = 0; first < texels.size(); first += step) Move(std::span(texels).subspan(first, step));
    code_.Emit("s_endpgm");
    shader_.listing =
        fmt::format("; A gfx1030 {} shader for a {}.\n; wave_size({})\n{}", IsCompute() ? "compute" : "pixel",
                    task_.Describe(), shape_.wave, code_.Finish());
    return std::move(shader_);
  }

 private:
  // Of the target, within the lane's block.
  struct Texel {
    Coordinates pixel;
    uint32_t sample;
  };

  bool IsCompute() const { return shape_.stage == Stage::Compute; }
  const rdna2::ImageSpec& SpecOf(Image image) const {
    return image == Image::Source ? task_.source : task_.target;
  }

  std::vector<Texel> TexelsOfLane() const {
    std::vector<Texel> texels;
    for (uint64_t index = 0; index < Extent{shape_.lane}.Volume(); ++index) {
      for (uint32_t sample = 0; sample < (IsCompute() ? task_.target.samples : 1); ++sample)
        texels.push_back({Geometry::Unflatten(index, shape_.lane), sample});
    }
    return texels;
  }

  void LoadDescriptor(std::string_view sgprs, uint32_t slot, std::string_view buffer,
                      const rdna2::ImageSpec& spec) {
    code_.Emit(fmt::format("s_load_dwordx8 {}, s[0:1], {:#x}", sgprs, slot));
    shader_.bindings[fmt::format("s0+{}", slot)] =
        fmt::format(R"({{"buffer": "{}", "image": {}}})", buffer, ToJsonText(spec));
    awaits_descriptors_ = true;
  }

  void BindSystemValue(char file, size_t index, std::string_view value, size_t axis) {
    shader_.bindings[fmt::format("{}{}", file, index)] =
        fmt::format(R"({{"system": "{}.{}"}})", value, "xyz"[axis]);
  }

  void PlaceByIds() {
    for (size_t axis = 0; axis < axes_; ++axis) {
      const size_t id = kFirstGroupId + axis;
      BindSystemValue('s', id, "group_id", axis);
      const uint32_t pixels = shape_.lane[axis] * shape_.group[axis];
      if (pixels > 1) code_.Emit(fmt::format("s_mul_i32 s{0}, s{0}, {1}", id, pixels));
      if (dispatch_.origin[axis] != 0)
        code_.Emit(fmt::format("s_add_i32 s{0}, s{0}, {1}", id, dispatch_.origin[axis]));
      const int shift = std::countr_zero(shape_.lane[axis]);
      first_[axis] = code_.Compute(shift == 0 ? fmt::format("v_add_nc_u32 %, s{}, %", id)
                                              : fmt::format("v_lshl_add_u32 %, %, {}, s{}", shift, id),
                                   {CodeBuilder::Incoming(axis)});
    }
  }

  // The draw is the size of the rectangle, with its slices or samples one below the other.
  void PlaceByPosition() {
    for (size_t axis = 0; axis < 2; ++axis) {
      BindSystemValue('v', kFirstPosition + axis, "position", axis);
      first_[axis] = code_.Compute("v_cvt_u32_f32 %, %", {CodeBuilder::Incoming(kFirstPosition + axis)});
    }
    if (axes_ == 3) {
      const auto per_row = std::bit_cast<uint32_t>(1 / static_cast<float>(task_.size[1]));
      const Value slices = code_.Compute(fmt::format("v_mul_f32 %, {:#x}, %", per_row),
                                         {CodeBuilder::Incoming(kFirstPosition + 1)});
      first_[2] = code_.Compute("v_cvt_u32_f32 %, %", {slices});
      first_[1] =
          code_.Compute(fmt::format("v_mad_i32_i24 %, %, -{}, %", task_.size[1]), {first_[2], first_[1]});
    }
    for (size_t axis = 0; axis < axes_; ++axis) first_[axis] = Plus(first_[axis], task_.offset[axis]);
  }

  Value Plus(Value value, uint32_t addend) {
    return addend == 0
               ? value
               : code_.Compute(fmt::format("v_add_nc_u32 %, {}, %", static_cast<int32_t>(addend)), {value});
  }

  // Whether that pixel of the first lane lies before the rectangle, and that of the last one after it.
  bool Underruns(size_t axis, uint32_t step) const {
    return dispatch_.origin[axis] + int64_t{step} < task_.offset[axis];
  }
  bool Overruns(size_t axis, uint32_t step) const {
    const int64_t last =
        dispatch_.origin[axis] + int64_t{dispatch_.lanes[axis] - 1} * shape_.lane[axis] + step;
    return last >= task_.End(axis) && task_.End(axis) < task_.target.size[axis];
  }

  Value TargetCoordinate(size_t axis, uint32_t step) {
    Value value = Plus(first_[axis], step);
    const auto keep_if = [&](std::string_view comparison, uint32_t bound) {
      const std::string_view vcc = shape_.wave == 32 ? "vcc_lo" : "vcc";
      const auto [kept, is_new] = kept_.try_emplace({value, bound});
      if (is_new) {
        code_.Emit(fmt::format("v_cmp_{}_i32 {}, {}, %", comparison, vcc, bound), {value});
        kept->second = code_.New(1);
        code_.Emit(fmt::format("v_cndmask_b32 %, {:#x}, %, {}", kNowhere, vcc), {kept->second, value});
      }
      value = kept->second;
    };
    if (Underruns(axis, step)) keep_if("le", task_.offset[axis]);
    if (Overruns(axis, step)) keep_if("gt", task_.End(axis));
    return value;
  }

  bool Flips(size_t axis) const { return axis == 1 && task_.flip; }
  // A source coordinate is this plus the target's, or minus it if flipped.
  uint32_t SourceTerm(size_t axis) const {
    return task_.source_offset[axis] + (Flips(axis) ? task_.End(axis) - 1 : 0 - task_.offset[axis]);
  }

  Value Coordinate(Image image, size_t axis, uint32_t step) {
    const Value target = TargetCoordinate(axis, step);
    if (image == Image::Target) return target;
    return Flips(axis) ? code_.Compute(fmt::format("v_sub_nc_u32 %, {}, %", SourceTerm(axis)), {target})
                       : Plus(target, SourceTerm(axis));
  }

  Value PackedCoordinates(Image image, const Coordinates& pixel) {
    const auto pack = [&](Value x, Value y) { return code_.Compute("v_lshl_or_b32 %, %, 16, %", {y, x}); };
    const bool edge = Underruns(0, 0) || Underruns(1, 0) || Overruns(0, pixel[0]) || Overruns(1, pixel[1]);
    const Value target = edge ? pack(TargetCoordinate(0, pixel[0]), TargetCoordinate(1, pixel[1]))
                              : Plus(pack(first_[0], first_[1]), pixel[0] | pixel[1] << 16);
    const uint32_t terms = (SourceTerm(0) & 0xffff) | SourceTerm(1) << 16;
    if (image == Image::Target || (terms == 0 && !task_.flip)) return target;
    const std::string addend = code_.Constant(terms);
    return code_.Compute(task_.flip
                             ? fmt::format("v_pk_mad_u16 %, %, {}, {}", code_.Constant(0xffff0001), addend)
                             : fmt::format("v_pk_add_u16 %, %, {}", addend),
                         {target});
  }

  Values AddressOf(Image image, const Texel& texel) {
    Values address = shape_.a16
                         ? Values{PackedCoordinates(image, texel.pixel)}
                         : Values{Coordinate(image, 0, texel.pixel[0]), Coordinate(image, 1, texel.pixel[1])};
    if (task_.IsVolume()) {
      address.push_back(Coordinate(image, 2, texel.pixel[2]));
    } else if (SpecOf(image).samples > 1) {
      // A pixel shader that copies samples runs once for each.
      address.push_back(axes_ == 3 ? first_[2] : code_.Compute(fmt::format("v_mov_b32 %, {}", texel.sample)));
    }
    return address;
  }

  // One load or store for each address.
  void Access(Image image, const Values& data, const std::vector<Values>& addresses) {
    const Dimension dimension = SpecOf(image).dimension;
    const std::string modifiers =
        fmt::format("dmask:{:#x} dim:SQ_RSRC_IMG_{} unorm{}{}", LowBits(task_.format.components),
                    dimension == Dimension::Volume ? "3D"
                    : dimension == Dimension::Msaa ? "2D_MSAA"
                                                   : "2D",
                    shape_.a16 ? " a16" : "", halves_ ? " d16" : "");
    if (std::exchange(awaits_descriptors_, false)) code_.Emit("s_waitcnt lgkmcnt(0)");
    if (shape_.clauses && data.size() > 1) code_.Emit(fmt::format("s_clause {:#x}", data.size() - 1));
    for (size_t i = 0; i < data.size(); ++i) {
      Values operands = addresses[i];
      const std::string_view list = std::array{"%", "[%, %]", "[%, %, %]"}[operands.size() - 1];
      operands.insert(operands.begin(), data[i]);
      code_.Emit(fmt::format("image_{} %, {}, {} {}", image == Image::Source ? "load" : "store", list,
                             image == Image::Source ? kSource : kTarget, modifiers),
                 operands);
    }
  }

  Value Colour() {
    const std::array<double, 4> colour = StoredColour(task_);
    std::array<uint32_t, 4> words{};
    for (uint32_t index = 0; index < task_.format.components; ++index) {
      const uint32_t bits = task_.format.IsInteger()
                                ? static_cast<uint32_t>(static_cast<int64_t>(colour[index]))
                            : halves_ ? ToHalf(colour[index])
                                      : std::bit_cast<uint32_t>(static_cast<float>(colour[index]));
      words[halves_ ? index / 2 : index] |= halves_ ? (bits & 0xffff) << index % 2 * 16 : bits;
    }
    const Value value = code_.New(dwords_);
    for (uint32_t index = 0; index < dwords_; ++index)
      code_.Emit(fmt::format("v_mov_b32 %, {:#x}", words[index]), {value[index]});
    return value;
  }

  // Adds that register of all samples, pair by pair, into the first's.
  void AddUp(std::span<const Value> samples, uint32_t dword, std::string_view add) {
    for (size_t gap = 1; gap < samples.size(); gap *= 2) {
      for (size_t i = 0; i < samples.size(); i += 2 * gap)
        code_.Emit(fmt::format("{} %, %, %", add),
                   {samples[i][dword], samples[i][dword], samples[i + gap][dword]});
    }
  }

  // The mixed instructions read and write halves, and compute in FP32.
  void AverageMixed(std::span<const Value> samples, uint32_t component, const std::string& weight) {
    const uint32_t half = component % 2;
    const Value result = samples[0][component / 2];
    const Value sum = code_.New(1);
    code_.Emit(fmt::format("v_fma_mix_f32 %, %, 1.0, % op_sel:[{0},0,{0}] op_sel_hi:[1,0,1]", half),
               {sum, result, samples[1][component / 2]});
    for (const Value& sample : samples.subspan(2)) {
      code_.Emit(fmt::format("v_fma_mix_f32 %, %, 1.0, % op_sel:[{},0,0] op_sel_hi:[1,0,0]", half),
                 {sum, sample[component / 2], sum});
    }
    code_.Emit(fmt::format("v_fma_mix{}_f16 %, %, {}, 0", half == 0 ? "lo" : "hi", weight), {result, sum});
  }

  // Leaves the mean in the first sample's registers.
  void Average(std::span<const Value> samples) {
    const float share = 1 / static_cast<float>(samples.size());
    const std::string weight =
        code_.Constant(shape_.data == Data::Fp16 ? ToHalf(share) * 0x10001U : std::bit_cast<uint32_t>(share));
    if (shape_.data == Data::D16) {
      for (uint32_t component = 0; component < task_.format.components; ++component)
        AverageMixed(samples, component, weight);
      return;
    }
    for (uint32_t dword = 0; dword < dwords_; ++dword) {
      const bool pair = halves_ && 2 * dword + 1 < task_.format.components;
      AddUp(samples, dword, pair ? "v_pk_add_f16" : halves_ ? "v_add_f16" : "v_add_f32");
      code_.Emit(fmt::format("{} %, {}, %",
                             pair      ? "v_pk_mul_f16"
                             : halves_ ? "v_mul_f16"
                                       : "v_mul_f32",
                             weight),
                 {samples[0][dword], samples[0][dword]});
    }
  }

  Values Load(std::span<const Texel> texels) {
    const uint32_t samples = task_.Averages() ? task_.source.samples : 1;
    Values loaded;
    std::vector<Values> addresses;
    for (const Texel& texel : texels) {
      for (uint32_t sample = 0; sample < samples; ++sample) {
        addresses.push_back(AddressOf(Image::Source, {texel.pixel, texel.sample + sample}));
        loaded.push_back(code_.New(dwords_));
      }
    }
    Access(Image::Source, loaded, addresses);
    code_.Emit("s_waitcnt vmcnt(0)");
    Values results;
    for (size_t first = 0; first < loaded.size(); first += samples) {
      if (samples > 1) Average(std::span(loaded).subspan(first, samples));
      results.push_back(loaded[first]);
    }
    return results;
  }

  void Export(Value data) {
    std::string text = "exp mrt0";
    Values operands;
    for (uint32_t channel = 0; channel < 4; ++channel) {
      const uint32_t dword = halves_ ? channel / 2 : channel;
      if (dword < dwords_) operands.push_back(data[dword]);
      text += fmt::format("{} {}", channel == 0 ? "" : ",", dword < dwords_ ? "%" : "off");
    }
    code_.Emit(text + (halves_ ? " done compr vm" : " done vm"), operands);
  }

  void Move(std::span<const Texel> texels) {
    const Values data = task_.Reads() ? Load(texels) : Values(texels.size(), colour_);
    if (!IsCompute()) return Export(data[0]);
    std::vector<Values> addresses;
    for (const Texel& texel : texels) addresses.push_back(AddressOf(Image::Target, texel));
    Access(Image::Target, data, addresses);
  }

  const Task& task_;
  const Shape& shape_;
  const Dispatch dispatch_;
  const size_t axes_;
  const bool halves_;
  const uint32_t dwords_;  // Of a texel in registers.
  CodeBuilder code_{kFirstFreeSgpr};
  Shader shader_;
  std::array<Value, 3> first_;  // The lane's first pixel in the target.
  Value colour_;
  std::map<std::pair<Value, uint32_t>, Value> kept_;
  bool awaits_descriptors_ = false;
};

}  // namespace

Shader Generate(const Task& task, const Shape& shape) { return Generator(task, shape).Build(); }

}  // namespace halfwave::blit
