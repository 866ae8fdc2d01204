// One component of each kind that crashes, throws or answers nonsense on request, and some correct but awkward ones.
#include <algorithm>
#include <atomic>
#include <filesystem>
#include <foldwise/search.hpp>
#include <foldwise/step.hpp>
#include <fstream>

#include "accident.hpp"

namespace unruly {

/// Passes its columns on, and cannot be saved.
struct AnyStep : Step, Accident {
  struct Same : Transform {
    [[nodiscard]] std::vector<NewColumn> columns() const override { return made; }
    [[nodiscard]] NewRows apply(const Matrix& rows, const Context& /*context*/) override { return NewRows(rows); }

    std::vector<NewColumn> made;
  };

  using Accident::Accident;
  static Description describe() { return Accident::describe(can::regression | can::on_numbers); }

  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override {
    strike("fit");
    if (is("counts")) context.warn("it was fitted");
    auto same = std::make_unique<Same>();
    for (const Column* column : training.columns) same->made.push_back(NewColumn::unchanged(*column));
    return same;
  }
};

/// Predicts 100.
struct AnyModel : Model, Accident {
  struct Constant : Fitted {
    explicit Constant(Accident chosen) : accident(std::move(chosen)) {}
    ~Constant() override { accident.strike("release"); }

    void predict(const Matrix& /*features*/, const PredictionBuffers& out, const Context& /*context*/) override {
      strike_by_environment("UNRULY_PREDICT");
      std::fill(out.values.begin(), out.values.end(), std::getenv("UNRULY_NAN") != nullptr ? undefined : 100);
    }
    void save(ByteWriter& /*state*/) const override {}

    Accident accident;
  };

  using Accident::Accident;
  static Description describe() {
    Description description = Accident::describe(can::regression);
    description.parameters.push_back({.name = "size", .default_value = "1"});
    return description;
  }

  static std::vector<double> search(std::string_view /*parameter*/, const DataSummary& /*data*/) {
    strike_by_environment("UNRULY_SEARCH");
    return {};
  }

  [[nodiscard]] std::unique_ptr<Fitted> fit(const TrainingSet& training, const Context& context) const override {
    static std::atomic<int> fits = 0;
    if (++fits == 8) strike_by_environment("UNRULY_EIGHTH_FIT");
    strike("fit");
    context.parallel_for(8, [&](Index index) { strike(index == 7 ? "loop" : ""); });
    if (is("counts")) context.warn("it may use " + std::to_string(context.thread_count()) + " threads");
    if (is("splits")) std::ignore = context.split("unruly:in=split:fault=segfault", 0, training.rows);
    if (is("meets")) meet(context);
    if (is("waits")) wait_for_a_file();
    return std::make_unique<Constant>(*this);
  }

  [[nodiscard]] std::unique_ptr<Fitted> load(const SavedState& /*state*/, const Context& /*context*/) const override {
    strike_by_environment("UNRULY_LOAD");
    return std::make_unique<Constant>(*this);
  }

  /// Ends only if the two bodies run at once.
  static void meet(const Context& context) {
    std::atomic<int> arrived = 0;
    context.parallel_for(2, [&](Index /*index*/) {
      for (++arrived; arrived < 2;) std::this_thread::yield();
    });
  }

  static void wait_for_a_file() {
    std::ofstream("started").put('\n');
    while (!std::filesystem::exists("go")) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
};

struct AnyLoss : RowLoss<AnyLoss>, Accident {
  using Accident::Accident;
  static Description describe() { return Accident::describe(can::regression); }

  [[nodiscard]] Range range() const override {
    strike("range");
    return is("reversed") ? Range{1, 0} : at_least(0);
  }

  [[nodiscard]] double loss(double target, const Prediction& prediction) const {
    // The host's trial before a study predicts 0, and no model here does.
    if (prediction.value != 0) strike("evaluate");
    return is("nan") ? undefined : is("negative") ? -1 : std::abs(target - prediction.value);
  }
};

/// Deals by position, whatever it declares.
Splits five_deals(Index rows) {
  if (rows < 5) throw InvalidInput("too few rows");
  Splits splits(5);
  for (Index row = 0; row < rows; ++row) splits[row % 5].test.push_back(row);
  return splits;
}

struct AnySplitter : Splitter, Accident {
  using Accident::Accident;
  static Description describe() { return Accident::describe(can::groups | can::times); }

  [[nodiscard]] Splits split(const Rows& rows, const Context& /*context*/) const override {
    strike("split");
    Splits splits = five_deals(rows.count());
    if (is("lists")) splits[0].training = splits[0].training_rows(rows.count());
    if (is("lists")) splits.resize(1);
    return splits;
  }
};

struct AnyCriterion : Criterion, Accident {
  using Accident::Accident;
  static Description describe() { return Accident::describe(0); }

  [[nodiscard]] std::vector<Rating> rate(const Candidates& candidates, const Context& /*context*/) const override {
    strike("rate");
    const Rating rating{.value = is("nan") ? undefined : 1, .extras = {{FW_EXTRA_POSTERIOR, is("posterior") ? 2 : 1}}};
    return std::vector(candidates.facts.size() + (is("more") ? 1 : 0), rating);
  }
};

struct AnyEstimator : Estimator, Accident {
  using Accident::Accident;
  static Description describe() { return Accident::describe(0); }

