#include "calendar.hpp"

#include <array>
#include <chrono>

#include "column_name.hpp"

namespace foldwise::steps {
namespace {

constexpr double seconds_a_year = std::chrono::seconds(std::chrono::years(1)).count();

constexpr std::array month_names{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
constexpr std::array weekday_names{"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"};
constexpr std::array hour_names{"00", "01", "02", "03", "04", "05", "06", "07", "08", "09", "10", "11",
                                "12", "13", "14", "15", "16", "17", "18", "19", "20", "21", "22", "23"};

/// A periodic part of a date, such as the month. A position in the cycle is an index into `levels`.
struct Cycle {
  const char* name;
  std::span<const char* const> levels;
};

constexpr std::array<Cycle, 3> cycles{{{"month", month_names}, {"weekday", weekday_names}, {"hour", hour_names}}};

/// Where a time, in seconds since 1970, lies in each of `cycles`.
std::array<Index, cycles.size()> cycle_positions(double time) {
  namespace chrono = std::chrono;
  // Months and weekdays repeat after 400 years, so the remainder brings any time into the range of std::chrono.
  const auto whole_seconds = static_cast<Index>(std::floor(std::fmod(time, 400 * seconds_a_year)));
  const chrono::sys_seconds moment{chrono::seconds(whole_seconds)};
  const auto day = chrono::floor<chrono::days>(moment);
  return {static_cast<unsigned>(chrono::year_month_day(day).month()) - 1, chrono::weekday(day).iso_encoding() - 1,
          chrono::floor<chrono::hours>(moment - day).count()};
}

/// For each position of a cycle, the index in `seen` of the nearest position, where December is next to January. Of two
/// that are equally near, the earlier one wins.
std::vector<double> nearest_levels(const Indices& seen, Index length) {
  std::vector<double> levels;
  for (Index position = 0; position < length; ++position) {
    const auto distance = [&](Index other) {
      const Index back = (position - other + length) % length;
      return std::pair(std::min(back, length - back), back);
    };
    levels.push_back(static_cast<double>(std::ranges::min_element(seen, {}, distance) - seen.begin()));
  }
  return levels;
}

/// What varies among the training rows of one column of dates.
struct DateParts {
  ColumnName column{};
  bool has_trend = false;
  /// For each cycle, the sorted positions that occur in the training rows. It is empty if only one occurs.
  std::array<Indices, cycles.size()> seen{};

  static DateParts learn(const TrainingSet& training, Index column) {
    double first = infinity;
    double last = -infinity;
    std::array<std::array<bool, hour_names.size()>, cycles.size()> occurs{};
    for (Index row = 0; row < training.features.rows; ++row) {
      const double time = training.features(row, column);
      if (std::isnan(time)) continue;
      first = std::min(first, time);
      last = std::max(last, time);
      const auto positions = cycle_positions(time);
      for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) occurs[cycle][positions[cycle]] = true;
    }
    DateParts parts{ColumnName::of(training, column), first < last};
    for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) {
      for (Index position = 0; position < std::ssize(occurs[cycle]); ++position) {
        if (occurs[cycle][position]) parts.seen[cycle].push_back(position);
      }
      if (parts.seen[cycle].size() == 1) parts.seen[cycle].clear();
    }
    return parts;
  }

  void describe(std::vector<NewColumn>& made) const {
    if (has_trend) made.push_back(column.part("trend"));
    for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) {
      if (seen[cycle].empty()) continue;
      made.push_back(column.part(cycles[cycle].name));
      for (const Index position : seen[cycle]) made.back().levels.emplace_back(cycles[cycle].levels[position]);
    }
  }

  void save(ByteWriter& state) const {
    column.save(state);
    state.write<Index>(has_trend ? 1 : 0);
    for (const Indices& positions : seen) state.write(positions);
  }

  static DateParts load(ByteReader& state) {
    DateParts parts{ColumnName::load(state), state.read<Index>() != 0};
    for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) {
      parts.seen[cycle] = state.read_vector<Index>();
      Index previous = -1;
      for (const Index position : parts.seen[cycle]) {
        ByteReader::require(position > previous && position < std::ssize(cycles[cycle].levels));
        previous = position;
      }
    }
    return parts;
  }
};

class DateSplitting final : public Transform {
 public:
  explicit DateSplitting(std::vector<DateParts> dates) : dates_(std::move(dates)) {}

  [[nodiscard]] std::vector<NewColumn> columns() const override {
    std::vector<NewColumn> made;
    for (const DateParts& date : dates_) date.describe(made);
    return made;
  }

  NewRows apply(const Matrix& rows, const Context& /*context*/) override {
    NewRows parts(rows.rows, std::ssize(columns()));
    Index next = 0;
    for (Index column = 0; column < rows.columns; ++column) {
      const auto add_part = [&](const auto& part_of) {
        for (Index row = 0; row < rows.rows; ++row)
          parts(row, next) = std::isnan(rows(row, column)) ? undefined : part_of(rows(row, column));
        ++next;
      };
      const DateParts& date = dates_[column];
      if (date.has_trend) add_part([](double time) { return 1970 + time / seconds_a_year; });
      for (std::size_t cycle = 0; cycle < cycles.size(); ++cycle) {
        if (date.seen[cycle].empty()) continue;
        const std::vector<double> levels = nearest_levels(date.seen[cycle], std::ssize(cycles[cycle].levels));
        add_part([&](double time) { return levels[cycle_positions(time)[cycle]]; });
      }
    }
    return parts;
  }

  void save(ByteWriter& state) const override {
    for (const DateParts& date : dates_) date.save(state);
  }

 private:
  std::vector<DateParts> dates_;
};

}  // namespace

Description Calendar::describe() {
  return {.name = "calendar",
          .summary = "The trend, month, weekday and hour of dates",
          .details =
              "The trend is the time in years, such as 2024.5. The month, the weekday and the hour are categories, by "
              "the clock time as it was written. A part that is constant among the training rows is left out. A month, "
              "weekday or hour that they lack counts as the nearest one that they have, and of two as the earlier. A "
              "missing date is missing in every part.",
          .capabilities = can::regression | can::classification | can::on_dates | can::gaps};
}

std::unique_ptr<Transform> Calendar::fit(const TrainingSet& training, const Context& /*context*/) const {
  std::vector<DateParts> dates;
  for (Index column = 0; column < training.features.columns; ++column)
    dates.push_back(DateParts::learn(training, column));
  return std::make_unique<DateSplitting>(std::move(dates));
}

std::unique_ptr<Transform> Calendar::load(const SavedState& saved, const Context& /*context*/) const {
  ByteReader state(saved.bytes);
  return std::make_unique<DateSplitting>(load_each_column<DateParts>(state, saved.column_count));
}

}  // namespace foldwise::steps
