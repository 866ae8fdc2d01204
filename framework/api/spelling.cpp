#include "api/spelling.hpp"

namespace foldwise {
namespace {

void spell_remarks(StudyResult& result) {
  spell(result.warnings);
  spell(result.run.notes);
}

template <class Error>
[[noreturn]] void rethrow_as(const Error& error) {
  const std::string message = spelled(error.what());
  if (message == error.what()) throw;
  throw Error(message);
}

}  // namespace

void spell(std::string& message) { message = spelled(message); }

void spell(std::vector<std::string>& messages) {
  for (std::string& message : messages) spell(message);
}

void spell(StudyResult& result) { spell_remarks(result); }

void spell(CompareResult& result) {
  spell_remarks(result);
  for (ModelResult& model : result.models) spell(model.failure);
  if (result.explanation) spell(result.explanation->caveats);
}

void spell(TuneResult& result) {
  spell_remarks(result);
  for (TuneResult::Candidate& candidate : result.candidates) {
    spell(candidate.failure);
    for (Rating& rating : candidate.ratings) spell(rating.reason);
  }
}

void spell(FitResult& result) {
  spell_remarks(result);
  spell(result.candidate.failure);
}

void spell(CurveResult& result) {
  spell_remarks(result);
  for (CurveResult::Curve& model : result.models) {
    for (CurveResult::Point& point : model.points) spell(point.failure);
  }
}

void spell(SimulateResult& result) {
  spell_remarks(result);
  for (SimulateResult::Candidate& candidate : result.candidates) spell(candidate.failure);
}

void spell(CheckResult& result) {
  for (CheckResult::Check& check : result.checks) spell(check.message);
}

void spell(Inspection& result) {
  spell(result.warnings);
  spell(result.notes);
}

void rethrow_spelled() {
  try {
    throw;
  } catch (const InvalidInput& error) {
    rethrow_as(error);
  } catch (const Failure& error) {
    rethrow_as(error);
  }
}

}  // namespace foldwise
