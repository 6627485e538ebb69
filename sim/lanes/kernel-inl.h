// Turns the semantic of an instruction into a lane kernel. Operand fetch, denormal flushing, rounding,
// NaNs and masking are written here, once.
//
//   Vectors<F32, F32, F32>([](VF a, VF b) { return hn::Mul(a, b); })     result type first
//   Each<I32, F32>([](float x) { return lane::ToInteger<int32_t>(x); })  one lane at a time, which
//                                                                        the compiler vectorises

#if defined(HALFWAVE_LANES_KERNEL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef HALFWAVE_LANES_KERNEL_INL_H
#undef HALFWAVE_LANES_KERNEL_INL_H
#else
#define HALFWAVE_LANES_KERNEL_INL_H
#endif

#include "sim/lanes/values-inl.h"

HWY_BEFORE_NAMESPACE();
namespace halfwave::HWY_NAMESPACE {
namespace detail {

// A vector as an array of its lanes.
template <class Type>
struct Spread {
  using Scalar = typename Type::Scalar;
  HWY_ALIGN std::array<uint32_t, kWidth> low;
  HWY_ALIGN std::array<uint32_t, kWidth> high;

  HWY_INLINE void Fill(V64 value) {
    hn::Store(value.low, du, low.data());
    hn::Store(value.high, du, high.data());
  }
  HWY_INLINE void Fill(MU mask) { Fill(hn::VecFromMask(du, mask)); }
  HWY_INLINE void Fill(auto value) { hn::Store(AsBits(value), du, low.data()); }

  HWY_INLINE Scalar Get(size_t i) const {
    if constexpr (sizeof(Scalar) == 8) return std::bit_cast<Scalar>(uint64_t{high[i]} << 32 | low[i]);
    if constexpr (sizeof(Scalar) == 4) return std::bit_cast<Scalar>(low[i]);
    if constexpr (sizeof(Scalar) < 4) return static_cast<Scalar>(low[i]);
  }
  HWY_INLINE void Set(size_t i, auto result) {
    const auto value = static_cast<Scalar>(result);
    if constexpr (sizeof(Scalar) == 8) {
      low[i] = static_cast<uint32_t>(std::bit_cast<uint64_t>(value));
      high[i] = static_cast<uint32_t>(std::bit_cast<uint64_t>(value) >> 32);
    }
    if constexpr (sizeof(Scalar) == 4) low[i] = std::bit_cast<uint32_t>(value);
    if constexpr (sizeof(Scalar) < 4) low[i] = static_cast<uint32_t>(value);
  }
  HWY_INLINE auto Vector() const {
    const VU bits = hn::Load(du, low.data());
    if constexpr (sizeof(Scalar) == 8) {
      return V64{bits, hn::Load(du, high.data())};
    } else if constexpr (std::is_same_v<Scalar, bool>) {
      return BitsOf(hn::Ne(bits, hn::Zero(du)));
    } else if constexpr (std::is_same_v<Scalar, float>) {
      return AsFloats(bits);
    } else {
      return bits;
    }
  }
};

template <class Value>
struct Spread<WithMask<Value>> {
  Spread<Value> values;
  Spread<LaneMask> flags;

  HWY_INLINE void Set(size_t i, auto both) {
    values.Set(i, both.first);
    flags.Set(i, both.second);
  }
  HWY_INLINE auto Vector() const { return std::pair(values.Vector(), flags.Vector()); }
};

template <class Type>
  requires std::is_same_v<Type, Parameter> || std::is_same_v<Type, Mode>
struct Spread<Type> {
  typename Type::Scalar value;

  HWY_INLINE void Fill(typename Type::Scalar uniform) { value = uniform; }
  HWY_INLINE auto Get(size_t /*i*/) const { return value; }
};

template <class Type>
HWY_INLINE Spread<Type> SpreadOut(auto value) {
  Spread<Type> lanes;
  lanes.Fill(value);
  return lanes;
}

template <class Function, class Out, class... In>
struct LaneByLane {
  static HWY_INLINE auto Apply(const Spread<In>&... in) {
    Spread<Out> out;
    for (size_t i = 0; i < kWidth; ++i) out.Set(i, Function{}(in.Get(i)...));
    return out.Vector();
  }
  HWY_INLINE auto operator()(auto... in) const { return Apply(SpreadOut<In>(in)...); }
};

// The float operands of an operation that gave an infinity or a NaN.
struct Operands {
  std::array<V64, 3> values;
  std::array<bool, 3> is_double{};
  size_t count = 0;

