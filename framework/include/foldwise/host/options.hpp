// What the library is asked to do. Each option has the meaning of the command's option of that name, and whatever is
// left empty takes the command's default. Methods are named by specs, such as "svm:C=1,10".
#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <foldwise/host/dataset.hpp>
#include <foldwise/rows.hpp>
#include <functional>
#include <map>
#include <string>
#include <vector>

namespace foldwise {

struct RegistryOptions {
  /// Libraries, or folders of them, besides the bundled ones. A library that cannot be loaded is an error; one in a
  /// folder is skipped with a warning.
  std::vector<std::filesystem::path> plugins{};
  /// Also search the folders of FOLDWISE_PLUGIN_PATH, and the user's own.
  bool user_plugins = false;
  std::string cpu{};  ///< "baseline", "x86-64-v3" or "x86-64-v4"; by default the best that this processor runs.
  /// Limits OpenBLAS to one thread in this whole process. That changes the environment, so make the registry before you
  /// start threads. It sets OPENBLAS_NUM_THREADS permanently, and OMP_NUM_THREADS while the plugins load. Unless this
  /// or OPENBLAS_NUM_THREADS=1 is set, linear models are slower and their last bits vary.
  bool pin_blas = false;
};

enum class Scale { standard, range, none };

/// `automatic` means threads, or processes if there is a timeout or a model, step or loss comes from an outside
/// library.
enum class Executor { automatic, threads, processes, mpi };

struct Progress {
  Index tasks_done = 0;
  Index tasks_known = 0;            ///< Grows as rounds of tasks are planned.
  double share_done = 0;            ///< An estimate of the share of the time, from 0 to 1.
  double seconds_left = undefined;  ///< An estimate, from the plan and the pace so far.
};

/// How tasks are run. None of this changes a result.
struct RunOptions {
  int jobs = 0;  ///< 0 for one job on each core.
  Executor executor = Executor::automatic;
  double timeout = 0;  ///< The most seconds that one task may take; 0 for no limit.
  /// A file in which finished tasks are kept, so that the same study goes on where it stopped.
  std::filesystem::path journal{};
  /// Called after each task, by one thread at a time. An exception from it ends the study.
  std::function<void(const Progress&)> progress{};
  /// Set it from any thread, or from a signal handler, and the study throws Cancelled.
  const std::atomic<bool>* cancel = nullptr;
};

inline constexpr Index all_rows = -1;

struct StudyOptions {
  /// Scales the default searches and the default number of outer splits.
  enum class Effort { quick, normal, thorough };

  std::vector<std::string> models{};
  std::string loss{};
  std::vector<std::string> metrics{};
  std::string split{};
  std::string inner{};
  Index tune_rows = 0;  ///< A cap on the rows that tuning sees; or all_rows; or 0 for the models' own caps.
  std::string estimator{};
  std::string comparison{};
  double level = 0.95;
  std::vector<std::string> criteria{};  ///< Specs, or "all".
  std::string select{};                 ///< "min", "one-se" or a criterion.
  Scale scale = Scale::standard;
  std::uint64_t seed = 0;
  bool shortcuts = true;
  bool dry_run = false;  ///< Fill in only the result's `data` and `plan`.
  /// Also make what a report draws, the held-out predictions and, in `compare`, the chosen model on all rows.
  bool details = false;
  RunOptions run{};
  std::vector<std::string> steps{};  ///< In the order in which they run.
  std::string search{};
  Effort effort = Effort::normal;
  /// `fit` also cross-validates, and keeps what intervals need in the model. The model of `compare` always has that.
  bool intervals = false;
};

/// Which of a Dataset's features are predictions made elsewhere.
struct AssessOptions {
  struct Column {
    std::string name{};
    bool is_score = false;  ///< For the positive class; otherwise numbers or labels.
  };

  std::vector<Column> columns{};
  double threshold = 0.5;  ///< A score above it means positive.
  StudyOptions study{};    ///< Its loss, metrics, estimator, comparison, level, seed and details are used.
};

struct CurveOptions {
  std::vector<Index> sizes{};  ///< The numbers of training rows.
  StudyOptions study{};
};

struct SimulateOptions {
  std::string generator{};
  Index rows = 100;
  Index trials = 200;
  Index test_rows = 10'000;  ///< Fresh inputs over which true risks are averaged.
  StudyOptions study{};
};

/// Give `rows` for the bound's value, or `epsilon` for the rows at which it comes within that of `error`.
struct BoundOptions {
  std::string criterion{};
  Index rows = 0;
  double error = 0;
  double epsilon = 0;
};

struct ShatterOptions {
  std::string model{};
  Index dimensions = 2;
  Index points = 0;   ///< The most to try; 0 for dimensions + 3.
  Index trials = 10;  ///< Placements of the points that are tried.
  std::uint64_t seed = 0;
  RunOptions run{};
};

struct PredictOptions {
  bool probabilities = false;
  std::vector<std::string> keep{};  ///< Columns to copy in front of the predictions.
  ReadOptions read{};
  /// A level such as 0.9 adds an interval for each number, or a set of classes for each label.
  double interval = undefined;
  /// Of two classes, the positive one is predicted where its probability is above this.
  double threshold = undefined;
};

/// What goes with a matrix of new rows.
struct MatrixOptions {
  /// The names of its columns, which are then matched to the model's features. If empty, the columns are those of
  /// SavedModel::features and then those of SavedModel::sides.
  std::vector<std::string> names{};
  /// For free text, and for categories whose levels are text: a string for each row, empty where it is missing, under
  /// the feature's name. These are used in place of that column of the matrix.
  std::map<std::string, std::vector<std::string>> words{};
  double interval = undefined;  ///< This and the next are as in PredictOptions.
  double threshold = undefined;
};

}  // namespace foldwise
