#include <nlohmann/json.hpp>

#include "isa/lists.h"
#include "models/embedded_file.h"
#include "sim/cli/command.h"
#include "sim/output.h"

namespace halfwave::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr auto kSchemas = std::to_array<EmbeddedFile>({
#include "schemas.inc"
});

// The parameters stand only in the chip files, so the schema takes them from there.
std::string WithParameters(std::string_view frame) {
  Json schema = Json::parse(frame);
  schema["description"] = "A chip, as the parameters in which it differs from a built-in one.";
  schema["additionalProperties"] = false;
  schema.erase("definitions");
  for (const std::string& name : Chip::BuiltInNames()) {
    const Chip chip = Chip::Load(name);
    for (const auto& [path, value] : chip.parameters()) {
      Json* node = &schema;
      for (const std::string_view key : Pieces(path, ".")) {
        if (node->is_null()) *node = {{"type", "object"}, {"additionalProperties", false}};
        node = &(*node)["properties"][key];
      }
      if (node->is_null())
        *node = {{"type", "number"},
                 {"description", fmt::format("{} on {}; {}", value, name, chip.SourceOf(path))}};
    }
  }
  return schema.dump(2) + '\n';
}

ExitStatus DoSchemas(const Arguments& arguments) {
  const std::string folder = arguments.Value("output").value_or("");
  if (folder.empty()) Refuse("halfwave schemas: give -o DIR");
  MakeFolder(folder);
  for (const auto& [name, content] : kSchemas) {
    const std::string path = fmt::format("{}/{}.json", folder, name);
    FileWriter({}).Write(path, name == "chip.schema" ? WithParameters(content) : std::string(content));
    PrintOut(path + '\n');
  }
  return ExitStatus::Done;
}

}  // namespace

Command SchemasCommand() {
  return {"schemas", "-o DIR", "write JSON Schemas of launch, experiment, chip and report files",
          0,         0,        {{"output,o", "DIR", "where to write them"}},
          DoSchemas};
}

}  // namespace halfwave::cli
