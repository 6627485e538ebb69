#include "sim/loader/kernel_text.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <mutex>
#include <sstream>

#include "isa/rdna2/code_object.h"
#include "isa/text.h"
#include "models/embedded_file.h"
#include "sim/host/digest.h"
#include "sim/output.h"

namespace halfwave {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

constexpr auto kPreludes = std::to_array<EmbeddedFile>({
#include "preludes.inc"
});

// Flags come from files, so none may load code or write anywhere.
constexpr auto kAllowedFlags = std::to_array<std::string_view>(
    {"-O", "-cl-", "-std=", "-ffp-contract=", "-ffast-math", "-fno-fast-math", "-funroll-loops",
     "-fno-unroll-loops", "-fno-slp-vectorize", "-fgpu-flush-denormals-to-zero", "-mcumode", "-mno-cumode",
     "-munsafe-fp-atomics", "-I"});

std::string Environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string FindClang(const std::string& kernel) {
  const std::string chosen = Environment("CLANG");
  for (const std::string& name :
       chosen.empty() ? Words{"clang-19", "clang-20", "clang-21", "clang-18", "clang"} : Words{chosen}) {
    std::istringstream folders(name.find('/') == std::string::npos ? Environment("PATH") : ".");
    for (std::string folder; std::getline(folders, folder, ':');) {
      const fs::path path = fs::path(folder) / name;
      if (!folder.empty() && access(path.c_str(), X_OK) == 0) return path;
    }
  }
  Refuse("{}: source code needs clang, and {}; install the package clang-19, or set CLANG to the compiler",
         kernel, chosen.empty() ? "PATH has none" : fmt::format("there is no {}", chosen));
}

std::string FindLibclc(const std::string& kernel, std::string_view bitcode) {
  const std::string chosen = Environment("LIBCLC_DIR");
  for (const std::string& folder :
       chosen.empty() ? Words{"/usr/lib/clc", "/usr/lib64/clc", "/usr/share/clc", "/usr/local/share/clc"}
                      : Words{chosen}) {
    const fs::path path = fs::path(folder) / bitcode;
    if (access(path.c_str(), R_OK) == 0) return path;
  }
  Refuse("{}: OpenCL needs libclc's {}; install the package libclc-19, or set LIBCLC_DIR to its folder",
         kernel, bitcode);
}

// Those on the source's "// flags:" lines, the launch's, and its defines.
Words UserFlags(const Launch& launch) {
  constexpr std::string_view kMark = "// flags:";
  Words flags;
  const auto add = [&](std::string flag, const std::string& file) {
    if (flag == "-I" ||
        std::ranges::none_of(kAllowedFlags, [&](auto start) { return flag.starts_with(start); }))
      Refuse("{}: the compiler flag '{}' is not allowed{}", file, flag, Suggestion(flag, kAllowedFlags));
    if (flag.starts_with("-I")) flag = "-I" + (fs::absolute(file).parent_path() / flag.substr(2)).string();
    flags.push_back(std::move(flag));
  };
  std::istringstream lines{std::string(Source::Load(launch.kernel)->text())};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with(kMark)) continue;
    std::istringstream words(line.substr(kMark.size()));
    for (std::string flag; words >> flag;) add(flag, launch.kernel);
  }
  for (const std::string& flag : launch.compiler_flags) add(flag, launch.file);
  for (const auto& [name, value] : launch.defines) {
    if (name.empty() || IsDigit(name[0]) || !std::ranges::all_of(name, IsWordCharacter) ||
        name.find('.') != std::string::npos)
      Refuse("{}: defines: '{}' is no name of a macro", launch.file, name);
    if (value.find_first_of(std::string_view("\n\r\0", 3)) != std::string::npos)
      Refuse("{}: defines.{}: the value must be one line", launch.file, name);
    flags.push_back(fmt::format("-D{}={}", name, value));
  }
  return flags;
}

struct Compilation {
  Words command;  // Without the prelude and the outputs.
  std::string_view prelude;
  Digest digest;
};

