#include "sim/cypress/machine.h"

#include <algorithm>

#include "isa/cypress/liveness.h"
#include "sim/launch/access_log.h"

namespace halfwave::cypress {
namespace {

constexpr uint32_t kGdsBytes = 64 << 10;
constexpr size_t kMostFindings = 100;

std::optional<std::string> WhyNotRunnable(const Program& program, const Control& control) {
  const Words& words = control.words;
  switch (control.op) {
    case ControlOp::CallFetch: return "it calls a fetch shader, which the listing does not hold";
    case ControlOp::Emit:
    case ControlOp::EmitCut:
    case ControlOp::Cut: return "geometry shaders are not modelled";
    case ControlOp::Halt: return "only a debugger can restart the wavefront";
    case ControlOp::JumpTable:
      if (words[cf::kTableSelect] != 4 && words[cf::kTableSelect] != 5)
        return "only an index register can choose the entry: TABLE(IDX0) or TABLE(IDX1)";
      break;
    case ControlOp::LoopStart:
    case ControlOp::LoopNoAl:
      if (program.loop_constants.contains(words[cf::kConstant])) break;
      return fmt::format("the host sets its count; give it as '.loop {}, COUNT, START, STEP'",
                         words[cf::kConstant]);
    default: break;
  }
  const Form form = control.form();
  if (form == Form::AluClause && words[cf::kAltConstants] != 0)
    return "there is no other stage to take constants from";
  if (form <= Form::FetchClause && words[cf::kCondition] > 1) return "boolean constants are not modelled";
  if (form == Form::Sync && words[cf::kSyncValueIndex] == 3)
    return "the manual does not say how MIX combines the index registers";
  if (form == Form::Rat && control.rat_op().code == kStoreTypedCode) return "images are not modelled";
  if (form == Form::Rat && words[cf::kBurst] != 0) return "bursts to a RAT are not modelled";
  return std::nullopt;
}

PreparedFetch Prepare(const Program& program, const Fetch& fetch, LaunchState& launch) {
  const Words& words = fetch.words;
  const auto refuse = [&](std::string_view why) {
    program.RefuseAt(fetch.line, fmt::format("halfwave cannot run this: {}", why));
  };
  if (fetch.gds() && words[fetch::kGdsCounter] != 0) refuse("append and consume counters are not modelled");
  if (fetch.gds()) return {};
  if (fetch.info->form == FetchForm::Texture) refuse("textures are not modelled");
  if (words[fetch::kEndianSwap] + words[fetch::kNoZero] + words[fetch::kIndexMode] != 0) {
    refuse("ENDIAN_SWAP, SRF_MODE(NO_ZERO) and RESOURCE_INDEX are not modelled");
  }
  PreparedFetch prepared;
  const bool own_format = words[fetch::kResourceFormat] == 0;
  const std::optional<VertexFormat> format =
      own_format ? DecodeVertexFormat(words[fetch::kDataFormat]) : prepared.format;
  if (!format) refuse("only formats whose components all have 8, 16 or 32 bits are modelled");
  prepared.format = format.value_or(prepared.format);
  const auto resource = launch.FindResource(words[fetch::kResource],
                                            uint32_t{prepared.format.components} * prepared.format.bytes);
  if (!resource)
    refuse(fmt::format(
        "nothing is bound to fc{0}; add \"bindings\": {{\"fc{0}\": {{\"buffer\": NAME}}}} to the launch",
        words[fetch::kResource]));
  prepared.resource = resource.value_or(Resource());
  if (!own_format) prepared.format.components = static_cast<uint8_t>(prepared.resource.dwords);
  if (words[fetch::kNoStride] != 0) prepared.resource.stride = 0;
  for (unsigned channel = 0; channel < kChannels; ++channel) {
    const uint32_t select = words[fetch::kDstSelect.Of(channel)];
    if (select < kChannels) prepared.components = std::max(prepared.components, select + 1);
  }
  prepared.plain = prepared.format.bytes == 4 &&
                   (prepared.format.floating || words[fetch::kNumberFormat] != 2) &&
                   prepared.resource.kind != Resource::Kind::AtomicResults && prepared.components != 0 &&
                   prepared.components <= prepared.format.components;
  prepared.in_order = !fetch.dst_relative();
  for (unsigned channel = 0; channel < kChannels; ++channel)
    prepared.in_order &=
        words[fetch::kDstSelect.Of(channel)] == (channel < prepared.components ? channel : kSelectMasked);
  return prepared;
}

}  // namespace

Block::Block(const FileLayout& layout)
    : storage(layout.words() / kRowLanes), state{.file = storage.front().at.data(), .mode = {0}} {
  layout.Fill(state.file);
}

Machine::Machine(const Kernel& loaded, LaunchState& state, const Chip& gpu)
    : kernel(loaded),
      launch(state),
      memory(state.memory),
      chip(gpu),
      shared_translation(std::make_shared<const Translation>(loaded.program, loaded.steps, state)),
      gds(kGdsBytes) {
  for (const Step& step : kernel.steps) {
    const Control& control = *step.control;
    if (const auto why = WhyNotRunnable(kernel.program, control)) {
      kernel.program.RefuseAt(control.line,
                              fmt::format("halfwave cannot run this {}: {}", Info(control.op).name, *why));
    }
    std::vector<PreparedFetch>& prepared = fetches.emplace_back();
    for (const Fetch& fetch : control.fetches) prepared.push_back(Prepare(kernel.program, fetch, launch));
  }
}

Machine::Machine(const Machine& main, Memory& view)
    : kernel(main.kernel),
      launch(main.launch),
      memory(view),
      helps(true),
      chip(main.chip),
      shared_translation(main.shared_translation),
      fetches(main.fetches) {
  for (std::vector<PreparedFetch>& clause : fetches) {
    for (PreparedFetch& fetch : clause) {
      const Region*& table = fetch.resource.table;
      if (const Region* shared = table != nullptr ? view.Find(table->base) : nullptr) table = shared;
      fetch.recent = nullptr;
    }
  }
}

uint32_t Machine::Constant(uint32_t buffer, uint32_t index, uint32_t channel) {
  if (helps) {
    const Region* constants = launch.MadeConstants(buffer);
    if (constants == nullptr) throw NeedsOneThread();
    if (const Region* shared = memory.Find(constants->base)) shared->LogRead(shared->base, shared->size);
  }
  return launch.Constant(buffer, index, channel);
}

std::optional<Lanes> Machine::Indexed(uint32_t gpr, int32_t index, unsigned channel) const {
  const int64_t at = int64_t{gpr} + index;
  if (at < 0 || at >= translation.layout.gprs()) return std::nullopt;
  return translation.layout.Of({static_cast<uint8_t>(at), static_cast<uint8_t>(channel)});
}

Lanes Machine::Source(const Wave& wave, uint32_t gpr, bool relative, unsigned channel) const {
  const Lanes direct =
      translation.layout.Of({static_cast<uint8_t>(relative ? 0 : gpr), static_cast<uint8_t>(channel)});
  return relative ? Indexed(gpr, wave.flow.loop_index(), channel).value_or(direct) : direct;
}

Coordinates Machine::GlobalId(const Wave& wave, uint32_t lane) const {
  const Group& group = groups[wave.group];
  Coordinates id = Geometry::Unflatten(wave.index_in_group * kWaveLanes + lane, group.size.size);
  for (size_t axis = 0; axis < id.size(); ++axis)
    id[axis] += group.id[axis] * launch.geometry.workgroup[axis];
  return id;
}

uint64_t Machine::ItemNumber(const Wave& wave, uint32_t lane) const {
  const Coordinates id = GlobalId(wave, lane);
  const Extent& grid = launch.geometry.grid;
  return (uint64_t{id[2]} * grid[1] + id[1]) * grid[0] + id[0];
}

void Machine::Note(const std::string& kind, LineNumber line, const std::string& message) {
  if (noted.size() < kMostFindings && noted.emplace(kind, line).second)
    findings.push_back({kind, line, message});
}

void Machine::Fault(LineNumber line, std::string_view message) const {
  const std::string_view hint =
      kernel.args_guessed ? "; the arguments were guessed, so give them in a launch file" : "";
  throw KernelFault(kernel.program.source->Describe(line, fmt::format("{}{}", message, hint)));
}

}  // namespace halfwave::cypress