  template <class Type>
  HWY_INLINE void Add(auto value) {
    if constexpr (std::is_same_v<Type, F64>) {
      is_double[count] = true;
      values[count++] = value;
    } else if constexpr (Type::kIsFloat) {
      values[count++] = {AsBits(value), hn::Zero(du)};
    }
  }
  // In FP32: a NaN with its payload, an infinity, or some finite number.
  VF AsSingle(size_t i) const {
    if (!is_double[i]) return AsFloats(values[i].low);
    const auto narrow = [](double x) { return std::isfinite(x) ? 0.0F : static_cast<float>(x); };
    return LaneByLane<decltype(narrow), F32, F64>{}(values[i]);
  }
  double AsDouble(size_t i, size_t lane) const {
    return is_double[i] ? SpreadOut<F64>(values[i]).Get(lane) : SpreadOut<F32>(values[i].low).Get(lane);
  }
};

struct Place {
  LaneState& state;
  uint32_t instruction;
  uint32_t row;
  uint32_t lane;

  void Note(uint32_t nans, uint32_t infinities) const {
    const uint32_t made = (nans | infinities) & state.exec[row] >> lane;
    if (made == 0 ||
        (state.non_finite && !(state.earlier_may_follow && instruction < state.non_finite->instruction)))
      return;
    const auto first = static_cast<uint32_t>(std::countr_zero(made));
    state.non_finite = NonFinite{(nans >> first & 1) != 0, instruction, row, lane + first};
  }
};

// A NaN result is the first NaN operand, quieted, or else the default NaN. Hosts differ in this.
template <class Out>
HWY_NOINLINE void Mend(VF& result, const Operands& operands, FloatMode mode, const Place& place) {
  using Format = lane::Binary32;
  VU nan = Splat(Format::kSign | Format::kInfinite | Format::kQuiet);
  uint32_t had_nan = 0;
  uint32_t all_finite = ~0U;
  for (size_t i = operands.count; i-- > 0;) {
    const VF operand = operands.AsSingle(i);
    if (!mode.Has(FloatMode::kDefaultNan)) {
      nan = hn::IfThenElse(hn::RebindMask(du, hn::IsNaN(operand)),
                           hn::Or(AsBits(operand), Splat(Format::kQuiet)), nan);
    }
    had_nan |= BitsOf(hn::IsNaN(operand));
    all_finite &= BitsOf(hn::IsFinite(operand));
  }
  result = hn::IfThenElse(hn::IsNaN(result), AsFloats(nan), result);
  place.Note(BitsOf(hn::IsNaN(result)) & ~had_nan,
             BitsOf(hn::IsInf(Out::Rounded(mode, result))) & all_finite);
}

template <class Out>
HWY_NOINLINE void Mend(V64& result, const Operands& operands, FloatMode /*mode*/, const Place& place) {
  using Format = lane::Binary64;
  Spread<F64> lanes = SpreadOut<F64>(result);
  for (uint32_t lane = 0; lane < kWidth; ++lane) {
    uint64_t nan = Format::kSign | Format::kInfinite;
    bool had_nan = false;
    bool all_finite = true;
    for (size_t i = operands.count; i-- > 0;) {
      const double operand = operands.AsDouble(i, lane);
      if (std::isnan(operand)) nan = std::bit_cast<uint64_t>(operand);
      had_nan |= std::isnan(operand);
      all_finite &= std::isfinite(operand);
    }
    if (std::isnan(lanes.Get(lane))) lanes.Set(lane, std::bit_cast<double>(nan | Format::kQuiet));
    place.Note(std::isnan(lanes.Get(lane)) && !had_nan ? 1U << lane : 0,
               std::isinf(lanes.Get(lane)) && all_finite ? 1U << lane : 0);
  }
  result = lanes.Vector();
}

template <class Out>
HWY_INLINE bool AllOrdinary(auto result) {
  if constexpr (std::is_same_v<Out, F64>) {
    const VU exponent = Splat(F64::kHighExponent);
    return hn::AllFalse(du, hn::Eq(hn::And(result.high, exponent), exponent));
  } else if constexpr (std::is_same_v<Out, F32>) {
    return hn::AllTrue(df, hn::IsFinite(result));
  } else {
    return hn::AllTrue(df, hn::Le(hn::Abs(result), hn::Set(df, Out::kLargest)));
  }
}

// For several results at the price of one. It may say no for large ones that are ordinary.
template <class Out, size_t kCount>
HWY_INLINE bool SurelyOrdinary(const std::array<VF, kCount>& results) {
  if constexpr (std::is_same_v<Out, F32>) {
    const auto sum = [&]<size_t... kIndex>(std::index_sequence<kIndex...>)
                         HWY_ATTR { return (... + (results[2 * kIndex] + results[2 * kIndex + 1])); };
    return AllOrdinary<Out>(sum(std::make_index_sequence<kCount / 2>()));
  } else {
    VU largest = hn::Zero(du);
#pragma GCC unroll 8
    for (const VF result : results) largest = hn::Max(largest, AsBits(hn::Abs(result)));
    return AllOrdinary<Out>(AsFloats(largest));
  }
}

// Sets the host's rounding mode for a scope. The arithmetic cannot leave it, since it runs from loads to
// stores.
class HostRounding {
 public:
  explicit HostRounding(Rounding rounding) : directed_(rounding != Rounding::NearestEven) {
    if (directed_)
      std::fesetround(rounding == Rounding::Up     ? FE_UPWARD
                      : rounding == Rounding::Down ? FE_DOWNWARD
                                                   : FE_TOWARDZERO);
  }
  ~HostRounding() {
    if (directed_) std::fesetround(FE_TONEAREST);
  }
  HostRounding(const HostRounding&) = delete;
  HostRounding& operator=(const HostRounding&) = delete;

