/* Step: learns from a training set how to replace some of its columns by new ones, before a model sees them.
 *
 * The host fits a step inside every training set, so nothing that it learns can come from a test row. The step is given
 * only the columns that it works on (see FW_CAN_ON_NUMBERS), prepared as they would be for a model with the same
 * capabilities. The others pass by it unchanged. A step needs host version 2, and only FW_STEP is required. */
#ifndef FOLDWISE_ABI_STEP_H
#define FOLDWISE_ABI_STEP_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The step has scaled this column itself, so the host only imputes its missing values. Indicators and categories are
 * never scaled. */
#define FW_NEW_COLUMN_SCALED (UINT64_C(1) << 0)

/* A column that a step makes. Its cells are finite, or NaN for a missing value. */
typedef struct fw_new_column {
  uint64_t size;
  const char* name;   /* Not empty. It is the name that a model's coefficients are reported under. */
  const char* source; /* The `source` of the column that it came from; NULL if it mixes several. */
  int64_t kind;       /* FW_COLUMN_NUMERIC, FW_COLUMN_INDICATOR or FW_COLUMN_CATEGORY */
  uint64_t flags;
  /* With FW_NEW_COLUMN_SCALED: a cell is (the quantity that `name` stands for - offset) / scale. A model reports its
   * coefficients for that quantity. */
  double offset;
  double scale;
  int64_t level_count; /* For a category, whose cells are 0 .. level_count - 1. */
  const char* const* level_names;
} fw_new_column;

/* Receives columns, in order. It copies them. */
typedef struct fw_column_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const fw_new_column* column);
} fw_column_sink;

/* Receives all the new rows in one call, dense or sparse, and copies them. Sparse ones have no offsets or factors. */
typedef struct fw_matrix_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const fw_matrix* rows);
} fw_matrix_sink;

/* Keeps no pointer into its training set, and may outlive its instance. One thread uses it at a time. */
typedef struct fw_transform fw_transform;

#define FW_STEP "foldwise.step/1"
typedef struct fw_step {
  uint64_t size;
  /* The rows may have weights even if the step does not declare FW_CAN_WEIGHTS, and `outputs` is 0. Return FW_INVALID
   * to refuse the data. The host first tries the step on all the rows, so such a refusal stops a study before any model
   * is fitted. */
  fw_status (*fit)(const fw_instance* step, const fw_context* context, const fw_training_set* training,
                   fw_transform** transform);
  /* Describes the new columns, of which there may be none. They are the same at every call, and after loading. */
  fw_status (*columns)(fw_transform* transform, const fw_context* context, const fw_column_sink* columns);
  /* Gives one new row for each of `rows`, which may be empty. What a row becomes must not depend on the other rows. */
  fw_status (*apply)(fw_transform* transform, const fw_context* context, const fw_matrix* rows,
                     const fw_matrix_sink* new_rows);
  void (*release)(fw_transform* transform);
} fw_step;

/* For a step that treats its own training rows differently, as target encoding does when it cross-fits. */
#define FW_STEP_TRAINING "foldwise.step.training/1"
typedef struct fw_step_training {
  uint64_t size;
  /* Called in place of `apply`, with the same training set that `fit` was given. */
  fw_status (*apply_to_training)(fw_transform* transform, const fw_context* context, const fw_training_set* training,
                                 const fw_matrix_sink* new_rows);
} fw_step_training;

/* Required with FW_CAN_ON_TARGET. */
#define FW_STEP_INVERSE "foldwise.step.inverse/1"
typedef struct fw_step_inverse {
  uint64_t size;
  /* Turns predictions of the new target, in place, into predictions of the old one. */
  fw_status (*invert)(fw_transform* transform, const fw_context* context, double* values, int64_t count);
} fw_step_inverse;

/* Saves and loads a fitted step, as FW_MODEL_STATE does a model. `column_count` is that of the rows which the loaded
 * step will be given. */
#define FW_STEP_STATE "foldwise.step.state/1"
typedef struct fw_step_state {
  uint64_t size;
  int64_t version;
  fw_status (*save)(fw_transform* transform, const fw_context* context, const fw_byte_sink* bytes);
  fw_status (*load)(const fw_instance* step, const fw_context* context, const fw_state* state,
                    fw_transform** transform);
} fw_step_state;

#ifdef __cplusplus
}
#endif
#endif