  [[nodiscard]] Splits plan(const Design& design, const Context& /*context*/) const override {
    strike("plan");
    if (is("auxiliary")) return {{.test = {0}, .auxiliary = true}};
    if (is("keeps")) return {design.splits.begin(), design.splits.end()};
    return is("deals") ? five_deals(design.rows.count()) : Splits();
  }

  [[nodiscard]] Estimate estimate(const Design& design, Outcomes outcomes, const Context& /*context*/) const override {
    strike("estimate");
    const double error = outcomes[0].error;
    if (is("nan") || (is("only-squared") && !design.loss.has(can::squared))) return {};
    if (is("reversed")) return {error, 1, error + 1, error - 1};
    return {error, is("negative") ? -1.0 : 1.0, error - 1, error + 1};
  }
};

struct AnyComparison : Comparison, Accident {
  using Accident::Accident;
  static Description describe() { return Accident::describe(0); }

  [[nodiscard]] Difference compare(const Design& /*design*/, Outcomes a, Outcomes b,
                                   const Context& /*context*/) const override {
    strike("compare");
    if (is("reversed")) return {0, 1, -1, 1};
    return {.value = is("nan") ? undefined : a[0].error - b[0].error,
            .p = is("negative") ? -0.5
                 : is("large")  ? 1.5
                                : 1};
  }
};

/// The target is standard normal, whatever the feature.
struct AnyGenerator : Generator, Accident {
  using Accident::Accident;
  static Description describe() { return Accident::describe(0); }

  [[nodiscard]] Shape shape() const override {
    strike("shape");
    return {is("columns") ? -1 : 1, is("classes") ? 1 : 0};
  }

  void draw(std::span<double> features, std::span<double> targets, const Context& context) const override {
    strike("draw");
    Random random(context.seed());
    for (double& feature : features) feature = is("feature") ? infinity : random.normal();
    for (double& target : targets) target = is("target") ? undefined : random.normal();
  }

  void truth(const Matrix& features, std::span<double> truth, const Context& /*context*/) const override {
    strike("truth");
    for (Index row = 0; row < features.rows; ++row) {
      truth[2 * row] = 0;
      truth[2 * row + 1] = is("variance") ? -1 : 1;
    }
  }
};

/// Tries the first listed point on every split.
struct AnySearch : Search {
  struct Run : SearchRun {
    Run(Accident fate, Proposal only) : accident(std::move(fate)), batch{std::move(only)} {}

    std::vector<Proposal> ask(const Context& /*context*/) override {
      accident.strike("ask");
      return std::exchange(batch, {});
    }

    void tell(const Proposal& /*proposal*/, const Matrix& /*errors*/, const Context& /*context*/) override {
      accident.strike("tell");
    }

    Accident accident;
    std::vector<Proposal> batch;
  };

  static Description describe() { return Accident::describe(0); }
  explicit AnySearch(const Setting& setting) : accident(setting) {}

  [[nodiscard]] Forecast forecast(const Domain& domain) const override {
    accident.strike("forecast");
    if (domain.listed.empty()) throw InvalidInput("it needs lists");
    return {.candidates = 1, .fits = accident.is("no-fits") ? 0 : domain.split_count};
  }

  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& /*context*/) const override {
    accident.strike("start");
    Proposal proposal{{domain.listed.at(0)}, first_indices(domain.split_count)};
    if (accident.is("outside")) proposal.points[0][0] = 0.5;
    if (accident.is("split-twice")) proposal.splits.push_back(0);
    if (accident.is("empty")) proposal.points.clear();
    return std::make_unique<Run>(accident, proposal);
  }

  Accident accident;
};

double poisson_deviance(double count, double mean) {
  return 2 * ((count == 0 ? 0 : count * std::log(count / mean)) - count + mean);
}

struct Poisson : RowLoss<Poisson> {
  static Description describe() { return {.name = "poisson", .summary = "Correct", .capabilities = can::regression}; }
  static Range target_domain() { return at_least(0); }
  static Range prediction_domain() { return above(0); }
  static double loss(double target, const Prediction& prediction) { return poisson_deviance(target, prediction.value); }
};

struct BarePoisson : RowLoss<BarePoisson> {
  static Description describe() {
    return {.name = "bare-poisson", .summary = "Declares no domain", .capabilities = can::regression | can::serial};
  }
  static double loss(double target, const Prediction& prediction) { return poisson_deviance(target, prediction.value); }
};

struct NeverDefined : SetLoss {
  static Description describe() { return {.name = "never", .summary = "Undefined", .capabilities = can::regression}; }
  [[nodiscard]] double score(const Rows& /*rows*/, const Predictions& /*predictions*/) const override {
    return undefined;
  }
};

struct WantsScores : RowLoss<WantsScores> {
  static Description describe() {
    return {.name = "wants-scores", .summary = "Asks the impossible", .capabilities = can::regression | can::scores};
  }
  static double loss(double /*target*/, const Prediction& /*prediction*/) { return 0; }
};

}  // namespace unruly

using namespace unruly;

FOLDWISE_PLUGIN(AnyModel, AnyStep, AnySearch, AnyLoss, AnySplitter, AnyCriterion, AnyEstimator, AnyComparison,
                AnyGenerator, Poisson, BarePoisson, NeverDefined, WantsScores)