 private:
  bool directed_;
};

// An infinity matters only while it may be the first.
HWY_INLINE bool NeedsMending(VF result, const LaneState& state) {
  return !state.non_finite || state.earlier_may_follow || !hn::AllFalse(df, hn::IsNaN(result));
}
HWY_INLINE bool NeedsMending(V64 /*result*/, const LaneState& /*state*/) { return true; }

// The words of a lane mask that a kernel makes.
template <class Out>
class MaskResults {
 public:
  HWY_INLINE MaskResults(uint32_t* words, uint32_t /*rows*/) : words_(words) {}
  HWY_INLINE void Set(uint32_t row, uint32_t mask) { words_[row] = mask; }
  HWY_INLINE void Finish() {}

 private:
  uint32_t* words_;
};

#if HWY_TARGET != HWY_SCALAR
// Scalar instructions load a comparison's words as a vector, which would stall behind single stores.
template <>
class MaskResults<LaneMask> {
 public:
  HWY_INLINE MaskResults(uint32_t* words, uint32_t rows)
      : words_(words), masks_(rows == LowBits(kRows) ? hn::Zero(kTag) : hn::LoadU(kTag, words)) {}
  HWY_INLINE void Set(uint32_t row, uint32_t mask) {
    masks_ = hn::IfThenElse(hn::Eq(hn::Iota(kTag, 0), hn::Set(kTag, row)), hn::Set(kTag, mask), masks_);
  }
  HWY_INLINE void Finish() { hn::StoreU(masks_, kTag, words_); }

 private:
  static constexpr hn::CappedTag<uint32_t, kRows> kTag{};
  uint32_t* words_;
  decltype(hn::Zero(kTag)) masks_;
};
#endif

template <class Function, class Out, class... In>
struct Kernel {
  static constexpr uint32_t kModeBits = (Out::kModeBits | ... | In::kModeBits);
  static constexpr bool kMakesMask = std::is_same_v<Out, LaneMask> || requires { typename Out::First; };
  static constexpr bool kOnlyHalves =
      std::is_same_v<Out, F16> && (... && (std::is_same_v<In, F16> || std::is_same_v<In, Mode>));

  static HWY_INLINE FloatMode ModeOf(const LaneJob& job, const LaneState& state) {
    return {(state.mode.bits & ~(job.mode_clear | FloatMode::kDefaultNan)) | job.mode_set};
  }

  static HWY_INLINE void Compute(auto& at, auto... in) {
    auto result = Function{}(in...);
    if constexpr (Out::kIsFloat) {
      if (HWY_UNLIKELY(!AllOrdinary<Out>(result)) && NeedsMending(result, at.state)) {
        Operands operands;
        (operands.Add<In>(in), ...);
        auto mended = result;
        Mend<Out>(mended, operands, at.mode, {at.state, at.job.instruction, at.row, at.lane});
        result = mended;
      }
    }
    Out::Store(at, result);
  }

  // Calls `use` with the inputs where the cursor is.
  static HWY_INLINE auto WithInputs(auto& at, auto use) {
    return [&]<size_t... kInput>(std::index_sequence<kInput...>)
               HWY_ATTR { return use(In::Load(at, kInput)...); }(std::index_sequence_for<In...>{});
  }

