#pragma once

#include <list>
#include <string>

namespace halfwave {

// From here on, Ctrl-C and SIGTERM wipe the progress line, remove temporary files, and end the process by
// that signal, whatever it is doing.
void StopCleanlyOnInterrupt();

// A file or folder that is removed at the end of this scope, or on an interrupt.
class TemporaryPath {
 public:
  explicit TemporaryPath(std::string path);
  ~TemporaryPath();
  TemporaryPath(const TemporaryPath&) = delete;
  TemporaryPath& operator=(const TemporaryPath&) = delete;

  const std::string& path() const { return *entry_; }

 private:
  std::list<std::string>::iterator entry_;
};

}  // namespace halfwave
