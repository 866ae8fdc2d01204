#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>
#include <foldwise/host/dataset.hpp>
#include <set>

#include "data/assembly.hpp"
#include "data/limits.hpp"
#include "data/read/reader.hpp"
#include "options/messages.hpp"
#include "system/threads.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

/// Arrays become a table like any other, so that one set of rules serves both.
class ArrayTable {
 public:
  explicit ArrayTable(const Arrays& arrays)
      : arrays_(arrays), roles_{.categorical = arrays.categorical, .task = arrays.task, .positive = arrays.positive} {
    const Matrix& features = arrays.features;
    if (features.values == nullptr || features.rows <= 0 || features.columns <= 0)
      throw InvalidInput("the features are empty.");
    if (!arrays.names.empty() && std::ssize(arrays.names) != features.columns) {
      throw InvalidInput(fmt::format("there are {} names for {} features.", arrays.names.size(), features.columns));
    }
    for (Index column = 0; column < features.columns; ++column) {
      roles_.features.push_back(
          add_column(arrays.names.empty() ? fmt::format("x{}", column + 1) : arrays.names[column]));
    }
    roles_.target = add_role("target", arrays.targets, true);
    roles_.weight = add_role("weight", arrays.weights, false);
    roles_.time = add_role("time", arrays.times, false);
    roles_.group = add_role("group", dense_groups(), false);
    fill_cells();
  }

  [[nodiscard]] std::shared_ptr<const Data> assembled() && { return assemble(std::move(table_), nullptr, roles_, {}); }

 private:
  /// Ranks, since a double cannot hold every 64-bit id.
  [[nodiscard]] std::vector<double> dense_groups() const {
    Indices sorted(arrays_.groups.begin(), arrays_.groups.end());
    std::sort(sorted.begin(), sorted.end());
    std::vector<double> ranks;
    for (const Index group : arrays_.groups)
      ranks.push_back(static_cast<double>(std::lower_bound(sorted.begin(), sorted.end(), group) - sorted.begin()));
    return ranks;
  }

  std::string add_column(const std::string& name) {
    if (!names_.insert(name).second) throw InvalidInput(fmt::format("two features are named {}.", name));
    table_.columns.push_back({{.name = name}});
    return table_.form.names.emplace_back(name);
  }

  std::string add_role(std::string name, std::span<const double> values, bool required) {
    if (values.empty() && !required) return {};
    if (std::ssize(values) != table_.rows) {
      throw InvalidInput(fmt::format("there are {} {}s for {} rows of features.", values.size(), name, table_.rows));
    }
    role_values_.emplace_back(values.begin(), values.end());
    while (names_.contains(name)) name += '_';
    return add_column(name);
  }

  [[nodiscard]] double cell(Index row, Index column) const {
    const Matrix& features = arrays_.features;
    return column < features.columns ? features(row, column) : role_values_[column - features.columns][row];
  }

  void fill_cells() {
    table_.cells = Buffer(table_.rows * table_.width());
    table_.line = [](Index row) { return row + 1; };
    table_.means_missing = [](std::string_view text, Index /*column*/) { return text.ends_with("nan"); };
    table_.spell = [this, width = table_.width()](Index row, Fields& fields) {
      fields.clear();
      for (Index column = 0; column < width; ++column)
        fields.cells.push_back(fields.unescaped.emplace_back(exact_text(cell(row, column))));
    };
    for (Index row = 0; row < table_.rows; ++row) {
      for (Index column = 0; column < table_.width(); ++column) {
        const double value = cell(row, column);
        if (std::abs(value) > limits::magnitude)
          throw InvalidInput(table_.place(row, column) +
                             ": the value is infinite or beyond 1e150. Use NaN for a missing one.");
        table_.at(row, column) = value;
        ++(std::isnan(value) ? table_.columns[column].missing : table_.columns[column].numbers);
      }
    }
  }

  const Arrays& arrays_;
  Roles roles_;
  Table table_{.file = "the arrays", .rows = arrays_.features.rows};
  std::set<std::string> names_;
  std::vector<std::vector<double>> role_values_;
};

}  // namespace

Dataset::Dataset(const Arrays& arrays) : data_(ArrayTable(arrays).assembled()) {}

Dataset Dataset::read(const std::filesystem::path& file, const Roles& roles, const ReadOptions& options,
                      const std::filesystem::path& test) {
  if (!test.empty() && !roles.fold.empty())
    throw InvalidInput(compose("[test] and [fold] both give the outer splits. Leave one of them out."));
  std::shared_ptr<const Data> data;
  with_threads(options.jobs, [&] {
    Table table = read_table(file, options);
    const std::optional<Table> further =
        test.empty() ? std::nullopt : std::optional(read_table(test, options, precedent_of(table, roles)));
    data = assemble(std::move(table), further ? &*further : nullptr, roles, options);
  });
  return Dataset(std::move(data));
}

DataInfo Dataset::info() const { return data_->info(); }

}  // namespace foldwise
