#include "tests/support/workspace.h"

#include <sys/wait.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "isa/source.h"

namespace halfwave::testing {

Workspace::Workspace() : folder_(std::filesystem::temp_directory_path() / "halfwave-XXXXXX") {
  if (mkdtemp(folder_.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Workspace::Write(const std::string& name, const std::string& content) const {
  std::filesystem::create_directories(std::filesystem::path(Path(name)).parent_path());
  std::ofstream(Path(name), std::ios::binary) << content;
  return Path(name);
}

std::string Workspace::Read(const std::string& name) const { return ReadFile(Path(name), Source::kMaxBytes); }

bool Workspace::Has(const std::string& name) const { return std::filesystem::exists(Path(name)); }

Finished Workspace::Shell(const std::string& command) const {
  const int status =
      std::system(fmt::format("cd '{}' && ({}) </dev/null >.out 2>.err", folder_, command).c_str());
  return {WEXITSTATUS(status), Read(".out"), Read(".err")};
}

Finished Workspace::Halfwave(const std::string& arguments) const {
  return Shell("'" HALFWAVE_PROGRAM "' " + arguments);
}

std::string ProjectFile(const std::string& path) { return HALFWAVE_ROOT "/" + path; }

}  // namespace halfwave::testing
