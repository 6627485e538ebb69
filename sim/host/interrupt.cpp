#include "sim/host/interrupt.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <thread>

#include "sim/host/progress.h"

namespace halfwave {
namespace {

std::mutex paths_mutex;
std::list<std::string> paths;
sem_t interrupted;
std::atomic<int> received = 0;

void Remove(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

// A handler may do next to nothing, so it wakes a thread.
void Notice(int signal) {
  received = signal;
  sem_post(&interrupted);
}

void AwaitInterrupt() {
  while (sem_wait(&interrupted) != 0) {
  }
  Progress::Stop();
  const std::lock_guard no_further_paths(paths_mutex);
  for (const std::string& path : paths) Remove(path);
  std::fputs("halfwave: interrupted\n", stderr);
  std::raise(received);
}

}  // namespace

void StopCleanlyOnInterrupt() {
  sem_init(&interrupted, 0, 0);
  std::thread(AwaitInterrupt).detach();
  for (const int signal : {SIGINT, SIGTERM}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    // As for a job that a script has put in the background.
    if (action.sa_handler == SIG_IGN) continue;
    action.sa_handler = Notice;
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(signal, &action, nullptr);
  }
}

TemporaryPath::TemporaryPath(std::string path) {
  const std::lock_guard lock(paths_mutex);
  entry_ = paths.insert(paths.end(), std::move(path));
}

TemporaryPath::~TemporaryPath() {
  Remove(*entry_);
  const std::lock_guard lock(paths_mutex);
  paths.erase(entry_);
}

}  // namespace halfwave
