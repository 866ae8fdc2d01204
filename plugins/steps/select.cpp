#include "select.hpp"

#include "entries.hpp"

namespace foldwise::steps {
namespace {

/// The variance of each column that the target explains: that between the class means, or that along a straight line.
std::vector<double> explained_variances(const TrainingSet& training, std::span<const double> shares,
                                        std::span<const double> means) {
  const Rows& rows = training.rows;
  std::vector<double> explained(training.features.columns);
  // Adds the square of each centred column's projection on a vector t. `factors` are the rows' shares times t.
  const auto add_projection = [&](const Indices& chosen, std::span<const double> factors, double squared_norm) {
    if (squared_norm == 0) return;
    const std::vector<double> products = column_sums(training.features, chosen, factors,
                                                     [&](Index column, double value) { return value - means[column]; });
    for (std::size_t column = 0; column < explained.size(); ++column)
      explained[column] += products[column] / squared_norm * products[column];
  };

  if (rows.class_count() > 0) {
    std::vector<Indices> members(rows.class_count());
    for (Index row = 0; row < rows.count(); ++row) members[rows.label(row)].push_back(row);
    const std::vector<double> class_shares = rows.class_shares();
    for (Index label = 0; label < rows.class_count(); ++label)
      add_projection(members[label], shares, class_shares[label]);
  } else {
    const Matrix targets{rows.targets.data(), rows.count(), 1};
    const std::vector<double> mean = entry_means(targets, shares);
    std::vector<double> factors(rows.count());
    for (Index row = 0; row < rows.count(); ++row) factors[row] = shares[row] * (rows.targets[row] - mean[0]);
    add_projection(first_indices(rows.count()), factors, entry_variances(targets, shares, mean)[0]);
  }
  return explained;
}

/// The share R^2 of each column's variance that the target explains, or -1 for a constant column. The F statistic is
/// R^2 / (1 - R^2) times a factor that all columns have in common, so the order is the same.
std::vector<double> explained_shares(const TrainingSet& training) {
  const Matrix& features = training.features;
  const std::vector<double> shares = weight_shares(training.rows);
  const std::vector<double> means = entry_means(features, shares);
  const std::vector<double> variances = entry_variances(features, shares, means);
  std::vector<double> scores = explained_variances(training, shares, means);
  for (Index column = 0; column < features.columns; ++column) {
    const bool varies = variances[column] > 0 && features.factor(column) != 0;
    // Ten decimals are kept, so that a tie is decided by position, and not by the rounding in the sums.
    scores[column] = varies ? std::round(scores[column] / variances[column] * 1e10) / 1e10 : -1;
  }
  return scores;
}

class Selection final : public Transform {
 public:
  Selection(Indices kept, std::vector<NewColumn> columns) : kept_(std::move(kept)), columns_(std::move(columns)) {}

  [[nodiscard]] std::vector<NewColumn> columns() const override { return columns_; }

  NewRows apply(const Matrix& rows, const Context& context) override {
    if (!rows.is_sparse()) return from_dense(rows);
    const bool keeps_zeros =
        std::ranges::all_of(kept_, [&](Index column) { return rows.offset(column) * rows.factor(column) == 0; });
    return keeps_zeros ? stay_sparse(rows) : fill_in(rows, context);
  }

  void save(ByteWriter& state) const override {
    state.write(kept_);
    for (const NewColumn& column : columns_) column.save(state);
  }

 private:
  [[nodiscard]] Index width() const { return std::ssize(kept_); }

  /// The new position of each column of `rows`, or -1.
  [[nodiscard]] Indices places_of(const Matrix& rows) const {
    Indices places(rows.columns, -1);
    for (Index place = 0; place < width(); ++place) places[kept_[place]] = place;
    return places;
  }

  [[nodiscard]] NewRows from_dense(const Matrix& rows) const {
    NewRows chosen(rows.rows, width());
    for (Index row = 0; row < rows.rows; ++row) {
      for (Index place = 0; place < width(); ++place) chosen(row, place) = rows(row, kept_[place]);
    }
    return chosen;
  }

  [[nodiscard]] NewRows stay_sparse(const Matrix& rows) const {
    const Indices places = places_of(rows);
    NewRows chosen = NewRows::sparse(width());
    for (Index row = 0; row < rows.rows; ++row) {
      for_each_entry(rows, row, [&](Index column, double value) {
        if (places[column] >= 0) chosen.add(places[column], value * rows.factor(column));
      });
      chosen.end_row();
    }
    return chosen;
  }

  /// For sparse rows that are centred, and so have no zeros left.
  [[nodiscard]] NewRows fill_in(const Matrix& rows, const Context& context) const {
    context.require_memory(static_cast<double>(rows.rows) * width() * sizeof(double), "centring the selected columns",
                           "Select fewer, or pass --scale none, which keeps them sparse.");
    const Indices places = places_of(rows);
    NewRows chosen(rows.rows, width());
    for (Index row = 0; row < rows.rows; ++row) {
      const auto set = [&](Index column, double value) {
        if (places[column] >= 0) chosen(row, places[column]) = (value - rows.offset(column)) * rows.factor(column);
      };
      for (const Index column : kept_) set(column, 0);
      for_each_entry(rows, row, set);
    }
    return chosen;
  }

  Indices kept_;  ///< Rising.
  std::vector<NewColumn> columns_;
};

}  // namespace

Description Select::describe() {
  return {
      .name = "select",
      .summary = "Keeps the k columns that are most related to the target",
      .details =
          "Each column is judged alone, by its F statistic: that of a one-way analysis of variance for classes, and "
          "that of its correlation with a numeric target. Of equal columns the earlier is kept. Each indicator of a "
          "category is a column of its own. The kept columns keep their names, order and scaling.",
      .capabilities = can::regression | can::classification | can::weights | can::on_numbers | can::on_categories,
      .parameters = {{.name = "k",
                      .summary = "Number of columns to keep",
                      .type = ParameterType::integer,
                      .range = at_least(1),
                      .default_value = "10",
                      .simpler = Simpler::lower}}};
}

std::unique_ptr<Transform> Select::fit(const TrainingSet& training, const Context& context) const {
  Indices kept = first_indices(training.features.columns);
  if (k_ < std::ssize(kept)) {
    const std::vector<double> scores = explained_shares(training);
    std::ranges::nth_element(kept, kept.begin() + k_, {},
                             [&](Index column) { return std::pair(-scores[column], column); });
    kept.resize(k_);
    std::ranges::sort(kept);
  } else if (k_ > std::ssize(kept)) {
    context.warn("select was given fewer columns than its k, and kept them all");
  }
  std::vector<NewColumn> columns;
  for (const Index column : kept) columns.push_back(NewColumn::unchanged(*training.columns[column]));
  return std::make_unique<Selection>(std::move(kept), std::move(columns));
}

std::unique_ptr<Transform> Select::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  Indices kept = state.read_vector<Index>();
  std::vector<NewColumn> columns;
  Index previous = -1;
  for (const Index column : kept) {
    ByteReader::require(column > previous && column < saved.column_count);
    previous = column;
    const NewColumn& loaded = columns.emplace_back(NewColumn::load(state));
    ByteReader::require(loaded.levels.empty() && std::isfinite(loaded.offset + loaded.scale) && loaded.scale > 0);
  }
  ByteReader::require(state.remaining() == 0);
  return std::make_unique<Selection>(std::move(kept), std::move(columns));
}

}  // namespace foldwise::steps
