// Inside the library, a message holds a placeholder for each option that it mentions (see options/messages.hpp). Every
// public function uses these to replace the placeholders in its errors, warnings and notes by the caller's spelling.
#pragma once

#include <foldwise/foldwise.hpp>

#include "options/messages.hpp"
#include "system/threads.hpp"

namespace foldwise {

void spell(std::string& message);
void spell(std::vector<std::string>& messages);
void spell(StudyResult& result);
void spell(CompareResult& result);
void spell(TuneResult& result);
void spell(FitResult& result);
void spell(CurveResult& result);
void spell(SimulateResult& result);
void spell(CheckResult& result);
void spell(Inspection& result);

/// Call it in a catch block. An exception that mentions no option goes on as it is, whatever its type.
[[noreturn]] void rethrow_spelled();

template <class Work>
auto with_spelled_errors(const Work& work) {
  try {
    return work();
  } catch (const std::runtime_error&) {
    rethrow_spelled();
  }
}

/// The same for work whose parallel loops share `jobs` threads.
template <class Work>
auto on_threads(int jobs, const Work& work) {
  decltype(work()) result;
  with_spelled_errors([&] { with_threads(jobs, [&] { result = work(); }); });
  return result;
}

}  // namespace foldwise
