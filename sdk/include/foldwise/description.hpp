// How a component describes itself. Help, validation and tuning all come from this; abi/plugin.h has the details.
#pragma once

#include <foldwise/abi/plugin.h>

#include <cmath>
#include <foldwise/errors.hpp>
#include <foldwise/rows.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace foldwise {

using Capabilities = std::uint64_t;

/// Combine with `|`.
namespace can {
inline constexpr Capabilities regression = FW_CAN_REGRESSION;
inline constexpr Capabilities binary = FW_CAN_BINARY;
inline constexpr Capabilities multiclass = FW_CAN_MULTICLASS;
inline constexpr Capabilities classification = binary | multiclass;
inline constexpr Capabilities weights = FW_CAN_WEIGHTS;
inline constexpr Capabilities scores = FW_CAN_SCORES;
inline constexpr Capabilities probabilities = FW_CAN_PROBABILITIES;
inline constexpr Capabilities calibrates = FW_CAN_CALIBRATES;
inline constexpr Capabilities per_set = FW_CAN_PER_SET;
inline constexpr Capabilities higher_is_better = FW_CAN_HIGHER_IS_BETTER;
inline constexpr Capabilities threshold = FW_CAN_THRESHOLD;
inline constexpr Capabilities groups = FW_CAN_GROUPS;
inline constexpr Capabilities times = FW_CAN_TIMES;
inline constexpr Capabilities loss_scale = FW_CAN_LOSS_SCALE;
inline constexpr Capabilities bound = FW_CAN_BOUND;
inline constexpr Capabilities gaussian_noise = FW_CAN_GAUSSIAN_NOISE;
inline constexpr Capabilities pool = FW_CAN_POOL;
inline constexpr Capabilities serial = FW_CAN_SERIAL;
inline constexpr Capabilities zero_one = FW_CAN_ZERO_ONE;
inline constexpr Capabilities squared = FW_CAN_SQUARED;
inline constexpr Capabilities auc = FW_CAN_AUC;
inline constexpr Capabilities gaps = FW_CAN_GAPS;
inline constexpr Capabilities categories = FW_CAN_CATEGORIES;
inline constexpr Capabilities unscaled = FW_CAN_UNSCALED;
inline constexpr Capabilities scattered_rows = FW_CAN_SCATTERED_ROWS;
inline constexpr Capabilities on_numbers = FW_CAN_ON_NUMBERS;
inline constexpr Capabilities on_categories = FW_CAN_ON_CATEGORIES;
inline constexpr Capabilities on_text = FW_CAN_ON_TEXT;
inline constexpr Capabilities on_dates = FW_CAN_ON_DATES;
inline constexpr Capabilities on_target = FW_CAN_ON_TARGET;
inline constexpr Capabilities new_levels = FW_CAN_NEW_LEVELS;
}  // namespace can

enum class ParameterType : std::int32_t {
  real = FW_PARAMETER_REAL,
  integer = FW_PARAMETER_INTEGER,
  choice = FW_PARAMETER_CHOICE,
  text = FW_PARAMETER_TEXT,
  file = FW_PARAMETER_FILE,
  column = FW_PARAMETER_COLUMN,  ///< Pass the value's text to Matrix::Sides::named.
};

/// Which way a parameter makes a model simpler.
enum class Simpler : std::int32_t { lower = -1, neither = 0, higher = 1 };

struct Range {
  double low = -infinity;
  double high = infinity;
  bool excludes_low = false;
  bool excludes_high = false;
};

constexpr Range at_least(double low) { return {.low = low}; }
constexpr Range above(double low) { return {.low = low, .excludes_low = true}; }
constexpr Range strictly_between(double low, double high) { return {low, high, true, true}; }

struct Parameter {
  std::string name{};
  std::string summary{};
  ParameterType type = ParameterType::real;
  Range range{};
  std::string choices{};         ///< "rbf,linear"
  std::string default_value{};   ///< As a user would type it. If empty, a setting may lack this parameter.
  std::string default_search{};  ///< As a user would type it: "0.01..1e3@11log"
  std::string active_when{};     ///< "kernel=rbf,polynomial", naming an earlier parameter.
  Simpler simpler = Simpler::neither;
  /// The host extends its default search if the best value is the lowest or the highest tried.
  bool open_ended = false;
};

struct Description {
  std::string name{};
  std::string summary{};  ///< One line.
  std::string details{};  ///< A paragraph: formula, scale, source.
  /// Raise it when the behaviour changes, so that a resumed study does not reuse older fits. A saved model does not
  /// record it: if old saved states would now mean something else, raise `state_version` too.
  Index revision = 1;
  Capabilities capabilities = 0;
  std::vector<Parameter> parameters{};
  Index most_rows = 0;  ///< On more rows or columns, a model is left out of the default line-up; 0 for no limit.
  Index most_columns = 0;
  Index tuning_rows = 0;  ///< The most rows on which a model's default search runs; 0 leaves that to the host.
  double tolerance = 0;   ///< How far a shortcut's predictions may lie from a plain fit's; 0 for only rounding.

  /// Whether it has all of `wanted`.
  [[nodiscard]] bool has(Capabilities wanted) const { return (capabilities & wanted) == wanted; }
};

struct Value {
  std::string name{};
  double number = undefined;  ///< The value of a real or an integer parameter.
  std::string text{};         ///< The value as text. For a file, it is the path.
  std::string content{};      ///< The content of a file.
};

namespace bridge {

/// Lets the SDK tell a value that the user left out from a parameter that the component never declared.
struct NoValue : InvalidInput {
  explicit NoValue(const std::string& name)
      : InvalidInput("the parameter " + name + " needs a value: add :" + name + "=VALUE"), parameter(name) {}

  std::string parameter;
};

}  // namespace bridge

/// One value for each active parameter that was typed or has a default, already checked against its declaration.
struct Setting {
  std::vector<Value> values{};

  [[nodiscard]] const Value* find(std::string_view name) const {
    for (const Value& value : values) {
      if (value.name == name) return &value;
    }
    return nullptr;
  }

  [[nodiscard]] const Value& at(std::string_view name) const {
    if (const Value* value = find(name)) return *value;
    throw bridge::NoValue(std::string(name));
  }

  [[nodiscard]] bool has(std::string_view name) const { return find(name) != nullptr; }
  [[nodiscard]] const std::string& text(std::string_view name) const { return at(name).text; }

  [[nodiscard]] double real(std::string_view name) const {
    if (!std::isnan(at(name).number)) return at(name).number;
    throw Failure("it reads the parameter " + std::string(name) + " as a number, but does not declare it as one");
  }

  [[nodiscard]] Index integer(std::string_view name) const {
    const double number = real(name);
    if (number == std::floor(number) && std::abs(number) < 0x1p63) return static_cast<Index>(number);
    throw Failure("it reads the parameter " + std::string(name) + " as an integer, but does not declare it as one");
  }
};

}  // namespace foldwise
