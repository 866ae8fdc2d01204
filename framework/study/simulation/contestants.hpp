#pragma once

#include "study/tuning/trials.hpp"

namespace foldwise {

/// The candidates of a simulation: each setting of each model, or, if `nested`, each model with its tuning.
class Contestants {
 public:
  Contestants(const Study& study, std::vector<Procedure> procedures, bool nested);

  [[nodiscard]] Index count() const { return std::ssize(infos_); }
  [[nodiscard]] const CandidateInfo& info(Index candidate) const { return infos_[candidate]; }
  [[nodiscard]] std::span<const Procedure> procedures() const { return procedures_; }
  [[nodiscard]] const Procedure& procedure(Index candidate) const { return *procedure_of_[candidate]; }

  /// Fills in the plan's models, and returns the cells that one training set takes.
  Index describe(std::span<const Index> rows, PlanInfo& plan) const;

  /// As rehearse_trials does.
  void rehearse(std::span<const Placement> placements) const {
    if (tuner_) rehearse_trials(study_, *tuner_, placements);
  }

  /// For each candidate, one trial a placement.
  std::vector<std::vector<Trial>> run(Engine& engine, std::span<const Placement> placements) const;

 private:
  const Study& study_;
  std::vector<Procedure> procedures_;
  std::optional<Tuner> tuner_;
  std::vector<CandidateInfo> infos_;
  std::vector<const Procedure*> procedure_of_;
};

}  // namespace foldwise