  template <Modes kModes, bool kAllLanes>
  static HWY_INLINE auto CursorOf(const LaneJob& job, LaneState& state) {
    uint32_t* file = state.file;
    using At = Cursor<kModes, kAllLanes, kAllLanes && kOnlyHalves>;
    return At{job,
              state,
              file,
              ModeOf(job, state),
              {file[job.in[0].step], file[job.in[1].step], file[job.in[2].step]}};
  }

  static HWY_INLINE void RunRow(auto& at, uint32_t row, MaskResults<Out>& masks) {
    const auto compute = [&](auto... in) HWY_ATTR { Compute(at, in...); };
    at.row = row;
    at.mask_result = 0;
    // NOLINTNEXTLINE(bugprone-branch-clone): the pragmas differ.
    if constexpr (std::remove_reference_t<decltype(at)>::kPlain) {
#pragma GCC unroll 4
      for (at.lane = 0; at.lane < kRowLanes; at.lane += kWidth) WithInputs(at, compute);
    } else {
#pragma GCC unroll 1
      for (at.lane = 0; at.lane < kRowLanes; at.lane += kWidth) WithInputs(at, compute);
    }
    if constexpr (kMakesMask) masks.Set(row, at.mask_result & at.exec);
  }

  template <Modes kModes>
  static HWY_NOINLINE HWY_FLATTEN void RunRows(const LaneJob& job, LaneState& state, uint32_t rows) {
    auto at = CursorOf<kModes, false>(job, state);
    const HostRounding rounding(at.kPlain || !Out::kIsFloat ? Rounding::NearestEven
                                : std::is_same_v<Out, F32>  ? at.mode.Round32()
                                                            : at.mode.RoundOther());
    MaskResults<Out> masks(at.file + job.mask_out, rows);
    for (const unsigned row : SetBits(rows)) {
      at.exec = state.exec[row];
      RunRow(at, row, masks);
    }
    masks.Finish();
  }

  // Float results are held back until several have been checked together.
  template <Modes kModes>
  static HWY_NOINLINE HWY_FLATTEN void RunDense(const LaneJob& job, LaneState& state) {
    auto at = CursorOf<kModes, true>(job, state);
    if constexpr (Out::kIsFloat) {
      constexpr uint32_t kHeld = 8;
#pragma GCC unroll 1
      for (uint32_t first = 0; first < kRows; first += kHeld * kWidth / kRowLanes) {
        const auto move_to = [&](uint32_t vector) {
          at.row = first + vector * kWidth / kRowLanes;
          at.lane = vector * kWidth % kRowLanes;
        };
        std::array<VF, kHeld> results;
#pragma GCC unroll 8
        for (uint32_t i = 0; i < kHeld; ++i) {
          move_to(i);
          results[i] = WithInputs(at, Function{});
        }
        if (HWY_UNLIKELY(!SurelyOrdinary<Out>(results)))
          return RunRows<kModes>(job, state, LowBits(kRows) >> first << first);
#pragma GCC unroll 8
        for (uint32_t i = 0; i < kHeld; ++i) {
          move_to(i);
          Out::Store(at, results[i]);
        }
      }
    } else {
      MaskResults<Out> masks(at.file + job.mask_out, LowBits(kRows));
#pragma GCC unroll 2
      for (uint32_t row = 0; row < kRows; ++row) RunRow(at, row, masks);
      masks.Finish();
    }
  }

