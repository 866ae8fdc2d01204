// Reads the records of a sparse file without a cell for every row and column.
//
// Most columns go straight into SparseCells. The few that play a role, or that hold text, are set aside as a narrow
// dense table. That is typed like any other, and then put back among the rest.
#pragma once

#include <map>

#include "read/scan.hpp"

namespace foldwise {

/// The columns that have to be dense whatever the records hold, in order.
Indices required_dense_columns(const Body& body, const TableRequest& request);

class SparseScan {
 public:
  /// Reads every record, and releases the pages of the file's text as it goes. Throws InvalidInput.
  SparseScan(const Body& body, Indices dense_columns);

  /// The narrow table, before it is typed. Its records last as long as this object.
  [[nodiscard]] const Layout& narrow_layout() const { return narrow_layout_; }
  [[nodiscard]] std::vector<Record> narrow_records() const;
  /// The positions of `columns` in the narrow table. Sparse columns are skipped.
  [[nodiscard]] Indices narrow_places(const Indices& columns) const;

  /// Fills `table`, which has only its header, with the typed `narrow` columns and the sparse ones.
  void widen(Table narrow, Table& table) const;

 private:
  /// A cell of a sparse column that is no number.
  struct Stray {
    Index row;
    std::string text;
  };

  /// What one block of rows has besides its sparse cells.
  struct Findings {
    std::string narrow_text{};
    std::vector<std::size_t> narrow_starts{0};
    std::vector<std::pair<Index, Index>> gaps{};  ///< Row and column.
    std::map<Index, Stray> strays{};              ///< The first of each column.
  };

  /// How the cells of a column are read.
  enum class Way : std::uint8_t { number, level, dense };

  void read_block(Index first, Index end);
  void read_row(Index row, Fields& fields, SparseCells::Block& block, Findings& findings) const;
  /// The slow path, for a cell that may be a gap, a level or a stray.
  double careful_value(Index row, Index column, std::string_view text, Findings& findings) const;
  /// The sparse columns that have levels, gaps or faults, and so need a TableColumn of their own.
  [[nodiscard]] std::map<Index, TableColumn> describe(const Table& table) const;
  void count_levels(std::map<Index, TableColumn>& described) const;

  const Body& body_;
  Indices dense_columns_;
  std::vector<Way> ways_;
  Layout narrow_layout_;
  std::shared_ptr<SparseCells> cells_;
  std::vector<Findings> findings_;
};

}  // namespace foldwise
