// Code that was written for 1.0 may have classes of its own with the names that have since gone to steps, searches and
// tables in memory. This compiles only while plugin.hpp and foldwise.hpp keep those names out of sight.
#include <foldwise/foldwise.hpp>
#include <foldwise/plugin.hpp>

using namespace foldwise;

struct Step {};
struct Transform {};
struct ColumnStep {};
struct NewColumn {};
struct NewRows {};
struct SparseRow {};
struct SideColumns {};
struct Search {};
struct SearchRun {};
struct Domain {};
struct Dimension {};
struct Point {};
struct Proposal {};
struct Forecast {};
struct Blend {};
struct Explanation {};
struct InputTable {};
struct NumberView {};
struct MemoryRows {};
struct ColumnVisitor {};

struct OwnNames : RowLoss<OwnNames> {
  static Description describe() { return {.name = "own-names", .summary = "Zero", .capabilities = can::regression}; }
  static double loss(double /*target*/, const Prediction& /*prediction*/) { return 0; }

  Step step;
  Transform transform;
  ColumnStep column_step;
  NewColumn new_column;
  NewRows new_rows;
  SparseRow sparse_row;
  SideColumns side_columns;
  Search search;
  SearchRun search_run;
  Domain domain;
  Dimension dimension;
  Point point;
  Proposal proposal;
  Forecast forecast;
  Blend blend;
  Explanation explanation;
  InputTable input_table;
  NumberView number_view;
  MemoryRows memory_rows;
  ColumnVisitor column_visitor;
};

FOLDWISE_PLUGIN(OwnNames)
