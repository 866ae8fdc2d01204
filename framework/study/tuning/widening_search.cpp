#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "registry/ranges.hpp"
#include "registry/search_space.hpp"
#include "study/tuning/search.hpp"

namespace foldwise {
namespace {

/// When a search is extended along a parameter, and how often.
struct Patience {
  double least_gain;  ///< The relative gain that the edge value must show over its neighbour.
  int most_extensions;
};

/// An integer parameter usually counts something that costs time, such as trees, so it is extended more sparingly.
Patience patience_with(const Parameter& parameter) {
  return parameter.type == ParameterType::integer ? Patience{0.01, 2} : Patience{0.002, 4};
}

/// Continues the geometric series `inner`, `end` for up to a decade and at most five values: 0.1 and 0.01 give 0.001.
/// An integer parameter gets one value. Values outside the parameter's range are left out.
std::vector<double> numbers_beyond(const Parameter& parameter, double inner, double end) {
  if (inner <= 0 || end <= 0) return {};
  const bool whole = parameter.type == ParameterType::integer;
  const double ratio = end / inner;
  const int count = whole ? 1 : static_cast<int>(std::clamp(1.01 / std::abs(std::log10(ratio)), 1.0, 5.0));
  std::vector<double> numbers;
  for (int step = 1; step <= count; ++step) {
    const double exact = end * std::pow(ratio, step);
    const double number = whole ? std::round(exact) : exact;
    if (std::isfinite(number) && number != end && contains(parameter.range, number)) numbers.push_back(number);
  }
  return numbers;
}

Setting with_value(Setting setting, const Value& value) {
  *std::ranges::find(setting.values, value.name, &Value::name) = value;
  return setting;
}

class WideningSearch final : public SettingSearch {
 public:
  WideningSearch(std::unique_ptr<SettingSearch> search, const Grid& grid, Index split_count)
      : search_(std::move(search)), grid_(grid), split_count_(split_count) {}

  std::vector<SettingProposal> ask() override {
    if (search_) {
      if (std::vector<SettingProposal> batch = search_->ask(); !batch.empty()) return batch;
      search_.reset();
    }
    const auto best = std::ranges::min_element(tried_, {}, &Tried::mean_error);
    if (best == tried_.end() || !std::isfinite(best->mean_error())) return {};
    std::vector<SettingProposal> batch;
    for (const Axis& axis : grid_.axes) {
      if (std::vector<Setting> further = settings_beyond(*best, axis); !further.empty())
        batch.push_back({std::move(further), first_indices(split_count_), true});
    }
    return batch;
  }

  void tell(const SettingProposal& proposal, const Matrix& errors) override {
    if (search_) search_->tell(proposal, errors);
    for (Index column = 0; column < errors.columns; ++column) {
      const Setting& setting = proposal.settings[column];
      const auto [entry, is_new] = places_.emplace(setting_key(setting), tried_.size());
      if (is_new) tried_.push_back({setting, std::vector<double>(split_count_, undefined)});
      for (Index row = 0; row < errors.rows; ++row)
        tried_[entry->second].errors[proposal.splits[row]] = errors(row, column);
    }
  }

 private:
  struct Tried {
    Setting setting;
    std::vector<double> errors;  ///< NaN where it was not tried.

    /// Infinite unless it has an error on every split.
    [[nodiscard]] double mean_error() const {
      const double sum = std::accumulate(errors.begin(), errors.end(), 0.0);
      return std::isnan(sum) ? infinity : sum / static_cast<double>(errors.size());
    }

    /// The relative gain, (other - own) / |own|, of the errors summed over the splits that `other` was tried on.
    [[nodiscard]] double gain_over(const Tried& other) const {
      double own = 0;
      double theirs = 0;
      for (std::size_t split = 0; split < errors.size(); ++split) {
        if (std::isnan(other.errors[split])) continue;
        own += errors[split];
        theirs += other.errors[split];
      }
      return (theirs - own) / std::abs(own);
    }
  };

  /// Among the tried settings that differ from `best` only in this parameter, the nearest one. Null unless `best` lies
  /// at an end of them.
  [[nodiscard]] const Tried* inner_neighbour(const Tried& best, const Value& value) const {
    const std::string key = setting_key(best.setting);
    std::map<double, const Tried*> line;
    for (const Tried& one : tried_) {
      const Value* own = one.setting.find(value.name);
      if (own != nullptr && setting_key(with_value(one.setting, value)) == key) line[own->number] = &one;
    }
    if (line.size() < 2) return nullptr;
    if (line.begin()->second == &best) return std::next(line.begin())->second;
    return line.rbegin()->second == &best ? std::next(line.rbegin())->second : nullptr;
  }

  std::vector<Setting> settings_beyond(const Tried& best, const Axis& axis) {
    const Parameter& parameter = *axis.parameter;
    const Value* value = best.setting.find(parameter.name);
    if (!parameter.open_ended || axis.typed || value == nullptr || std::isnan(value->number)) return {};
    const auto [least_gain, most_extensions] = patience_with(parameter);
    const Tried* neighbour = inner_neighbour(best, *value);
    if (neighbour == nullptr || !(best.gain_over(*neighbour) > least_gain) ||
        ++extensions_[&parameter] > most_extensions)
      return {};
    std::vector<Setting> settings;
    for (const double number : numbers_beyond(parameter, neighbour->setting.real(parameter.name), value->number))
      settings.push_back(with_value(best.setting, numeric_value(parameter, number)));
    return settings;
  }

  std::unique_ptr<SettingSearch> search_;  ///< The wrapped search; null once it has ended.
  const Grid& grid_;
  Index split_count_;
  std::vector<Tried> tried_;
  std::map<std::string, std::size_t> places_;  ///< Indices in `tried_`, by setting_key.
  std::map<const Parameter*, int> extensions_;
};

}  // namespace

std::unique_ptr<SettingSearch> widening_search(std::unique_ptr<SettingSearch> search, const Grid& grid,
                                               Index split_count) {
  return std::make_unique<WideningSearch>(std::move(search), grid, split_count);
}

}  // namespace foldwise
