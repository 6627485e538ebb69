#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/rdna2/images/binding.h"
#include "sim/rdna2/lowering.h"

namespace halfwave::rdna2 {

// One wave that runs code without branches, with its registers and memory in plain reach.
class Bench {
 public:
  explicit Bench(WaveSize wave = WaveSize::Wave32) : wave_(wave), exec(LowBits<uint64_t>(Lanes(wave))) {}

  void SetScalars(uint32_t first, std::span<const uint32_t> words) {
    std::ranges::copy(words, &scalars[first]);
  }
  void SetVector(uint32_t index, const std::function<uint32_t(uint32_t lane)>& value);
  float Float(uint32_t index, uint32_t lane) const { return std::bit_cast<float>(vectors[index][lane]); }
  // The lane's registers from `first` on.
  std::vector<uint32_t> Registers(uint32_t first, uint32_t count, uint32_t lane = 0) const;

  // The descriptor goes to s[0:7].
  Region& BindImage(const ImageSpec& spec, const Array& texels);
  // The descriptor goes to s[8:11].
  void BindSampler(const SamplerSpec& spec) { SetScalars(8, SamplerDescriptorWords(spec)); }

  void Run(const std::string& code);

 private:
  WaveSize wave_;

 public:
  uint64_t exec;
  Memory memory{Address{uint64_t{1} << 34}, uint64_t{1} << 34};
  std::array<uint32_t, 106> scalars{};
  std::vector<std::array<uint32_t, 64>> vectors{256};
  // Of the last run.
  WaveTrace trace;
  std::shared_ptr<const ShapePool> shapes;
};

template <class T>
Array ArrayOf(const std::vector<T>& values) {
  Array array(DataType::U8, values.size() * sizeof(T));
  std::ranges::copy(values, array.As<T>().begin());
  return array;
}

inline uint32_t BitsOf(double value) { return std::bit_cast<uint32_t>(static_cast<float>(value)); }

// As instructions spell it.
std::string DimText(Dimension dimension);

}  // namespace halfwave::rdna2
