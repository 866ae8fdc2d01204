#include "tables.hpp"

namespace foldwise::testing {
namespace {

using Numbers = std::vector<double>;

/// The scores of the training rows are single precision.
constexpr double rounding = 1e-5;

std::string stumps(const std::string& more) { return "boost:leaves=2:leaf=1:rows=1:" + more; }

/// A loss that does nothing but name an objective.
class NamingLoss {
 public:
  explicit NamingLoss(Index family) : objective_{sizeof(fw_objective), family, 0} {
    component_.name = "naming";
    component_.query = [](const fw_component* /*component*/, const char* id) -> const void* {
      static const fw_loss_objective table{sizeof(fw_loss_objective), [](const fw_instance* loss, fw_objective* named) {
                                             *named = *reinterpret_cast<const fw_objective*>(loss);
                                           }};
      return std::string_view(id) == FW_LOSS_OBJECTIVE ? &table : nullptr;
    };
  }

  [[nodiscard]] LossHandle handle() const { return {&component_, reinterpret_cast<const fw_instance*>(&objective_)}; }

 private:
  fw_component component_{};
  fw_objective objective_;
};

Numbers fitted_under(const LossHandle& loss, const Numbers& targets, const std::string& spec) {
  MixedSample table = counting_sample(targets);
  table.loss = loss;
  return table.fitted_values(spec).values;
}

Numbers fitted_under(std::string_view loss, const Numbers& targets, const std::string& spec) {
  return fitted_under(as_loss(instance("loss", loss)), targets, spec);
}

TEST_CASE("three rounds under the squared error are those of a hand calculation") {
  // The mean is 5. With rate 1/2 and lambda 1, a leaf adds half of (its summed residuals) / (its rows + 1).
  //
  //   residuals                      rows on the left   left adds   right adds
  //   -5, -3, 1, 7                   2                  -4/3        4/3
  //   (-11, -5, -1, 17) / 3          3                  -17/24      17/12
  //   (-71, -23, 9, 102) / 24        2                  -47/72      37/48
  const MixedSample table = counting_sample({0, 2, 6, 12});
  const auto after = [&](const std::string& trees) {
    return table.fitted_values(stumps("rate=0.5:lambda=1:trees=" + trees)).values;
  };
  CHECK(distance(after("1"), Numbers{11.0 / 3, 11.0 / 3, 19.0 / 3, 19.0 / 3}) < rounding);
  CHECK(distance(after("2"), Numbers{71.0 / 24, 71.0 / 24, 135.0 / 24, 186.0 / 24}) < rounding);
  CHECK(distance(after("3"), Numbers{166.0 / 72, 166.0 / 72, 307.0 / 48, 409.0 / 48}) < rounding);
}

TEST_CASE("two rounds under the log loss are those of a hand calculation") {
  // At p = 1/2 the right leaf has G = -1 and H = 1/2. Then, at its new p, it has G = 2 (p - 1) and H = 2 p (1 - p).
  const double first = 1 / (0.5 + 1);
  const double p = 1 / (1 + std::exp(-first));
  const double second = first + 2 * (1 - p) / (2 * p * (1 - p) + 1);
  const auto found = counting_sample({0, 0, 1, 1}, 2).predict(stumps("rate=1:lambda=1:trees=2"), {1, 4});
  CHECK(distance(found.scores, Numbers{-second, second}) < rounding);
  CHECK(found.probabilities[3] == doctest::Approx(1 / (1 + std::exp(-second))));
  CHECK(found.values == Numbers{0, 1});
}

TEST_CASE("a round of three classes adds a tree for each") {
  // At p = 1/3 every hessian is (3/2) (2/9) = 1/3. A class's own row steps by (2/3) / (1/3), and the others by -1.
  const MixedSample table = counting_sample({0, 1, 2}, 3);
  const std::string spec = "boost:leaves=3:leaf=1:rows=1:rate=1:lambda=0:trees=1";
  const double total = std::exp(2) + 2 * std::exp(-1);
  CHECK(distance(table.predict(spec, {2}).probabilities,
                 Numbers{std::exp(-1) / total, std::exp(2) / total, std::exp(-1) / total}) < rounding);
  CHECK(fact_of(table.sample, spec, "trees.count") == 3);
}

TEST_CASE("the leaf with the highest gain is split first") {
  const MixedSample table = counting_sample({0, 1, 100, 110});
  const auto found = table.fitted_values("boost:leaves=3:leaf=1:rows=1:rate=1:lambda=0:trees=1");
  CHECK(distance(found.values, Numbers{0.5, 0.5, 100, 110}) < rounding);
}

TEST_CASE("one full step of boosting is the tree of the same leaves") {
  // Boosting subtracts histograms, where a tree sums every node afresh.
  MixedSample table = mixed_sample(2000, 0, 1);
  table.level_counts.clear();
  CHECK(distance(table.fitted_values("boost:leaves=1000:leaf=30:rows=1:rate=1:lambda=0:trees=1").values,
                 table.fitted_values("tree:leaf=30").values) < rounding);
}

TEST_CASE("columns of a few values, which share a byte, give the same tree") {
  MixedSample table{gaussian_sample(6000, 12, 0, 1)};
  Random random(1);
  for (Index at = 0; at < std::ssize(table.sample.features); ++at) {
    double& cell = table.sample.features[at];
    const Index highest = at % 12 / 2;
    cell = std::clamp<double>(std::floor(2 * cell), -1, highest);
    if (at % 3 == 0 && random.below(10) == 0) cell = undefined;
  }
  const std::string step = "boost:leaves=1000:leaf=100:rows=1:rate=1:lambda=0:trees=1";
  CHECK(distance(table.fitted_values(step).values, table.fitted_values("tree:leaf=100").values) < rounding);

  // A tree that draws some of a byte's columns leaves nothing of the others behind for the next tree.
  for (Index row = 0; row < 6000; ++row)
    table.sample.targets[row] = table.sample.features[12 * row + 1] + table.sample.features[12 * row + 4];
  CHECK(distance(table.fitted_values("boost:features=0.5:trees=60:rate=1:lambda=0").values, table.sample.targets) <
        1e-3);
}

TEST_CASE("a leaf steps to the minimizer of the study's loss") {
  const std::string step = "boost:leaves=2:leaf=5:rows=1:rate=1:lambda=0:trees=1";
  const Numbers targets{1, 2, 3, 5, 14, 21, 22, 23, 25, 59};
  const auto sides = [](const Numbers& fitted) { return Numbers{fitted.front(), fitted.back()}; };
  CHECK(distance(sides(fitted_under("squared", targets, step)), Numbers{5, 30}) < rounding);
  CHECK(distance(sides(fitted_under("absolute", targets, step)), Numbers{3, 23}) < rounding);
  CHECK(distance(sides(fitted_under("pinball:tau=0.7", targets, step)), Numbers{5, 25}) < rounding);
  // The distances from the median, clipped at 3, are -2, -1, 0, 2 and 3.
  CHECK(distance(sides(fitted_under("huber:delta=3", targets, step)), Numbers{3.4, 23.4}) < rounding);
  // This loss names no objective.
  CHECK(distance(sides(fitted_under("epsilon-insensitive", targets, step)), Numbers{5, 30}) < rounding);
}

TEST_CASE("the Poisson and gamma objectives step on the scale of logarithms") {
  // Half a step from the mean 4 towards the leaves' means 1 and 7 is their geometric middle.
  for (const Index family : {FW_OBJECTIVE_POISSON, FW_OBJECTIVE_GAMMA}) {
    const Numbers found =
        fitted_under(NamingLoss(family).handle(), {0.5, 1.5, 6, 8}, stumps("rate=0.5:lambda=0:trees=1"));
    CHECK(distance(found, Numbers{2, 2, std::sqrt(28), std::sqrt(28)}) < rounding);
  }
}

TEST_CASE("the Poisson objective weighs differences, and the gamma objective ratios") {
  // The first round splits the first column, and the second round the second.
  const auto fitted = [](Index family) {
    const NamingLoss loss(family);
    const MixedSample table{{{0, 0, 0, 1, 1, 0, 1, 1}, {1, 4, 100, 100}}, {}, loss.handle()};
    return table.fitted_values(stumps("rate=1:lambda=0:trees=2")).values;
  };
  // The first round gives 2.5 and 100. Poisson's second multiplies by sum y / sum m, and gamma's by the mean of y / m.
  CHECK(fitted(FW_OBJECTIVE_POISSON)[0] == doctest::Approx(2.5 * 101 / 102.5));
  CHECK(fitted(FW_OBJECTIVE_GAMMA)[0] == doctest::Approx(2.5 * (0.4 + 1) / 2));
}

TEST_CASE("counts of 0 are predicted above 0, and negative ones are refused") {
  const NamingLoss poisson(FW_OBJECTIVE_POISSON);
  for (const Numbers& targets : {Numbers{0, 0, 3, 4}, {0, 0, 0, 0}}) {
    const double lowest = fitted_under(poisson.handle(), targets, stumps("rate=1:lambda=0:trees=200"))[0];
    CHECK(lowest > 0);
    CHECK(lowest < 1e-6);
  }
  CHECK_THROWS_AS(fitted_under(poisson.handle(), {-1, 2}, stumps("trees=1")), InvalidInput);
}

TEST_CASE("the unit of the targets does not matter") {
  const MixedSample table = mixed_sample(300, 0, 1);
  for (const double unit : {0x1p-200, 0x1p200}) {
    MixedSample scaled = table;
    for (double& target : scaled.sample.targets) target *= unit;
    Numbers found = scaled.fitted_values("boost:trees=20").values;
    for (double& value : found) value /= unit;
    CHECK(found == table.fitted_values("boost:trees=20").values);
  }
}

TEST_CASE("rows that a tree did not draw still move with it") {
  // Were they left behind, later trees would add the same step again and overshoot.
  Numbers targets(200, 0);
  std::fill(targets.begin() + 100, targets.end(), 1);
  const MixedSample table{{targets, targets}};
  const auto found = table.predict("boost:leaves=2:leaf=1:rows=0.5:rate=0.5:lambda=0:trees=3", {0, 1});
  CHECK(distance(found.values, Numbers{1.0 / 16, 15.0 / 16}) < rounding);
}

TEST_CASE("patience stops before the noise is memorized, and then fits to all the rows") {
  for (const Index classes : {0, 2, 3}) {
    const Sample sample = gaussian_sample(500, 5, classes, 1);
    const std::string patient = "boost:trees=1000:patience=20";
    const auto rounds = static_cast<Index>(fact_of(sample, patient, "trees.count")) / (classes == 3 ? 3 : 1);
    CHECK(rounds > 3);
    CHECK(rounds < 100);
    const MixedSample table{sample};
    CHECK(distance(table.fitted_values(patient), table.fitted_values("boost:trees=" + std::to_string(rounds))) == 0);
  }
}

TEST_CASE("early stopping keeps groups together") {
  // The target is noise, but each row has nine copies. Only a split that parts them sees a gain in memorizing it.
  Indices copies;
  for (Index row = 0; row < 2000; ++row) copies.push_back(row / 10);
  Sample sample = gaussian_sample(200, 3, 0, 1);
  sample.targets = gaussian_sample(200, 1, 0, 77).targets;
  sample = sample.subset(copies);
  const std::string spec = "boost:trees=100:patience=10:leaf=1";
  CHECK(fact_of(sample, spec, "trees.count") == 100);
  sample.groups = copies;
  CHECK(fact_of(sample, spec, "trees.count") < 10);
}

TEST_CASE("early stopping is judged on the latest rows") {
  // Every fifth row is late, and follows the opposite rule. Each round helps a random fifth, and harms the latest.
  Sample sample;
  Numbers times;
  for (Index row = 0; row < 1000; ++row) {
    const bool is_late = row % 5 == 0;
    const double sign = row % 2 == 0 ? 1 : -1;
    sample.features.push_back(sign);
    sample.targets.push_back(is_late ? -sign : sign);
    times.push_back(static_cast<double>(is_late ? row + 1000 : row));
  }
  const std::string spec = "boost:trees=100:patience=10";
  CHECK(fact_of(sample, spec, "trees.count") > 5);
  sample.times = times;
  CHECK(fact_of(sample, spec, "trees.count") == 1);
}

TEST_CASE("rows that cannot be split for early stopping get every tree, and a warning") {
  Sample sample = gaussian_sample(30, 2, 0, 1);
  sample.groups.assign(30, 0);
  Call call(services());
  const auto fitted = model("boost:trees=7:patience=2").fit(sample.training({.facts = true}), call);
  CHECK(lookup(fitted->facts(), "trees.count") == 7);
  CHECK(call.warnings().size() == 1);
}

TEST_CASE("the portfolio follows the rows, the classes and the effort") {
  const auto settings = [](Index rows, Index class_count, Index effort) {
    const DataSummary data{.size = sizeof(DataSummary),
                           .rows = rows,
                           .columns = 10,
                           .class_count = class_count,
                           .mean_weight = 1,
                           .effort = effort};
    return models("boost", &data).size();
  };
  // The numbers of trees are 10, 20, 30, 50, 75, 100, 150, 200, 300, 450, 650, 1000, 1400, 2000, 2800 and 4000.
  CHECK(settings(50, 0, FW_EFFORT_NORMAL) == 3 * 8);
  CHECK(settings(900, 2, FW_EFFORT_NORMAL) == 3 * 10);
  CHECK(settings(50'000, 2, FW_EFFORT_NORMAL) == 4 * 13);
  CHECK(settings(50'000, 26, FW_EFFORT_NORMAL) == 4 * 10);
  CHECK(settings(50'000, 2, FW_EFFORT_QUICK) == 4 * 10);
  CHECK(settings(50'000, 2, FW_EFFORT_THOROUGH) == 7 * 16);
}

}  // namespace
}  // namespace foldwise::testing
