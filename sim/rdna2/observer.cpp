#include "sim/rdna2/observer.h"

namespace halfwave::rdna2 {

void RunObserved(Crew& crew, std::span<const LaneJob> jobs, InstructionIndex first, InstructionIndex end) {
  auto job = jobs.begin();
  for (InstructionIndex index = first; index < end; ++index) {
    for (const unsigned wave : SetBits(crew.running)) {
      if (WaveObserver* observer = crew.waves[wave].observer) observer->Before(crew, wave, index);
    }
    for (; job != jobs.end() && job->instruction <= index; ++job) job->run(*job, crew);
    for (const unsigned wave : SetBits(crew.running)) {
      if (WaveObserver* observer = crew.waves[wave].observer) observer->After(crew, wave, index);
    }
  }
}

}  // namespace halfwave::rdna2
