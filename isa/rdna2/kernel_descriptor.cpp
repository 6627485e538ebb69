#include "isa/rdna2/kernel_descriptor.h"

#include <algorithm>
#include <cstring>

#include "isa/bits.h"
#include "isa/rdna2/wave_size.h"

namespace halfwave::rdna2 {
namespace {

// The byte offsets of COMPUTE_PGM_RSRC1, COMPUTE_PGM_RSRC2 and the code properties, in both layouts.
constexpr unsigned kRsrc1 = 48;
constexpr unsigned kRsrc2 = 52;
constexpr unsigned kProperties = 56;
constexpr int64_t kLargestSize = 1 << 24;

struct Setting {
  std::string_view directive;
  unsigned word;
  unsigned bit;
  unsigned width;
  std::string_view in_header;
  std::string_view in_clrx;
};

constexpr auto kSettings = std::to_array<Setting>({
    {"float_round_mode_32", kRsrc1, 12, 2},
    {"float_round_mode_16_64", kRsrc1, 14, 2},
    {"float_denorm_mode_32", kRsrc1, 16, 2},
    {"float_denorm_mode_16_64", kRsrc1, 18, 2},
    {"dx10_clamp", kRsrc1, 21, 1, "enable_dx10_clamp"},
    {"ieee_mode", kRsrc1, 23, 1, "enable_ieee_mode"},
    {"fp16_overflow", kRsrc1, 26, 1},
    {"workgroup_processor_mode", kRsrc1, 29, 1, "enable_wgp_mode"},
    {"system_sgpr_private_segment_wavefront_offset", kRsrc2, 0, 1,
     "enable_sgpr_private_segment_wave_byte_offset"},
    {"user_sgpr_count", kRsrc2, 1, 5, "user_sgpr_count"},
    {"system_sgpr_workgroup_id_x", kRsrc2, 7, 1, "enable_sgpr_workgroup_id_x"},
    {"system_sgpr_workgroup_id_y", kRsrc2, 8, 1, "enable_sgpr_workgroup_id_y"},
    {"system_sgpr_workgroup_id_z", kRsrc2, 9, 1, "enable_sgpr_workgroup_id_z"},
    {"system_sgpr_workgroup_info", kRsrc2, 10, 1, "enable_sgpr_workgroup_info"},
    {"system_vgpr_workitem_id", kRsrc2, 11, 2, "enable_vgpr_workitem_id"},
    {"user_sgpr_private_segment_buffer", kProperties, 0, 1, "enable_sgpr_private_segment_buffer",
     "use_private_segment_buffer"},
    {"user_sgpr_dispatch_ptr", kProperties, 1, 1, "enable_sgpr_dispatch_ptr", "use_dispatch_ptr"},
    {"user_sgpr_queue_ptr", kProperties, 2, 1, "enable_sgpr_queue_ptr", "use_queue_ptr"},
    {"user_sgpr_kernarg_segment_ptr", kProperties, 3, 1, "enable_sgpr_kernarg_segment_ptr",
     "use_kernarg_segment_ptr"},
    {"user_sgpr_dispatch_id", kProperties, 4, 1, "enable_sgpr_dispatch_id", "use_dispatch_id"},
    {"user_sgpr_flat_scratch_init", kProperties, 5, 1, "enable_sgpr_flat_scratch_init",
     "use_flat_scratch_init"},
    {"user_sgpr_private_segment_size", kProperties, 6, 1, "enable_sgpr_private_segment_size",
     "use_private_segment_size"},
    {"wavefront_size32", kProperties, 10, 1, "enable_wavefront_size32", "use_wave32"},
    {"uses_dynamic_stack", kProperties, 11, 1},
});

struct Size {
  std::string_view directive;
  unsigned descriptor_offset;
  unsigned header_offset;
  std::string_view in_header;
  std::string_view in_clrx;
};

constexpr auto kSizes = std::to_array<Size>({
    {"group_segment_fixed_size", 0, 64, "workgroup_group_segment_byte_size", "workgroup_group_segment_size"},
    {"private_segment_fixed_size", 4, 60, "workitem_private_segment_byte_size",
     "workitem_private_segment_size"},
    {"kernarg_size", 8, 72, "kernarg_segment_byte_size", "kernarg_segment_size"},
});

constexpr auto kClrxKinds = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"value", "by_value"},
    {"globalbuf", "global_buffer"},
    {"dynshptr", "dynamic_shared_pointer"},
    {"gox", "hidden_global_offset_x"},
    {"goy", "hidden_global_offset_y"},
    {"goz", "hidden_global_offset_z"},
    {"none", "hidden_none"},
    {"printfbuf", "hidden_printf_buffer"},
    {"defqueue", "hidden_default_queue"},
    {"complact", "hidden_completion_action"},
    {"multigridsyncarg", "hidden_multigrid_sync_arg"},
});

