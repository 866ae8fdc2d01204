#pragma once

#include "data/schema.hpp"
#include "read/table_source.hpp"

namespace foldwise {

/// Which column of a table plays which role; -1 where none does.
struct ColumnRoles {
  Index target = -1;
  Index group = -1;
  Index time = -1;
  Index weight = -1;
  Index fold = -1;
  Indices features{};               ///< Until choose_features runs, only those that the user named.
  Indices unassigned{};             ///< The columns that have no other role, and so could be features.
  Indices predictions{};            ///< As in Roles.
  std::vector<bool> categorical{};  ///< For each column of the table.
  Index row = -1;
  Indices sides{};                 ///< One for each of Roles::sides.
  std::vector<Content> content{};  ///< For each column of the table.
  /// The text and date columns that only a step's on= named, and not the options `text` or `dates`.
  Indices named_by_steps{};
  Indices by{};  ///< As in Roles.

  /// Whether a cell of that column is wanted as a word, even if it looks like a number.
  [[nodiscard]] bool wants_words(Index column) const {
    return categorical[column] || content[column] != Content::plain;
  }

  /// Asks the source to keep the text of every column whose numbers may be levels, text or dates. It also asks for
  /// every column with a role other than a plain feature to be dense.
  [[nodiscard]] TableRequest request() const;
};

/// The columns that an option lists. An entry is a column's name or number, or else several with commas between. Throws
/// InvalidInput, which mentions `option`.
Indices listed_columns(const TableHeader& header, const std::vector<std::string>& entries, std::string_view option);

/// The roles that the user named. It needs no rows, so a mistyped name stops a run before a large file is read. Throws
/// InvalidInput.
ColumnRoles named_roles(const TableHeader& header, const Roles& roles);

}  // namespace foldwise
