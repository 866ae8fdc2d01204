#pragma once

#include "study/tuning/trials.hpp"

namespace foldwise {

/// The candidates of a simulation. Without `nested`, each setting of each model is a candidate. With it, each model is
/// one candidate that is tuned on every training set. A search over a range lists no settings, so it forces `nested`.
class Contestants {
 public:
  Contestants(const Study& study, std::vector<Procedure> procedures, bool nested);

  [[nodiscard]] Index count() const { return std::ssize(infos_); }
  /// Whether it also simulates choosing among the candidates on their inner splits. That choice has the index count().
  [[nodiscard]] bool follows_choice() const { return tuner_ && tuner_->ranks_models(); }
  [[nodiscard]] Index followed_count() const { return count() + (follows_choice() ? 1 : 0); }
  /// False for a blend, and for the choice among the candidates.
  [[nodiscard]] bool is_one_model(Index candidate) const {
    return candidate < count() && !procedure(candidate).is_blend();
  }
  [[nodiscard]] const CandidateInfo& info(Index candidate) const { return infos_[candidate]; }
  [[nodiscard]] std::span<const Procedure> procedures() const { return procedures_; }
  [[nodiscard]] const Procedure& procedure(Index candidate) const { return *procedure_of_[candidate]; }

  /// Fills in the plan's models, and returns the expected cost of running on those splits of `rows`.
  Cost describe(std::span<const Index> rows, std::span<const Split> splits, PlanInfo& plan) const;

  /// As rehearse_trials does.
  void rehearse(std::span<const Placement> placements) const {
    if (tuner_) rehearse_trials(study_, *tuner_, placements);
  }

  /// The trials, indexed by candidate (up to followed_count) and then by placement.
  std::vector<std::vector<Trial>> run(Engine& engine, std::span<const Placement> placements) const;

 private:
  const Study& study_;
  std::vector<Procedure> procedures_;
  std::optional<Tuner> tuner_;
  std::vector<CandidateInfo> infos_;
  std::vector<const Procedure*> procedure_of_;
};

}  // namespace foldwise
