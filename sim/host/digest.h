#pragma once

#include <string>
#include <string_view>

namespace halfwave {

// Names a result by everything that went into it.
class Digest {
 public:
  Digest& Add(std::string_view bytes);
  // The contents of a file, which is read again only once it has changed. Refuses a missing one.
  Digest& AddFile(const std::string& path);
  // 128 bits as hex digits.
  std::string Text() const;

 private:
  std::string parts_;
};

}  // namespace halfwave
