#include "sim/host/digest.h"

#include <sys/stat.h>
#include <xxhash.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "isa/error.h"

namespace halfwave {
namespace {

std::string Bytes(XXH128_hash_t hash) { return {reinterpret_cast<const char*>(&hash), sizeof hash}; }

std::string HashOfFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) Refuse("{}: cannot read: {}", path, std::strerror(errno));
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
  XXH3_128bits_reset(state.get());
  std::vector<char> block(size_t{1} << 16);
  while (file.read(block.data(), std::ssize(block)).gcount() != 0)
    XXH3_128bits_update(state.get(), block.data(), static_cast<size_t>(file.gcount()));
  return Bytes(XXH3_128bits_digest(state.get()));
}

}  // namespace

Digest& Digest::Add(std::string_view bytes) {
  parts_ += Bytes(XXH3_128bits(bytes.data(), bytes.size()));
  return *this;
}

Digest& Digest::AddFile(const std::string& path) {
  using Stamp = std::array<int64_t, 4>;
  static std::mutex mutex;
  static std::map<std::string, std::pair<Stamp, std::string>> known;

  struct stat status{};
  if (stat(path.c_str(), &status) != 0) Refuse("{}: cannot read: {}", path, std::strerror(errno));
  if (!S_ISREG(status.st_mode)) Refuse("{}: this is not a plain file", path);
  const Stamp stamp = {static_cast<int64_t>(status.st_ino), status.st_size, status.st_ctim.tv_sec,
                       status.st_ctim.tv_nsec};
  const std::lock_guard lock(mutex);
  auto& entry = known[path];
  if (entry.first != stamp) entry = {stamp, HashOfFile(path)};
  parts_ += entry.second;
  return *this;
}

std::string Digest::Text() const {
  const XXH128_hash_t hash = XXH3_128bits(parts_.data(), parts_.size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace halfwave
