// What the table of options is made of.
#pragma once

#include <foldwise/host/options.hpp>
#include <string_view>
#include <variant>

namespace foldwise {

/// Everything that options can set. A front end fills it in, and passes its parts to the API.
struct OptionValues {
  ReadOptions read{};
  Roles roles{};
  StudyOptions study{};
  RegistryOptions registry{};
  PredictOptions predict{};
  MatrixOptions matrix{};
  AssessOptions assess{};
  CurveOptions curve{};
  SimulateOptions simulate{};
  BoundOptions bound{};
  ShatterOptions shatter{};

  // The rest is for the front end itself to act on.
  std::string test{};
  std::string save{};
  std::string out{};
  std::string write{};
  std::string config{};
  std::string kind{};
  std::vector<std::string> with{};
  std::string data{};
  std::string operand{};  ///< For a C function: what the command takes without an option's name.
  bool json = false;
  bool quiet = false;
};

/// Two options add to one list, so that `assess` reports its columns in the order in which they were named.
struct AssessedColumns {
  std::vector<AssessOptions::Column>* columns;
  bool are_scores;
};

/// The member of OptionValues that an option sets. Its type says how a front end reads the value: a bool is a flag, an
/// enumeration is one of the option's words, and a list makes an option that repeats.
using OptionField = std::variant<bool*, std::optional<bool>*, int*, Index*, std::uint64_t*, double*, std::string*,
                                 std::filesystem::path*, TaskKind*, Missing*, Scale*, Executor*, StudyOptions::Effort*,
                                 Indices*, std::vector<std::string>*, std::vector<std::filesystem::path>*,
                                 decltype(MatrixOptions::words)*, AssessedColumns>;

/// The commands and the C functions that take options, as bits.
using Takers = std::uint32_t;
namespace taker {
inline constexpr Takers compare = 1U << 0U;
inline constexpr Takers tune = 1U << 1U;
inline constexpr Takers fit = 1U << 2U;
inline constexpr Takers predict = 1U << 3U;
inline constexpr Takers assess = 1U << 4U;
inline constexpr Takers rank = 1U << 5U;
inline constexpr Takers curve = 1U << 6U;
inline constexpr Takers simulate = 1U << 7U;
inline constexpr Takers bound = 1U << 8U;
inline constexpr Takers shatter = 1U << 9U;
inline constexpr Takers inspect = 1U << 10U;
inline constexpr Takers plugin_list = 1U << 11U;  ///< Also `plugin describe`.
inline constexpr Takers plugin_new = 1U << 12U;
inline constexpr Takers plugin_check = 1U << 13U;
inline constexpr Takers c_study = 1U << 14U;   ///< fw_run, for any study.
inline constexpr Takers c_saving = 1U << 15U;  ///< A C function, for a study that makes a model.
inline constexpr Takers c_predict = 1U << 16U;
inline constexpr Takers split = 1U << 17U;
inline constexpr Takers c_registry = 1U << 18U;
inline constexpr Takers c_details = 1U << 19U;  ///< fw_study, for a study whose report has figures.
inline constexpr Takers explain = 1U << 24U;
}  // namespace taker

struct Option {
  std::string_view name;  ///< The command line spells it --NAME.
  Takers takers;
  OptionField (*field)(OptionValues& values);
  std::string_view section{};  ///< The heading under which help lists it.
  std::string_view value{};    ///< What help calls its value; empty for a flag.
  std::string_view help{};
  /// The words that it accepts, separated by |, for parsing and completion. For an enumeration they are all its values,
  /// in order. For a whole number, the one word means "no limit".
  std::string_view words{};
  std::string_view components{};  ///< The kind of component whose names it accepts, if any.
  bool names_a_kind = false;      ///< Its values are the kinds of component.
  Index least = 1;                ///< The smallest whole number that can be typed.
  std::string_view keyword{};     ///< What the C API calls it, unless that is the name with _ in place of -.
  std::string_view in_fw_run{};   ///< What fw_run has in its place, if that is an array or another option.
};

std::string keyword_of(const Option& option);

/// Its `words` one by one, or the kinds of component.
std::vector<std::string> words_of(const Option& option);

/// What the help and the manual page say of it.
std::string help_line(const Option& option);

/// The position of `word` among its words. Throws InvalidInput.
std::size_t word_number(const Option& option, const std::string& word);

/// The rows of the table that one of `takers` takes, in order.
std::vector<const Option*> options_of(Takers takers);

}  // namespace foldwise
