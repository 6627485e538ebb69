#include "sim/launch/memory.h"

#include <algorithm>

#include "isa/bits.h"
#include "isa/error.h"
#include "isa/text.h"
#include "sim/launch/npy.h"
#include "sim/launch/random_fill.h"

namespace halfwave {
namespace {

Array MakeContents(const BufferSpec& spec, unsigned threads) {
  if (spec.contents) return spec.contents->Clone(threads);
  if (spec.file) return ReadNpy(*spec.file);
  Array array(spec.type, spec.count);
  if (spec.random) {
    FillRandomly(array, spec.type, {RandomField(spec.random->seed), spec.random->min, spec.random->max},
                 threads);
  } else if (spec.fill_bits != 0) {
    array.Fill(spec.fill_bits, threads);
  }
  return array;
}

}  // namespace

Region& Memory::Add(std::string name, Region::Role role, Array contents) {
  constexpr uint64_t kAlignment = 1 << 16;
  Region& region = AddAt(next_, std::move(name), role, std::move(contents));
  next_ = next_ + AlignUp(region.size + gap_, kAlignment);
  return region;
}

Region& Memory::AddAt(Address base, std::string name, Region::Role role, Array contents) {
  Region& region = regions_.emplace_back(Region{std::move(name), role, base, std::move(contents)});
  region.host = region.contents.bytes().data();
  region.size = region.contents.bytes().size();
  by_address_.insert(std::ranges::upper_bound(by_address_, base, {}, &Region::base), &region);
  return region;
}

void Memory::AddBuffers(const Launch& launch) {
  for (const BufferSpec& spec : launch.buffers)
    Add(spec.name, spec.synthesised ? Region::Role::Synthesised : Region::Role::Buffer,
        MakeContents(spec, launch.threads));
}

Region& Memory::Named(std::string_view name) {
  const auto found = std::ranges::find(regions_, name, &Region::name);
  if (found == regions_.end()) Refuse("there is no buffer '{}'", name);
  return *found;
}

Region* Memory::Find(Address address) const {
  const auto after = std::ranges::upper_bound(by_address_, address, {}, &Region::base);
  return after != by_address_.begin() && after[-1]->Contains(address, 1) ? after[-1] : nullptr;
}

std::string Memory::Whereabouts(Address address) const {
  for (const Region* region : by_address_) {
    const uint64_t offset = address - region->base;
    if (offset < region->size + gap_ / 2) {
      return fmt::format("at byte {} of '{}', which has {}", offset, region->name,
                         Counted(region->size, "byte"));
    }
    if (0 - offset <= gap_ / 2)
      return fmt::format("{} before '{}'", Counted(0 - offset, "byte"), region->name);
  }
  return "near no buffer";
}

std::shared_ptr<Memory> Memory::View() const {
  auto view = std::make_shared<Memory>(next_, gap_);
  for (const Region* region : by_address_) {
    if (region->role == Region::Role::Scratch) {
      view->next_ = std::min(view->next_, region->base);
      continue;
    }
    Region& alias = view->AddAt(region->base, region->name, region->role, {});
    alias.host = region->host;
    alias.size = region->size;
  }
  return view;
}

std::vector<Region*> Memory::SharedWritable() {
  std::vector<Region*> writable;
  std::ranges::copy_if(by_address_, std::back_inserter(writable), [](const Region* region) {
    return region->role != Region::Role::ReadOnly && region->role != Region::Role::Scratch &&
           region->size != 0;
  });
  return writable;
}

Outputs Memory::TakeOutputs() {
  Outputs outputs;
  for (Region& region : regions_) {
    if (region.role == Region::Role::Buffer || (region.role == Region::Role::Synthesised && region.written)) {
      if (region.linear_order) region.contents = region.linear_order(region.contents);
      outputs[region.name] = {std::move(region.contents), region.written};
    }
  }
  by_address_.clear();
  return outputs;
}

}  // namespace halfwave
