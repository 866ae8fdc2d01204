#include "read/array_source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <foldwise/errors.hpp>
#include <set>
#include <utility>

#include "read/limits.hpp"
#include "read/memory/rows.hpp"
#include "text/numbers.hpp"

namespace foldwise {
namespace {

/// Groups become their ranks, since a double cannot hold every 64-bit id.
std::vector<double> ranks_of(std::span<const Index> groups) {
  Indices sorted(groups.begin(), groups.end());
  std::sort(sorted.begin(), sorted.end());
  std::vector<double> ranks;
  for (const Index group : groups)
    ranks.push_back(static_cast<double>(std::lower_bound(sorted.begin(), sorted.end(), group) - sorted.begin()));
  return ranks;
}

std::vector<std::string> feature_names(const Arrays& arrays) {
  std::set<std::string_view> seen;
  for (const std::string& name : arrays.names) {
    if (!seen.insert(name).second) throw InvalidInput(fmt::format("two features are named {}.", name));
  }
  return names_of_matrix(arrays.names, arrays.features.columns);
}

}  // namespace

ArraySource::ArraySource(const Arrays& arrays)
    : features_(arrays.features),
      roles_{.categorical = arrays.categorical,
             .task = arrays.task,
             .positive = arrays.positive,
             .dates = arrays.dates,
             .sides = arrays.sides},
      group_ranks_(ranks_of(arrays.groups)) {
  if (features_.values == nullptr || features_.rows <= 0 || features_.columns <= 0)
    throw InvalidInput("the features are empty.");
  roles_.features = header_.names = feature_names(arrays);
  Indices sides;
  for (const std::string& side : arrays.sides) sides.push_back(header_.require(side, "a side column"));
  for (const Index column : sides) std::erase(roles_.features, header_.names[column]);
  if (roles_.features.empty()) throw InvalidInput("every column is a side column, so no feature is left.");
  roles_.target = add_role("target", arrays.targets);
  if (!arrays.weights.empty()) roles_.weight = add_role("weight", arrays.weights);
  if (!arrays.times.empty()) roles_.time = add_role("time", arrays.times);
  if (!arrays.groups.empty()) roles_.group = add_role("group", group_ranks_);
}

std::string ArraySource::add_role(std::string name, std::span<const double> values) {
  if (std::ssize(values) != features_.rows)
    throw InvalidInput(fmt::format("there are {} {}s for {} rows of features.", values.size(), name, features_.rows));
  role_values_.push_back(values);
  while (std::find(header_.names.begin(), header_.names.end(), name) != header_.names.end()) name += '_';
  return header_.names.emplace_back(name);
}

Table ArraySource::next(const TableRequest& request) {
  Table table{header_};
  table.rows = std::exchange(done_, true) ? 0 : features_.rows;
  for (const Cells& cells : Cells::allocate(table.width(), table.rows))
    table.columns.push_back({.name = table.names[table.columns.size()], .cells = cells});

  for (Index row = 0; row < table.rows; ++row) {
    for (Index column = 0; column < table.width(); ++column) {
      const double value =
          column < features_.columns ? features_(row, column) : role_values_[column - features_.columns][row];
      if (std::abs(value) > limits::magnitude) {
        throw InvalidInput(table.place(row, column) +
                           ": the value is infinite or beyond 1e150. Use NaN for a missing one.");
      }
      TableColumn& about = table.columns[column];
      about.cells[row] = value;
      ++(std::isnan(value) ? about.missing : about.numbers);
    }
  }
  for (const Index column : request.written) {
    TableColumn& about = table.columns[column];
    for (const double value : about.cells.values()) about.written.append(exact_text(value), std::isnan(value));
  }
  return table;
}

}  // namespace foldwise