void Set(HsaKernel& kernel, std::string_view directive, int64_t value) {
  kernel.directives.insert_or_assign(std::string(directive), value);
}

void Unpack(unsigned word, uint32_t value, HsaKernel& kernel, uint32_t known_bits = ~0U) {
  for (const Setting& setting : kSettings) {
    if (setting.word == word && BitField(known_bits, setting.bit, 1) != 0)
      Set(kernel, setting.directive, BitField(value, setting.bit, setting.width));
  }
}

uint32_t Dword(Scanner& text) { return static_cast<uint32_t>(text.Integer(0, 0xffffffff, "the value")); }

void SetWaveSize(uint64_t lanes, HsaKernel& kernel) {
  Set(kernel, "wavefront_size32",
      StatedWaveSize(lanes, Evidence::Descriptor).wave == WaveSize::Wave32 ? 1 : 0);
}

// .arg name, "type", size, alignment, kind, ...
void ReadClrxArgument(Scanner& text, HsaKernel& kernel) {
  std::vector<KernelArgument>& arguments = kernel.arguments ? *kernel.arguments : kernel.arguments.emplace();
  KernelArgument argument{.name = std::string(text.Word())};
  text.Expect(',');
  argument.type_name = text.Quoted();
  text.Expect(',');
  argument.size = static_cast<uint32_t>(text.Integer(1, 65535, "the size"));
  text.Expect(',');
  const auto alignment = static_cast<uint32_t>(text.Integer(1, 256, "the alignment"));
  argument.offset =
      arguments.empty() ? 0 : AlignUp(arguments.back().offset + arguments.back().size, alignment);
  if (argument.offset > 65535) text.Fail("the arguments may take 64 KiB at most");
  text.Expect(',');
  argument.kind = Lower(text.Word());
  for (const auto& [clrx, llvm] : kClrxKinds) {
    if (argument.kind == clrx) argument.kind = llvm;
  }
  arguments.push_back(std::move(argument));
}

}  // namespace

void DecodeDescriptor(std::span<const uint8_t> bytes, HsaKernel& kernel) {
  const auto dword = [&](unsigned offset) {
    uint32_t value = 0;
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
  };
  for (const unsigned word : {kRsrc1, kRsrc2, kProperties}) Unpack(word, dword(word), kernel);
  for (const Size& size : kSizes) {
    const uint32_t value =
        dword(bytes.size() == kDescriptorBytes ? size.descriptor_offset : size.header_offset);
    if (value > kLargestSize)
      RefuseLine("the kernel descriptor gives {} as {}, which is too large", size.directive, value);
    Set(kernel, size.directive, value);
  }
}

void ReadKernelCodeSetting(Scanner& text, HsaKernel& kernel) {
  const std::string name = Lower(text.Word());
  text.Expect('=');
  if (name == "float_mode") Unpack(kRsrc1, Dword(text) << 12, kernel, 0xff << 12);
  if (name == "wavefront_size") SetWaveSize(1U << text.Integer(5, 6, name), kernel);
  for (const Setting& setting : kSettings) {
    if (name == setting.in_header)
      Set(kernel, setting.directive, text.Integer(0, LowBits(setting.width), name));
  }
  for (const Size& size : kSizes) {
    if (name == size.in_header) Set(kernel, size.directive, text.Integer(0, kLargestSize, name));
  }
}

void ReadClrxSetting(std::string_view name, Scanner& text, HsaKernel& kernel) {
  if (name == "pgmrsrc1") Unpack(kRsrc1, Dword(text), kernel);
  if (name == "pgmrsrc2") Unpack(kRsrc2, Dword(text), kernel);
  if (name == "wavefront_size") SetWaveSize(Dword(text), kernel);
  if (name == "max_flat_work_group_size") kernel.max_workgroup_size = Dword(text);
  if (name == "arg") ReadClrxArgument(text, kernel);
  if (name == "reqd_work_group_size") {
    std::array<uint32_t, 3> size = {Dword(text), 1, 1};
    for (size_t axis = 1; axis < size.size() && text.Take(','); ++axis) size[axis] = Dword(text);
    if (size[0] != 0) kernel.required_workgroup = size;
  }
  for (const Setting& setting : kSettings) {
    if (name == setting.in_clrx) Set(kernel, setting.directive, 1);
  }
  for (const Size& size : kSizes) {
    if (name == size.in_clrx) Set(kernel, size.directive, text.Integer(0, kLargestSize, name));
  }
}

}  // namespace halfwave::rdna2
