// The bytes of model format 2. Never change a struct in this file: users' saved models depend on every member and on
// their order. To store something new, add a section.
//
// A file has the six sections of format 1 and any of those below, each at most once and in any order. A struct with a
// `name` is the content of the section of that name. It is encoded by the rules of format_1_layout.hpp, with no padding
// and no bytes after its last member. A section is written only if the model needs it, and a reader refuses a file with
// a section that it does not know, unless that section is a note.
#pragma once

#include "saved/format_1_layout.hpp"

namespace foldwise::format_2 {

using format_1::Reals;
using format_1::Text;

/// A section whose name starts with this is a note. It must change no prediction, because a reader that does not know
/// it skips it. A later release can thus add information without making its files unreadable to earlier ones.
inline constexpr std::string_view note_prefix = "note.";

/// How a category is numbered for a component that takes category codes. The code -1 stands for NaN. For a feature that
/// is not a category, it is an empty list, -1 and 0.
struct StoredCoding {
  std::vector<std::int64_t> codes;  ///< The code of a missing cell, and then that of each level of the feature.
  std::int64_t other;               ///< The code of a level that the feature does not list.
  std::int64_t count;               ///< Codes are below this. A step that takes new levels gets `count` for those.
  static auto members(auto& self) { return std::tie(self.codes, self.other, self.count); }
};

/// Written if the model takes gaps or category codes. A model that takes unscaled numbers needs no entry here, since
/// the section `scale` can hold the offset 0 and the scale 1.
struct StoredInput {
  static constexpr const char* name = "input";
  bool keeps_gaps;                    ///< A missing number stays NaN, and `impute` is unused.
  std::vector<StoredCoding> codings;  ///< Empty, or one for each feature, in which case `encode` is unused.
  static auto members(auto& self) { return std::tie(self.keeps_gaps, self.codings); }
};

/// An outside component may share its name with one that was bundled after 1.0. A flag is set if the bundled one is
/// meant. It is clear for an outside component, and for one that 1.0 bundled. Written if either flag is set.
struct StoredOrigin {
  static constexpr const char* name = "origin";
  bool model;
  bool rule;  ///< For the loss in the section `decide`.
  static auto members(auto& self) { return std::tie(self.model, self.rule); }
};

/// Marks a feature that `schema` lists as not categorical as free text or as dates. The last three members say how the
/// training file wrote its dates. They are empty or 0 for text, and wherever the dates were clear without them.
struct StoredContent {
  std::int64_t feature;  ///< Its index, from 0.
  bool is_date;          ///< Otherwise it is free text.
  Text order;            ///< "dmy", "mdy" or "ymd".
  Text format;           ///< A Unicode date pattern, such as "MM.yyyy"; or "number".
  /// The earliest year that two digits stand for. This is the only 32-bit number in any section.
  std::int32_t first_year;
  static auto members(auto& self) {
    return std::tie(self.feature, self.is_date, self.order, self.format, self.first_year);
  }
};

/// Written if any feature is free text or dates.
struct StoredContents {
  static constexpr const char* name = "contents";
  std::vector<StoredContent> features;
  static auto members(auto& self) { return std::tie(self.features); }
};

struct StoredSide {
  Text key;  ///< The value of the parameter that names the column, as it was typed. It may be the column's number.
  format_1::StoredFeature column;
  static auto members(auto& self) { return std::tie(self.key, self.column); }
};

/// The side columns, which new rows must have too. Written if a parameter of a model or a step names a column.
struct StoredSides {
  static constexpr const char* name = "sides";
  std::vector<StoredSide> sides;
  StoredContents contents;  ///< Marks the columns of dates. Its indices are into `sides`.
  static auto members(auto& self) { return std::tie(self.sides, self.contents); }
};

/// A fitted step. It removes the features `given`, and puts the `made` new ones where the first of those stood.
struct StoredStep {
  format_1::StoredComponent component;  ///< The parameters have their own names, without the step's label.
  bool bundled;                         ///< As the flags of StoredOrigin.
  /// Ascending indices into the features that the earlier steps left. Empty for a step on the target, which leaves the
  /// features as they are.
  std::vector<std::int64_t> given;
  std::int64_t made;  ///< 1 for a step on the target. The plugin gives the new features' names and types.
  /// The next five members preprocess the step's input, as the sections `impute`, `encode`, `scale` and `input` do the
  /// model's. They have an entry for each given feature, or one for the target.
  Reals fills;
  std::vector<format_1::StoredOneHot> one_hots;
  Reals offsets;
  Reals scales;  ///< A constant feature has infinity here, whereas the section `scale` has 1e300.
  StoredInput input;
  std::int64_t state_version;  ///< The version of the plugin's format for `state`.
  Text state;                  ///< The bytes that the plugin saved.
  static auto members(auto& self) {
    return std::tie(self.component, self.bundled, self.given, self.made, self.fills, self.one_hots, self.offsets,
                    self.scales, self.input, self.state_version, self.state);
  }
};

/// The steps, in the order in which they run. With this section, `impute`, `encode`, `scale` and `input` describe the
/// features that the last step leaves, and not those of `schema`.
struct StoredSteps {
  static constexpr const char* name = "steps";
  std::vector<StoredStep> steps;
  static auto members(auto& self) { return std::tie(self.steps); }
};

struct StoredMember {
  Text label;     ///< The model's label in the study.
  double weight;  ///< Above 0. A blend's weights sum to 1.
  /// The sections of a whole model, without a file's header. Its `schema` has no features, target or classes, and it
  /// has no `contents` or `sides`: those of the blend apply. It cannot have `members`.
  Text sections;
  static auto members(auto& self) { return std::tie(self.label, self.weight, self.sections); }
};

/// With this section the model is a blend. It predicts the weighted mean of its members' values, or for classes of
/// their probabilities, and then applies its own `decide`. Its `impute`, `encode`, `scale` and state are empty, and it
/// has no `steps`.
struct StoredMembers {
  static constexpr const char* name = "members";
  std::vector<StoredMember> models;
  static auto members(auto& self) { return std::tie(self.models); }
};

/// One feature of `schema` over the training rows, ignoring weights. Unless it is numeric and has a value in some row,
/// only `gap_share` is known: `low`, `high`, `mean` and `magnitude` are NaN, and the rest are 0.
struct StoredRange {
  double gap_share;  ///< The share of the rows that lack a value.
  double low;
  double high;
  double mean;
  /// Hill's index of each tail, at most 1, from the distances of the 11 most extreme values to the mean.
  double low_tail;
  double high_tail;
  /// The mean and the standard deviation of e + m over the values that are not 0, where |x| = 2^e (1 + m) and
  /// 0 <= m < 1. That is log2 |x| to within 0.09. The mean is NaN if every value is 0.
  double magnitude;
  double magnitude_deviation;
  std::int64_t nonzero;  ///< How many values are neither 0 nor missing.
  static auto members(auto& self) {
    return std::tie(self.gap_share, self.low, self.high, self.mean, self.low_tail, self.high_tail, self.magnitude,
                    self.magnitude_deviation, self.nonzero);
  }
};

/// For `inspect`, and for warnings about rows that are unlike the training rows. It changes no prediction, so it is
/// written only if the file needs format 2 for another section.
struct StoredTraining {
  static constexpr const char* name = "training";
  Text release;                     ///< The version of Foldwise that fitted the model.
  std::int64_t rows;                ///< The number of training rows.
  std::vector<StoredRange> ranges;  ///< One for each feature of `schema`, or empty.
  static auto members(auto& self) { return std::tie(self.release, self.rows, self.ranges); }
};

/// The model's error on held-out rows, for `inspect`. Written if the study estimated one.
struct StoredEstimate {
  static constexpr const char* name = "estimate";
  Text loss;                        ///< Its spec, which is never empty.
  std::uint64_t loss_capabilities;  ///< Its FW_CAN_* bits, so that the error can be shown without the loss's plugin.
  double error;
  double low;  ///< The ends of the error's confidence interval, or NaN.
  double high;
  double level;  ///< That interval's level, such as 0.95.
  Text split;    ///< Names the splits, for display.
  static auto members(auto& self) {
    return std::tie(self.loss, self.loss_capabilities, self.error, self.low, self.high, self.level, self.split);
  }
};

/// The distribution of the held-out rows' nonconformity scores, for conformal intervals and sets.
///
/// For regression, the score of a target y is |y - p| / spread(p), where p is the prediction. The spread is 1 without
/// knots. Otherwise it lies on the line through the two knots around p, or through the two at the nearer end, but is at
/// least half the smaller of their spreads.
///
/// The score of a class is minus its probability. For a model that gives only scores, it is the best other class's
/// score minus its own; with a single score s, that is s for the first class and -s for the second. For a model that
/// gives only labels, it is 0 for the predicted class and otherwise 1.
///
/// At the level c, the limit is the first of `scores` whose share is at least c (1 + 1 / effective_rows), or else the
/// last. An interval or a set holds every target whose score is at most that limit.
struct StoredConformal {
  static constexpr const char* name = "conformal";
  std::int64_t rows;      ///< The distinct held-out rows. The level c needs at least c / (1 - c) of them.
  double effective_rows;  ///< Their effective sample size, given weights and groups; at least 1.
  Reals scores;           ///< Finite, ascending and not empty.
  Reals shares;           ///< For each score, the share of the weight at or below it. The last is 1.
  Reals knots;            ///< Predictions in strictly ascending order: none, or at least two.
  Reals spreads;          ///< For each knot, the mean absolute residual near it; above 0.
  double floor;           ///< No interval goes below it. It is 0 or minus infinity.
  static auto members(auto& self) {
    return std::tie(self.rows, self.effective_rows, self.scores, self.shares, self.knots, self.spreads, self.floor);
  }
};

}  // namespace foldwise::format_2
