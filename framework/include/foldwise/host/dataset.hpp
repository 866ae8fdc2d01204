// Data for a study, from a file or from memory. Each option has the meaning of the command's option of that name.
#pragma once

#include <filesystem>
#include <foldwise/host/export.hpp>
#include <foldwise/rows.hpp>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace foldwise {

/// Overrides what is detected from a file's content. Whatever is left empty is detected.
struct ReadOptions {
  std::string format{};  ///< "csv", "arff" or "libsvm"
  std::optional<bool> header{};
  std::string delimiter{};        ///< One character, "tab" or "blanks".
  std::string decimal{};          ///< "." or ","
  std::string encoding{};         ///< Any name that iconv knows.
  std::vector<std::string> na{};  ///< Further spellings of a missing value.
  std::string date_order{};       ///< "dmy", "mdy" or "ymd"
  int jobs = 0;                   ///< 0 for one thread on each core.
  bool na_only = false;           ///< Only empty cells and the words of `na` are missing.
  std::string date_format{};      ///< A Unicode date pattern, such as "MM.yyyy"; or "number".
  int first_year = 0;             ///< The earliest year that two digits can stand for.
  std::string sheet{};            ///< The sheet of an xlsx workbook; by default the only one with content.
};

enum class TaskKind { detect, classification, regression };
enum class Missing { impute, drop, error };

/// What the columns mean. A column is given by its name, or by its number from 1.
struct Roles {
  std::string target{};
  std::vector<std::string> features{};
  std::vector<std::string> drop{};
  std::vector<std::string> categorical{};
  std::string group{};
  std::string time{};
  std::string weight{};
  std::string fold{};
  bool group_duplicates = false;
  TaskKind task = TaskKind::detect;
  std::string positive{};
  Missing missing = Missing::impute;
  /// For `assess`: the features that hold predicted labels, whose classes count even if no target has them.
  std::vector<std::string> predictions{};
  std::string row{};                 ///< For `assess`: the column that identifies a row which several folds predict.
  std::vector<std::string> text{};   ///< Columns of free text that are to be features.
  std::vector<std::string> dates{};  ///< Columns of dates that are to be features.
  /// The columns that the methods' parameters name. Registry::roles_for fills them in.
  std::vector<std::string> sides{};
  /// This and the next two are for the library's own use, and Registry::roles_for sets them. With `all_text`, every
  /// column of free text that has no other role is a feature, unless `features` or `text` names some.
  bool all_text = false;
  bool all_dates = false;  ///< The same for dates.
  /// For messages: what named an entry of `text`, `dates` or `sides`, such as "exposure= of the model glm".
  std::map<std::string, std::string> named_by{};
  std::vector<std::string> by{};  ///< For `explain`: the columns that cut the rows into slices. They keep their roles.
};

/// Rows that are already in memory. They are copied. NaN is a missing value.
struct Arrays {
  Matrix features{};
  std::span<const double> targets{};
  std::vector<std::string> names{};  ///< Of the features; x1, x2... if empty.
  std::span<const double> weights{};
  std::span<const Index> groups{};
  std::span<const double> times{};
  std::vector<std::string> categorical{};  ///< Features whose numbers stand for categories.
  TaskKind task = TaskKind::detect;
  std::string positive{};
  std::vector<std::string> sides{};  ///< As in Roles. They are columns of `features`, but no model learns from them.
  std::vector<std::string> dates{};  ///< Features whose numbers are seconds since 1970.
};

/// How a Dataset was understood.
struct DataInfo {
  Index rows = 0;       ///< The rows in use, without those of a test file.
  Index test_rows = 0;  ///< The rows of a test file.
  std::string target{};
  std::vector<std::string> features{};
  Index categorical_features = 0;
  Index missing_cells = 0;
  std::vector<std::string> classes{};  ///< Empty for regression. Of two, the second is the positive one.
  std::vector<double> class_shares{};
  Index groups = 0;  ///< 0 if rows are not grouped.
  bool timed = false;
  bool weighted = false;
  /// The earliest and the latest time, as a number or in ISO 8601's form. Both are empty unless `timed`.
  std::string first_time{};
  std::string last_time{};
  Index text_features = 0;
  Index date_features = 0;
  std::vector<std::string> sides{};     ///< The names of the side columns.
  std::vector<std::string> left_out{};  ///< The columns that have no role and are not features.
};

struct Data;

/// A table whose columns have roles. It is immutable, so that copies and threads share it. Whatever makes one throws
/// InvalidInput for bad input.
class FOLDWISE_API Dataset {
 public:
  explicit Dataset(const Arrays& arrays);

  /// `file` may be "-" for standard input. If `test` is given, studies train on `file` and test on it.
  static Dataset read(const std::filesystem::path& file, const Roles& roles, const ReadOptions& options = {},
                      const std::filesystem::path& test = {});

  [[nodiscard]] DataInfo info() const;

  /// These two are for the library's own use.
  explicit Dataset(std::shared_ptr<const Data> data) : data_(std::move(data)) {}
  [[nodiscard]] const std::shared_ptr<const Data>& data() const { return data_; }

 private:
  std::shared_ptr<const Data> data_;
};

struct ColumnInfo {
  std::string name{};
  std::string type{};  ///< "numeric", "categorical", "text", "date" or "id"
  Index missing = 0;
  std::string summary{};  ///< The range, or the first levels.
};

/// How a file was read.
struct Inspection {
  std::string format{};
  std::string encoding{};
  std::string delimiter{};
  std::string decimal{};
  bool header = false;
  Index rows = 0;
  std::vector<ColumnInfo> columns{};
  std::vector<std::vector<std::string>> head{};  ///< The first 10 rows, as written but without quotes.
  std::vector<std::string> notes{};
  std::vector<std::string> warnings{};
};

FOLDWISE_API Inspection inspect(const std::filesystem::path& file, const ReadOptions& options = {});

}  // namespace foldwise
