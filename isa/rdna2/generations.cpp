#include "isa/rdna2/generations.h"

#include <algorithm>

#include "isa/rdna2/listing.h"
#include "isa/rdna2/parser.h"

namespace halfwave::rdna2 {
namespace {

// Names are parted by blanks. One that ends in '*' is a prefix.
struct Generation {
  std::string_view name;
  std::string_view words;
  std::string_view mend;
};

constexpr auto kGenerations = std::to_array<Generation>({
    {"gfx12 (RDNA4)",
     "s_wait_loadcnt* s_wait_storecnt* s_wait_samplecnt s_wait_kmcnt s_wait_dscnt s_wait_expcnt s_wait_alu "
     "s_barrier_signal* s_barrier_wait s_add_co_* s_sub_co_* s_add_nc_u64 ds_param_load"},
    {"gfx11 (RDNA3) or later",
     "s_delay_alu v_dual_* v_wmma_* s_sendmsg_rtn* s_and_not1_* s_or_not1_* s_set_inst_prefetch_distance "
     "lds_param_load v_interp_p10_* ds_load_* ds_store_* s_load_b* s_buffer_load_b* global_load_b* "
     "global_load_u8 global_load_u16 global_store_b8 global_store_b16 global_store_b32 global_store_b64 "
     "global_store_b96 global_store_b128 buffer_load_b* buffer_store_b32 buffer_store_b64 buffer_store_b128 "
     "flat_load_b* scratch_load_b* v_cvt_pk_rtz_f16_f32*"},
    {"CDNA (gfx908 to gfx950)",
     "v_mfma_* v_smfmac_* v_accvgpr_* v_pk_fma_f32 v_pk_add_f32 v_pk_mul_f32 v_lshl_add_u64"},
    {"gfx9 (Vega) or older",
     "v_add_u32* v_sub_u32* v_subrev_u32* v_add_i32* v_sub_i32* v_addc_* v_subb_* v_subbrev_* v_add_u16* "
     "v_sub_u16* v_mad_mix* v_mad_f16 v_mac_f16* v_lshl_b32* v_lshr_b32* v_lshl_b64 s_set_gpr_idx_* "
     "buffer_wbinvl1* row_bcast wave_shl wave_shr wave_rol wave_ror"},
    {"RDNA1 (gfx101x) or older",
     "v_mad_f32 v_mac_f32* v_madak_f32 v_madmk_f32 v_mad_legacy_f32 v_mac_legacy_f32*",
     "; the nearest are v_fma_f32, v_fmac_f32, v_fmaak_f32 and v_fmamk_f32, which round once"},
    {"RDNA1 (gfx101x) or older",
     "s_store_dword* s_buffer_store_dword* s_atomic_* s_buffer_atomic_* s_dcache_wb v_mul_lo_i32"},
});

bool Lists(std::string_view words, std::string_view word) {
  for (Scanner text(words); !text.AtEnd();) {
    const std::string_view name = text.Word();
    if (text.Take('*') ? word.starts_with(name) : word == name) return true;
  }
  return false;
}

std::string_view FamilyOf(std::string_view chip) {
  constexpr auto kFamilies = std::to_array<std::pair<std::string_view, std::string_view>>({{"gfx12", "RDNA4"},
                                                                                           {"gfx11", "RDNA3"},
                                                                                           {"gfx908", "CDNA"},
                                                                                           {"gfx90a", "CDNA"},
                                                                                           {"gfx94", "CDNA"},
                                                                                           {"gfx95", "CDNA"},
                                                                                           {"gfx9", "Vega"},
                                                                                           {"gfx8", "GCN"},
                                                                                           {"gfx7", "GCN"},
                                                                                           {"gfx6", "GCN"}});
  const auto* found =
      std::ranges::find_if(kFamilies, [&](const auto& row) { return chip.starts_with(row.first); });
  return found == kFamilies.end() ? "another generation" : found->second;
}

}  // namespace

void CheckTarget(std::string_view target, Listing& listing) {
  const std::string lower = Lower(target);
  const size_t at = lower.find("gfx");
  // Without a number, the whole text is a chip's name, as in asic(VI), or a triple that names no chip.
  if (at == std::string::npos && lower.find("amdgcn") != std::string::npos) return;
  const std::string_view chip =
      Scanner(std::string_view(lower).substr(at == std::string::npos ? 0 : at)).Word();
  // CLRX calls all of gfx10 GFX1000, and gives the rest apart.
  if (chip.starts_with("gfx103") || chip == "gfx10_3" || chip == "gfx1000") return;
  if (chip != "gfx10" && chip != "gfx10_1" && !chip.starts_with("gfx101"))
    RefuseLine("this code is for {:.20} ({}), but halfwave models RDNA2 (gfx103x)", chip, FamilyOf(chip));
  listing.Assume("this RDNA1 (gfx101x) code is read and timed as RDNA2");
}

std::string ForeignWordMessage(std::string_view word) {
  for (const Generation& generation : kGenerations) {
    if (!Lists(generation.words, word)) continue;
    return fmt::format("'{:.60}' belongs to {}, but halfwave models RDNA2 (gfx103x){}", word, generation.name,
                       generation.mend);
  }
  return {};
}

std::string FindForeignWord(const Source& source) {
  // Code of another generation shows itself early.
  constexpr uint32_t kLinesSearched = 5000;
  for (uint32_t number = 1; number <= std::min(source.line_count(), kLinesSearched); ++number) {
    Scanner text(source.Line(LineNumber{number}));
    if (!LooksLikeInstruction(text)) continue;
    const std::string message = ForeignWordMessage(Lower(text.Word()));
    if (!message.empty()) return source.Describe(LineNumber{number}, message);
  }
  return {};
}

}  // namespace halfwave::rdna2