  // For FMAs that each overwrite the result of the one before, which can then stay in the host's registers.
  // An infinity or NaN among them lasts to the end.
  template <Modes kModes>
  static HWY_NOINLINE HWY_FLATTEN void RunDenseChain(std::span<const LaneJob> links, LaneState& state) {
    constexpr uint32_t kHeld = kWidth;
    for (uint32_t first = 0; first < kRows; first += kHeld * kWidth / kRowLanes) {
      std::array<VF, kHeld> results;
      const auto each = [&](const LaneJob& job, auto step) HWY_ATTR {
        auto at = CursorOf<kModes, true>(job, state);
#pragma GCC unroll 16
        for (uint32_t i = 0; i < kHeld; ++i) {
          at.row = first + i * kWidth / kRowLanes;
          at.lane = i * kWidth % kRowLanes;
          step(at, results[i]);
        }
      };
      each(links[0], [](auto& at, VF& result) HWY_ATTR { result = WithInputs(at, Function{}); });
      const auto carried = [](auto& at, VF result) HWY_ATTR {
        return AsFloats(F32::Flushed(at, AsBits(result), FloatMode::kKeepInputs32));
      };
      for (const LaneJob& link : links.subspan(1)) {
        if (link.in[2].at == link.out) {
          each(link, [&](auto& at, VF& result) HWY_ATTR {
            result = Function{}(F32::Load(at, 0), F32::Load(at, 1), carried(at, result));
          });
        } else if (link.in[0].at == link.out) {
          each(link, [&](auto& at, VF& result) HWY_ATTR {
            result = Function{}(carried(at, result), F32::Load(at, 1), F32::Load(at, 2));
          });
        } else {
          each(link, [&](auto& at, VF& result) HWY_ATTR {
            result = Function{}(F32::Load(at, 0), carried(at, result), F32::Load(at, 2));
          });
        }
      }
      if (HWY_UNLIKELY(!SurelyOrdinary<Out>(results))) {
        for (const LaneJob& link : links) RunRows<kModes>(link, state, LowBits(kRows) >> first << first);
        return;
      }
      each(links[0], [](auto& at, VF result) HWY_ATTR { Out::Store(at, result); });
    }
  }

  static void Chain(const LaneJob& job, LaneState& state) {
    const std::span links(state.links + job.parameter, job.mask_out);
    if constexpr (kWidth > 1) {
      const uint32_t mode = ModeOf(links[0], state).bits & kModeBits;
      if (state.dense && mode == (BitsOfMode(Modes::KeepsDenormals) & kModeBits))
        return RunDenseChain<Modes::KeepsDenormals>(links, state);
      if (state.dense && mode == (BitsOfMode(Modes::FlushesSingles) & kModeBits))
        return RunDenseChain<Modes::FlushesSingles>(links, state);
    }
    for (const LaneJob& link : links) link.run(link, state);
  }

  template <Modes kModes>
  static HWY_INLINE void RunFor(const LaneJob& job, LaneState& state) {
    if constexpr (kModes != Modes::Any) {
      if (state.dense) return RunDense<kModes>(job, state);
    }
    RunRows<kModes>(job, state, kMakesMask ? state.running_rows : state.live_rows);
  }

  static void General(const LaneJob& job, LaneState& state) { RunFor<Modes::Any>(job, state); }

  static void Specialised(const LaneJob& job, LaneState& state) {
    const uint32_t mode = ModeOf(job, state).bits & kModeBits;
    if (mode == (BitsOfMode(Modes::KeepsDenormals) & kModeBits))
      return RunFor<Modes::KeepsDenormals>(job, state);
    if constexpr ((kModeBits & FloatMode::kKeepInputs32) != 0) {
      if (mode == (BitsOfMode(Modes::FlushesSingles) & kModeBits))
        return RunFor<Modes::FlushesSingles>(job, state);
    }
    if constexpr (kModeBits != 0) General(job, state);
  }
};

}  // namespace detail

// The Hot forms also compile loops for the usual modes and for a full EXEC. They are for common instructions.
template <class Out, class... In, class Function>
LaneKernel Vectors(Function /*semantic*/) {
  return &detail::Kernel<Function, Out, In...>::General;
}
template <class Out, class... In, class Function>
LaneKernel HotVectors(Function /*semantic*/) {
  // The portable target has only the general loop, to keep the build short.
  if constexpr (kWidth == 1) {
    return &detail::Kernel<Function, Out, In...>::General;
  } else {
    return &detail::Kernel<Function, Out, In...>::Specialised;
  }
}
template <class Function>
LaneKernel ChainOf(Function /*fma*/) {
  return &detail::Kernel<Function, F32, F32, F32, F32>::Chain;
}
template <class Out, class... In, class Function>
LaneKernel Each(Function /*semantic*/) {
  return Vectors<Out, In...>(detail::LaneByLane<Function, Out, In...>{});
}
template <class Out, class... In, class Function>
LaneKernel HotEach(Function /*semantic*/) {
  return HotVectors<Out, In...>(detail::LaneByLane<Function, Out, In...>{});
}

// For a semantic that gives the exact integer: the kernel that saturates it to the result's type.
template <class Out, class... In, class Function>
LaneKernel Saturating(Function /*semantic*/) {
  return Each<Out, In...>(
      [](typename In::Scalar... in) { return lane::Saturate<typename Out::Scalar>(Function{}(in...)); });
}

}  // namespace halfwave::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
