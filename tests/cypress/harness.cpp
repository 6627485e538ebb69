#include "tests/cypress/harness.h"

#include <cstring>

#include "isa/cypress/reader.h"
#include "sim/loader/loader.h"

namespace halfwave::cypress::testing {

std::shared_ptr<const Source> Text(const std::string& text) {
  return std::make_shared<Source>("test.s", text);
}

Program Read(const std::string& text) { return ReadProgram(Text(text)); }

std::string Complaint(const std::function<void()>& action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  } catch (const KernelFault& fault) {
    return std::string("fault: ") + fault.what();
  }
  return "accepted";
}

std::string Framed(const std::string& body) {
  return R"(MULLO_INT T0.x, R1.x, KC0[1].x
ADD_INT R5.x, T0.x, R0.x
LSHR T0.y, KC1[0].x, 4
ADD_INT R5.y, T0.y, R5.x
LSHL T0.x, R5.x, 4
ADD_INT T0.x, T0.x, KC1[1].x
LSHR R3.x, T0.x, 2
MOV R4.x, 0
MOV R4.y, 0
MOV R4.z, 0
MOV R4.w, 0
TEX:
VFETCH R2, R5.y, fc175
)" + body +
         "\nMEM_RAT_CACHELESS_STORE_RAW: RAT(11)[R3], R4\n";
}

Launch LaunchOf(const std::vector<Quad>& inputs, uint32_t workgroup) {
  auto in = std::make_shared<Array>(DataType::U32, 4 * inputs.size());
  std::memcpy(in->bytes().data(), inputs.data(), in->bytes().size());
  Launch launch = {.file = "test.json",
                   .grid = Extent{{static_cast<uint32_t>(inputs.size()), 1, 1}},
                   .workgroup = Extent{{workgroup, 1, 1}}};
  launch.buffers = {{.name = "in", .contents = in},
                    {.name = "out", .type = DataType::U32, .count = 4 * inputs.size()},
                    {.name = "extra", .type = DataType::U32, .count = 64}};
  launch.args = {{{.buffer = "in"}, {.buffer = "out"}, {.buffer = "extra"}}};
  return launch;
}

Outcome RunText(const std::string& text, const Launch& launch) { return Run(MakeJob(launch, Text(text))); }

std::vector<Quad> Results(const Outcome& outcome) {
  const std::span<const uint8_t> bytes = outcome.outputs.at("out").contents.bytes();
  std::vector<Quad> results(bytes.size() / sizeof(Quad));
  std::memcpy(results.data(), bytes.data(), bytes.size());
  return results;
}

std::vector<Quad> RunBody(const std::string& body, const std::vector<Quad>& inputs, uint32_t workgroup) {
  return Results(RunText(Framed(body), LaunchOf(inputs, workgroup)));
}

double FigureOf(const Report& report, std::string_view section, std::string_view key) {
  for (const Section& found : report.run.value().sections) {
    if (const Figure* figure = found.key == section ? FindFigure(found.figures, key) : nullptr)
      return figure->AsDouble();
  }
  throw std::out_of_range(std::string(key));
}

}  // namespace halfwave::cypress::testing
