/* Two optional extensions of Model that share work between fits.
 *
 * A cell is the predictions of one setting on one split. A shortcut computes many cells at once, as ridge regression
 * can from one Gram matrix. It may leave out any cell, and the host then calls `fit` and `predict` for that one. A cell
 * must hold what those calls would give, to within the component's `tolerance`. */
#ifndef FOLDWISE_ABI_SHORTCUTS_H
#define FOLDWISE_ABI_SHORTCUTS_H

#include "model.h"
#include "splitter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Copies one cell. Different cells may be put from different threads at once. */
typedef struct fw_cell_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, int64_t setting, int64_t split, const fw_predictions* predictions);
} fw_cell_sink;

/* Many settings on one training set. The split is always 0. */
#define FW_MODEL_PATH "foldwise.model.path/1"
typedef struct fw_model_path {
  uint64_t size;
  fw_status (*path)(const fw_instance* const* models, int64_t model_count, const fw_context* context,
                    const fw_training_set* training, const fw_matrix* test, const fw_cell_sink* cells);
} fw_model_path;

/* Splits of one matrix, each of which trains on all the rows that it does not test. */
typedef struct fw_folds {
  uint64_t size;
  const fw_training_set* data; /* Every row, encoded but not scaled. */
  const fw_split* const* splits;
  int64_t split_count;
  void* self;
  /* Writes the offset and the scale that a split's training rows give each column. Any thread may call it. */
  fw_status (*scaling)(void* self, int64_t split, double* offsets, double* scales);

  /* Foldwise 1.0 lacks this field, and it is NULL unless the model sets `merges_columns`. Where it is set, `scaling` is
   * NULL, and the columns of a split are sums of the columns of `data`. That lets splits impute different medians and
   * pool different rare levels. `data` then has an indicator column for the missing cells of a feature, and one for
   * each level that some split keeps apart.
   *
   * It writes one entry for each column k of `data`. Column j of the split is the sum of
   * (data[k] - offsets[k]) * factors[k] over the k whose targets[k] is j. A target of -1 leaves k out, and every j up
   * to the highest occurs. Any thread may call it. */
  fw_status (*merging)(void* self, int64_t split, int64_t* targets, double* offsets, double* factors);
} fw_folds;

/* Many settings on many splits. For models that use no randomness. The host never calls it on a model that declares
 * any of FW_CAN_RAW_INPUT. */
#define FW_MODEL_FOLDS "foldwise.model.folds/1"
typedef struct fw_model_folds {
  uint64_t size;
  fw_status (*folds)(const fw_instance* const* models, int64_t model_count, const fw_context* context,
                     const fw_folds* folds, const fw_cell_sink* cells);
  int64_t merges_columns; /* Not zero if `folds` can also work from `merging`. Foldwise 1.0 ignores it. */
} fw_model_folds;

#ifdef __cplusplus
}
#endif
#endif
