#pragma once

#include <foldwise/model.hpp>

namespace foldwise {

/// The C form of a training set, with the structs that it points to.
struct TrainingArguments {
  explicit TrainingArguments(const TrainingSet& training)
      : features(bridge::to_c(training.features)),
        rows(bridge::to_c(training.rows)),
        set{sizeof(fw_training_set),
            &features,
            &rows,
            training.columns.data(),
            bridge::to_c(training.outputs),
            training.loss ? training.loss->c_component() : nullptr,
            training.loss ? training.loss->c_instance() : nullptr,
            bridge::or_null(training.row_values)} {}
  TrainingArguments(const TrainingArguments&) = delete;
  TrainingArguments& operator=(const TrainingArguments&) = delete;

  fw_matrix features;
  fw_rows rows;
  fw_training_set set;
};

}  // namespace foldwise
