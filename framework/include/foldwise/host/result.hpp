// The parts that the results of studies share. NaN stands for a number that is undefined.
#pragma once

#include <foldwise/description.hpp>
#include <foldwise/host/dataset.hpp>
#include <foldwise/named_numbers.hpp>

namespace foldwise {

struct Interval {
  double low = undefined;
  double high = undefined;
};

struct Measure {
  double value = undefined;
  Interval interval{};
};

/// What a study does, with its defaults filled in. What does not apply is empty.
struct PlanInfo {
  struct Model {
    std::string name{};
    std::string search{};  ///< "C=1,4,16 gamma=0.002..0.13 (4)"
    Index settings = 0;
    std::vector<std::string> steps{};    ///< In their order, such as `text on "message"` and `pca`.
    std::string method{};                ///< The spec of the search that proposes its settings, if it has several.
    std::vector<std::string> members{};  ///< The models that a blend may mix.
  };

  std::vector<Model> models{};
  std::string split{};  ///< A spec, "test file", or who drew the splits.
  Index splits = 0;
  bool stratified = false;
  std::string inner{};
  std::string select{};
  std::string loss{};
  bool higher_is_better = false;
  std::string estimator{};
  std::string comparison{};
  double level = 0.95;
  std::string scale{};
  std::uint64_t seed = 0;
  Index fits = 0;  ///< The number of fits, including those that a shortcut computes together.
  Capabilities loss_capabilities = 0;
  /// If true, text and HTML show the square roots of the errors, such as the RMSE, which are in the target's units. The
  /// numbers in the result itself are never roots.
  bool shown_as_root = false;
  std::string effort{};
  /// The search that the user named, or else the default search for ranges if any model has a range.
  std::string search{};
};

/// Whatever may differ between runs that give the same result.
struct RunInfo {
  struct Plugin {
    std::string component{};  ///< "KIND/NAME"
    Index revision = 0;
    std::string library{};
  };

  std::string command{};  ///< For the caller to set, if reports are to show one.
  bool dry_run = false;
  double seconds = 0;
  int jobs = 0;
  std::string executor{};
  std::string cpu{};
  Index tasks = 0;
  Index tasks_reused = 0;
  double memory_bytes = 0;  ///< An estimate.
  std::string data_hash{};
  std::vector<Plugin> plugins{};
  std::vector<std::string> notes{};     ///< What was decided for the user, such as columns left out.
  double seconds_expected = undefined;  ///< What the plan foresaw for `seconds`, on a typical desktop processor.
};

struct StudyResult {
  DataInfo data{};
  PlanInfo plan{};
  RunInfo run{};
  std::vector<std::string> warnings{};
};

/// A line or a cloud for a figure, thinned to a few hundred points.
struct Points {
  std::vector<double> x{};
  std::vector<double> y{};
};

/// One model with one setting.
struct CandidateInfo {
  std::string model{};
  Setting setting{};
  std::string setting_text{};  ///< The typed and searched parameters, rounded: "C=1 gamma=0.03".
  std::string failure{};       ///< Empty if all went well.
};

struct CriterionInfo {
  std::string name{};
  std::string summary{};
  bool in_loss_units = false;
};

}  // namespace foldwise
