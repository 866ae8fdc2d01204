#pragma once

#include "study/tuning/trials.hpp"

namespace foldwise {

/// The candidates of a simulation: each setting of each model, or, if `nested`, each model with its tuning. A
/// range has no list of settings, and so makes it nested.
class Contestants {
 public:
  Contestants(const Study& study, std::vector<Procedure> procedures, bool nested);

  [[nodiscard]] Index count() const { return std::ssize(infos_); }
  /// Whether it also follows the choice among the candidates on their inner splits. That comes after them.
  [[nodiscard]] bool follows_choice() const { return tuner_ && tuner_->ranks_models(); }
  [[nodiscard]] Index followed_count() const { return count() + (follows_choice() ? 1 : 0); }
  /// False of a blend, and of the choice.
  [[nodiscard]] bool is_one_model(Index candidate) const {
    return candidate < count() && !procedure(candidate).is_blend();
  }
  [[nodiscard]] const CandidateInfo& info(Index candidate) const { return infos_[candidate]; }
  [[nodiscard]] std::span<const Procedure> procedures() const { return procedures_; }
  [[nodiscard]] const Procedure& procedure(Index candidate) const { return *procedure_of_[candidate]; }

  /// Fills in the plan's models, and returns what it takes to run on those splits of `rows`.
  Cost describe(std::span<const Index> rows, std::span<const Split> splits, PlanInfo& plan) const;

  /// As rehearse_trials does.
  void rehearse(std::span<const Placement> placements) const {
    if (tuner_) rehearse_trials(study_, *tuner_, placements);
  }

  /// For each that it follows, one trial a placement.
  std::vector<std::vector<Trial>> run(Engine& engine, std::span<const Placement> placements) const;

 private:
  const Study& study_;
  std::vector<Procedure> procedures_;
  std::optional<Tuner> tuner_;
  std::vector<CandidateInfo> infos_;
  std::vector<const Procedure*> procedure_of_;
};

}  // namespace foldwise
