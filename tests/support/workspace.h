#pragma once

#include <string>
#include <vector>

namespace halfwave::testing {

struct Finished {
  int status = 0;
  std::string out;
  std::string err;
};

// A temporary folder that commands run in.
class Workspace {
 public:
  Workspace();
  ~Workspace();
  Workspace(const Workspace&) = delete;
  Workspace& operator=(const Workspace&) = delete;

  std::string Path(const std::string& name) const { return folder_ + '/' + name; }
  // Returns the file's path.
  std::string Write(const std::string& name, const std::string& content) const;
  std::string Read(const std::string& name) const;
  bool Has(const std::string& name) const;

  Finished Shell(const std::string& command) const;
  Finished Halfwave(const std::string& arguments) const;

 private:
  std::string folder_;
};

// A file of the project, by its path from the root.
std::string ProjectFile(const std::string& path);

}  // namespace halfwave::testing
