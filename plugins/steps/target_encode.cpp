#include "target_encode.hpp"

#include "../numerics/state.hpp"
#include "column_name.hpp"
#include "entries.hpp"
#include "level_means.hpp"

namespace foldwise::steps {
namespace {

/// Stands in place of a class when the target is numeric.
constexpr Index no_class = -1;

/// The classes whose shares become columns. With two classes, the share of the positive one determines the other.
Indices encoded_classes(Index class_count) {
  if (class_count == 0) return {no_class};
  return class_count == 2 ? Indices{1} : first_indices(class_count);
}

Response response_of(const Rows& rows, Index label) {
  std::vector<double> values(rows.targets.begin(), rows.targets.end());
  if (label != no_class) {
    for (double& value : values) value = value == static_cast<double>(label) ? 1 : 0;
  }
  std::vector<double> weights = weight_shares(rows);
  const double prior = entry_means({values.data(), rows.count(), 1}, weights)[0];
  for (double& value : values) value -= prior;
  for (double& weight : weights) weight *= static_cast<double>(rows.count());
  return {prior, std::move(values), std::move(weights)};
}

Category category_of(const TrainingSet& training, Index column) {
  const Index missing = training.columns[column]->level_count;
  Category category{Indices(training.features.rows), missing + 1};
  for (Index row = 0; row < training.features.rows; ++row) {
    const double code = training.features(row, column);
    category.levels[row] = std::isnan(code) ? missing : static_cast<Index>(code);
  }
  return category;
}

/// One new column: what each level of one category becomes, for one response.
struct LevelCodes {
  ColumnName column{};  ///< Of the new column.
  double prior = 0;
  double smoothing = 0;
  std::vector<double> means{};  ///< One a level; the last is for a missing value.

  [[nodiscard]] double encoded(double code) const {
    if (std::isnan(code)) return means.back();
    return code >= 0 && code < static_cast<double>(means.size() - 1) ? means[static_cast<Index>(code)] : prior;
  }

  void save(ByteWriter& state) const {
    column.save(state);
    state.write(prior);
    state.write(smoothing);
    state.write(means);
  }

  static LevelCodes load(ByteReader& state) {
    LevelCodes codes{ColumnName::load(state), numerics::read_finite(state), state.read<double>(),
                     state.read_vector<double>()};
    ByteReader::require(codes.smoothing >= 0 && !codes.means.empty());
    ByteReader::require(std::ranges::all_of(codes.means, [](double mean) { return std::isfinite(mean); }));
    return codes;
  }
};

/// The inner splits for cross-fitting. If the rows are too few to split, there are none, and every row gets the prior.
Splits cross_fitting_splits(const Rows& rows, const Context& context) {
  try {
    return context.split("", context.seed(), rows);
  } catch (const InvalidInput&) {
    context.warn("a training set had too few rows, groups or times for target-encode, which gave them all one value");
    return {};
  }
}

class TargetEncoding final : public Transform {
 public:
  /// `codes` holds `responses` entries for the first category, then as many for the second, and so on.
  TargetEncoding(std::vector<LevelCodes> codes, Index responses) : codes_(std::move(codes)), responses_(responses) {}

  [[nodiscard]] std::vector<NewColumn> columns() const override {
    std::vector<NewColumn> made;
    for (const LevelCodes& codes : codes_) made.push_back({codes.column.name, codes.column.source});
    return made;
  }

  NewRows apply(const Matrix& rows, const Context& /*context*/) override {
    NewRows encoded(rows.rows, std::ssize(codes_));
    for (Index row = 0; row < rows.rows; ++row) {
      for (Index place = 0; place < std::ssize(codes_); ++place)
        encoded(row, place) = codes_[place].encoded(rows(row, place / responses_));
    }
    return encoded;
  }

  /// Cross-fitting. A level's mean must not include the row's own target, or the model would learn to trust that mean
  /// too much. So each row is encoded from the training rows of the inner split that tests it. A row that no split
  /// tests, such as the earliest rows under time splits, gets the prior.
  /// All splits share one prior. A prior for each split would be high exactly when its test fold's targets are low, and
  /// a model could exploit that leak.
  NewRows apply_to_training(const TrainingSet& training, const Context& context) override {
    const Index row_count = training.features.rows;
    const Splits splits = cross_fitting_splits(training.rows, context);
    std::vector<Indices> sources;
    for (const Split& split : splits) sources.push_back(split.training_rows(row_count));

    NewRows encoded(row_count, std::ssize(codes_));
    const Indices classes = encoded_classes(training.rows.class_count());
    for (Index column = 0; column < training.features.columns; ++column) {
      const Category category = category_of(training, column);
      for (Index index = 0; index < responses_; ++index) {
        context.throw_if_cancelled();
        const Response response = response_of(training.rows, classes[index]);
        const Index place = column * responses_ + index;
        for (Index row = 0; row < row_count; ++row) encoded(row, place) = response.prior;
        for (std::size_t split = 0; split < splits.size(); ++split) {
          const std::vector<double> means = smoothed_means(category, response, sources[split], codes_[place].smoothing);
          for (const Index row : splits[split].test) encoded(row, place) = means[category.levels[row]];
        }
      }
    }
    return encoded;
  }

  void save(ByteWriter& state) const override {
    for (const LevelCodes& codes : codes_) codes.save(state);
  }

 private:
  std::vector<LevelCodes> codes_;
  Index responses_;
};

}  // namespace

Description TargetEncode::describe() {
  return {.name = "target-encode",
          .summary = "Replaces each level of a category by its mean target",
          .details =
              "A level of n training rows becomes (n mean + smoothing prior) / (n + smoothing), where the prior is the "
              "mean of all the training rows. For classes the mean is the share of the positive class, or one column "
              "for the share of each of several. The training rows themselves are cross-fitted: each is encoded from "
              "other folds, which honour groups and time. A missing value is a level, and a new level gets the prior.",
          .capabilities = can::regression | can::classification | can::weights | can::on_categories | can::categories |
                          can::gaps | can::new_levels,
          .parameters = {{.name = "smoothing",
                          .summary = "Shrinkage of each level towards the overall mean, in rows; by default estimated",
                          .range = at_least(0),
                          .simpler = Simpler::higher}}};
}

TargetEncode::TargetEncode(const Setting& setting) {
  if (setting.has("smoothing")) smoothing_ = setting.real("smoothing");
}

std::unique_ptr<Transform> TargetEncode::fit(const TrainingSet& training, const Context& context) const {
  const Rows& rows = training.rows;
  const Indices all_rows = first_indices(rows.count());
  const Indices classes = encoded_classes(rows.class_count());
  std::vector<LevelCodes> codes;
  for (Index column = 0; column < training.features.columns; ++column) {
    const Category category = category_of(training, column);
    for (const Index label : classes) {
      context.throw_if_cancelled();
      const Response response = response_of(rows, label);
      const double smoothing = smoothing_ ? *smoothing_ : estimated_smoothing(category, response);
      const NewColumn made = ColumnName::of(training, column)
                                 .part(label == no_class ? "mean" : std::string("share of ") + rows.class_names[label]);
      codes.push_back({{made.name, made.source},
                       response.prior,
                       smoothing,
                       smoothed_means(category, response, all_rows, smoothing)});
    }
  }
  return std::make_unique<TargetEncoding>(std::move(codes), std::ssize(classes));
}

std::unique_ptr<Transform> TargetEncode::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  const Index responses = std::ssize(encoded_classes(saved.class_count));
  return std::make_unique<TargetEncoding>(load_each_column<LevelCodes>(state, saved.column_count * responses),
                                          responses);
}

}  // namespace foldwise::steps