Compilation Plan(const Launch& launch) {
  const bool hip = !Lower(launch.kernel).ends_with(".cl");
  const bool cypress = launch.gpu && Chip::Load(*launch.gpu).arch() == "cypress";
  if (hip && cypress)
    Refuse("{}: HIP does not compile for {}; write the kernel in OpenCL", launch.kernel, *launch.gpu);
  Compilation plan{{FindClang(launch.kernel), "-S", "-O2", "-nogpulib", "-fno-color-diagnostics",
                    "-fno-crash-diagnostics"},
                   std::ranges::find(kPreludes, hip ? "hip" : "opencl", &EmbeddedFile::name)->content};
  const auto add = [&](const Words& words) {
    plan.command.insert(plan.command.end(), words.begin(), words.end());
  };
  const uint32_t wave = launch.wave.value_or(32);
  if (!cypress) add({"-mcode-object-version=5", wave == 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64"});
  if (hip) {
    add({"-x", "hip", "-std=c++17", "--offload-arch=gfx1030", "--cuda-device-only", "-nogpuinc",
         "-ffreestanding", fmt::format("-DHW_WAVE_SIZE={}", wave)});
  } else {
    const std::string library =
        FindLibclc(launch.kernel, cypress ? "cypress-r600--.bc" : "amdgcn--amdhsa.bc");
    plan.digest.AddFile(library);
    add({"-x", "cl", "-cl-std=CL1.2", "-Xclang", "-mlink-builtin-bitcode", "-Xclang", library,
         "-Wno-linker-warnings"});
    // LLVM 19 miscompiles indexed private arrays on R600 once it has made them vectors.
    add(cypress ? Words{"-target", "r600", "-mcpu=cypress", "-mllvm", "-disable-promote-alloca-to-vector"}
                : Words{"-target", "amdgcn-amd-amdhsa", "-mcpu=gfx1030"});
  }
  add(UserFlags(launch));
  // An absolute path cannot be taken for a flag.
  add({fs::absolute(launch.kernel).string()});
  plan.digest.AddFile(plan.command[0]).AddFile(launch.kernel).Add(plan.prelude);
  for (const std::string& word : plan.command) plan.digest.Add(word);
  return plan;
}

// Without a shell. Both of the program's outputs go to `log`.
bool Succeeds(Words command, const std::string& log) {
  std::vector<char*> words;
  words.reserve(command.size());
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) Refuse("{}: cannot run: {}", command[0], std::strerror(error));
  int status = 0;
  return waitpid(child, &status, 0) == child && status == 0;
}

class Scratch {
 public:
  std::string Path(std::string_view name) const { return fmt::format("{}/{}", folder_.path(), name); }

 private:
  static std::string NewFolder() {
    std::string folder = fs::temp_directory_path() / "halfwave-XXXXXX";
    if (mkdtemp(folder.data()) == nullptr)
      Refuse("{}: cannot make the folder: {}", folder, std::strerror(errno));
    return folder;
  }

  TemporaryPath folder_{NewFolder()};
};

// The prerequisites of a Makefile rule, one a line, but for those in `skipped`.
std::string Prerequisites(std::string_view rule, std::string_view skipped) {
  std::string paths;
  std::string path;
  for (size_t at = rule.find(": ") + 1; at < rule.size(); ++at) {
    const std::string_view two = rule.substr(at, 2);
    if (two == "\\ " || two == "\\#" || two == "$$") {
      path += rule[++at];
    } else if (!IsSpace(rule[at]) && two != "\\\n") {
      path += rule[at];
    } else {
      if (!path.empty() && !path.starts_with(skipped)) paths += path + '\n';
      path.clear();
    }
  }
  return paths;
}

// Empty if one of the files is gone.
std::string DigestOfFiles(const std::string& paths) {
  Digest digest;
  std::istringstream lines(paths);
  for (std::string path; std::getline(lines, path);) {
    if (access(path.c_str(), R_OK) != 0) return "";
    digest.AddFile(path);
  }
  return digest.Text();
}

// An entry of the cache: a digest of the included files, their paths, an empty line, and the listing.
std::string Compile(const Compilation& plan, const std::string& kernel) {
  const Scratch scratch;
  const FileWriter writer({});
  MakeFolder(scratch.Path("hip"));
  writer.Write(scratch.Path("hip/hip_runtime.h"), "");
  writer.Write(scratch.Path("prelude.h"), plan.prelude);
  Words command = plan.command;
  command.insert(command.end(), {"-I" + scratch.Path(""), "-include", scratch.Path("prelude.h"), "-MD", "-MF",
                                 scratch.Path("rule"), "-o", scratch.Path("listing")});
  if (!Succeeds(command, scratch.Path("log"))) {
    constexpr size_t kMostBytes = 4000;
    const std::string log = ReadFile(scratch.Path("log"), Source::kMaxBytes);
    const size_t error = log.find("error: ");
    const size_t start = error == std::string::npos ? 0 : log.rfind('\n', error) + 1;
    Refuse("{}\n{}: {} cannot compile this", Trim(std::string_view(log).substr(start, kMostBytes)), kernel,
           command[0]);
  }
  const std::string paths =
      Prerequisites(ReadFile(scratch.Path("rule"), Source::kMaxBytes), scratch.Path(""));
  return DigestOfFiles(paths) + '\n' + paths + '\n' + ReadFile(scratch.Path("listing"), Source::kMaxBytes);
}

bool IsCurrent(const std::string& entry) {
  const size_t paths = entry.find('\n') + 1;
  const size_t end = entry.find("\n\n");
  return paths > 1 && end != std::string::npos &&
         DigestOfFiles(entry.substr(paths, end + 1 - paths)) == entry.substr(0, paths - 1);
}

std::string CacheFolder() {
  if (const std::string cache = Environment("XDG_CACHE_HOME"); !cache.empty()) return cache + "/halfwave";
  const std::string home = Environment("HOME");
  return home.empty() ? "" : home + "/.cache/halfwave";
}

std::string CompileOrRecall(const Launch& launch) {
  const Compilation plan = Plan(launch);
  const std::string name = plan.digest.Text();
  // Threads that want the same listing wait for one compiler.
  static std::array<std::mutex, 256> mutexes;
  const std::lock_guard lock(mutexes[std::hash<std::string>{}(name) % mutexes.size()]);
  const std::string folder = CacheFolder();
  const std::string path = folder + '/' + name;
  std::string entry =
      !folder.empty() && access(path.c_str(), R_OK) == 0 ? ReadFile(path, Source::kMaxBytes) : "";
  if (IsCurrent(entry)) return entry;
  entry = Compile(plan, launch.kernel);
  try {
    MakeFolder(folder);
    FileWriter({}).Write(path, entry);
  } catch (const InputError&) {
    return entry;  // Without a cache, the next run compiles again.
  }
  return entry;
}

}  // namespace

bool IsSourceCode(std::string_view path) {
  const std::string name = Lower(path);
  return name.ends_with(".cl") || name.ends_with(".hip");
}

std::shared_ptr<const Source> LoadKernelText(const Launch& launch) {
  if (!IsSourceCode(launch.kernel)) return rdna2::LoadListing(launch.kernel);
  const std::string entry = CompileOrRecall(launch);
  return std::make_shared<const Source>(launch.kernel + " (compiled)", entry.substr(entry.find("\n\n") + 2));
}

std::vector<std::string> InputsOf(const Launch& launch) {
  std::vector<std::string> inputs = launch.Inputs();
  if (!IsSourceCode(launch.kernel)) return inputs;
  std::istringstream entry(CompileOrRecall(launch));
  std::string line;
  for (std::getline(entry, line); std::getline(entry, line) && !line.empty();) inputs.push_back(line);
  return inputs;
}

}  // namespace halfwave
