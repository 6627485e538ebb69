// Levels of detail, counted from the view's first level, in steps of 1/256.

#if defined(HALFWAVE_IMAGES_DETAIL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HALFWAVE_IMAGES_DETAIL_INL_H
#undef HALFWAVE_IMAGES_DETAIL_INL_H
#else
#define HALFWAVE_IMAGES_DETAIL_INL_H
#endif

#include "sim/rdna2/images/address-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE::images {

// Good to 1e-5, where a level has eight bits of fraction. Unlike the host's it is the same everywhere.
HWY_INLINE VF RoughLog2(VF value) {
  const VI root_half = Integers(0x3f3504f3);
  const VI bits = AsSigned(AsBits(Clamped(value, 0x1p-126F, 0x1p126F))) - root_half;
  const VF factor = AsFloats(AsBits((bits & Integers(0x7fffff)) + root_half));
  const VF t = (factor - Floats(1)) / (factor + Floats(1));
  return ToFloats(hn::ShiftRight<23>(bits)) +
         t * (Floats(2.88539008F) + t * t * (Floats(0.96179669F) + t * t * Floats(0.57707802F)));
}

// As std::max and std::min, also for a NaN.
HWY_INLINE VF Greater(VF a, VF b) { return hn::IfThenElse(a < b, b, a); }
HWY_INLINE VF Lesser(VF a, VF b) { return hn::IfThenElse(b < a, b, a); }

class Detail {
 public:
  Detail(const SamplerJob& job, const SampleAddress& address)
      : stretches(job.sampler.anisotropy > 1 && job.lod_source != LodSource::Given),
        job_(job),
        address_(address) {
    const Sampler& sampler = job.sampler;
    const ImageView& image = job.image;
    const bool mipmapped = sampler.mip_filter != SamplerSpec::MipFilter::None;
    const auto last = static_cast<float>(mipmapped ? image.last_level - image.first_level : 0);
    const float first = std::max(image.min_lod - static_cast<float>(image.first_level), 0.0F);
    for (uint32_t vector = 0; vector < kVectors; ++vector) {
      const VF unbiased = job.lod_source == LodSource::Given ? Floats(0) : FromGradients(vector);
      VF lod = raw[vector] = Fixed(unbiased + address.lod[vector] + Floats(sampler.lod_bias));
      if (address.has_least_lod) lod = Greater(lod, Fixed(address.least_lod[vector]));
      lod = Clamped(lod, sampler.min_lod, sampler.max_lod);
      minified |= BitsOf(lod > Floats(0)) << vector * kWidth;
      lod = Clamped(lod, first, last);
      level[vector] = sampler.mip_filter == SamplerSpec::MipFilter::Nearest ? ToFloats(Nearest(lod)) : lod;
    }
  }

  static HWY_INLINE VI Nearest(VF lod) { return hn::Neg(Floored(Floats(0.5F) - lod)); }

  Row<VF> raw;    // With the biases, before any clamp.
  Row<VF> level;  // Within the view, and whole unless the mip filter is linear.
  // Anisotropic filtering spreads `probes` lookups along the longer gradient.
  Row<VI> probes;
  Point along;
  bool stretches;
  uint32_t minified = 0;

 private:
  static HWY_INLINE VF Fixed(VF lod) {
    return ToFloats(Floored(Clamped(lod, -128, 128) * Floats(256) + Floats(0.5F))) * Floats(1.0F / 256);
  }

  // Moves the lanes that are on another face than their quad's first onto the plane of that one's face.
  HWY_NOINLINE void Unfold(uint32_t vector, uint32_t crossing, uint32_t neighbour, uint32_t axis,
                           VF& other) const {
    for (const unsigned index : SetBits(crossing)) {
      const uint32_t lead = (vector * kWidth + index) / 4 * 4;
      const auto face = [&](uint32_t lane)
                            HWY_ATTR { return LaneOf<uint32_t>(address_.layer, lane) % kCubeFaces; };
      const auto centred = [&](size_t of)
                               HWY_ATTR { return 2 * LaneOf<float>(address_.at[of], lead + neighbour) - 1; };
      const Vector3 seen =
          SeenFrom(face(lead), DirectionOf(face(lead + neighbour), {centred(0), centred(1), 1}));
      SetLane(other, index, seen[axis] / (2 * std::max(seen[2], 0x1p-8F)) + 0.5F);
    }
  }

  // A quad shares the differences from its first lane to the next two, whether or not those lanes are on.
  template <int kSide>
  HWY_INLINE VF Gradient(uint32_t axis, uint32_t vector) const {
    if (job_.lod_source == LodSource::FromGradients) return address_.gradients[kSide][axis][vector];
    VF other = OfQuad<kSide + 1>(address_.at[axis], vector);
    if (job_.image.dimension == Dimension::Cube) {
      if (const uint32_t crossing =
              BitsOf(OfQuad<kSide + 1>(address_.layer, vector) != OfQuad<0>(address_.layer, vector)))
        Unfold(vector, crossing, kSide + 1, axis, other);
    }
    return other - OfQuad<0>(address_.at[axis], vector);
  }

  HWY_INLINE VF FromGradients(uint32_t vector) {
    const ImageView& image = job_.image;
    // Squared lengths, in texels of the view's first level.
    VF across = Floats(0);
    VF down = Floats(0);
    for (uint32_t axis = 0; axis < AxesOf(image.dimension); ++axis) {
      const VF size =
          Floats(static_cast<float>(address_.unnormalized ? 1 : image.Size(axis, image.first_level)));
      const VF x = Gradient<0>(axis, vector) * size;
      const VF y = Gradient<1>(axis, vector) * size;
      across = across + x * x;
      down = down + y * y;
    }
    VF longer = Greater(across, down);
    if (stretches) {
      // A footprint is never thinner than a texel.
      const VF shorter = Greater(Lesser(across, down), Floats(1));
      const VF ratio = Clamped(hn::Sqrt(longer / shorter), 1, static_cast<float>(job_.sampler.anisotropy));
      // Rounding must not make a square footprint take two probes.
      probes[vector] = hn::Neg(Floored(Floats(0x1p-8F) - ratio));
      longer = longer / (ratio * ratio);
      for (uint32_t axis = 0; axis < AxesOf(image.dimension); ++axis)
        along[axis][vector] =
            hn::IfThenElse(across > down, Gradient<0>(axis, vector), Gradient<1>(axis, vector));
    }
    return RoughLog2(longer) * Floats(0.5F);
  }

  const SamplerJob& job_;
  const SampleAddress& address_;
};

}  // namespace halfwave::HWY_NAMESPACE::images
HWY_AFTER_NAMESPACE();

#endif
