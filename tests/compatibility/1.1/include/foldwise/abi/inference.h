/* Estimator and Comparison: turn the errors on splits into an interval, or into a test between two models. */
#ifndef FOLDWISE_ABI_INFERENCE_H
#define FOLDWISE_ABI_INFERENCE_H

#include "loss.h"
#include "splitter.h"

#ifdef __cplusplus
extern "C" {
#endif

/* How models are tested. */
typedef struct fw_design {
  uint64_t size;
  const fw_rows* rows; /* All of them; splits point into these. */
  const fw_split* const* splits;
  int64_t split_count;
  int64_t splits_given; /* Not zero if the user chose the splits, so that a plan must keep or refuse them. */
  const fw_component* loss_component;
  const fw_instance* loss;
  double level; /* Of intervals, such as 0.95. */
} fw_design;

/* One model on one split. Arrays follow the split's test rows. */
typedef struct fw_outcome {
  uint64_t size;
  const fw_predictions* predictions;
  const double* losses; /* NULL for a per-set loss. */
  double error;         /* The weighted mean of the losses, or the set's score. */
} fw_outcome;

/* An extension of both interfaces, called before any fit. It can refuse the design by returning FW_INVALID, accept it
 * by putting no split, or replace it by putting all the splits that it wants. At least one of those must lack the flag
 * FW_SPLIT_AUXILIARY. Each such split must keep groups whole and never train on a row later than a test row; the split
 * service's splits do. */
#define FW_PLAN "foldwise.plan/1"
typedef struct fw_plan {
  uint64_t size;
  fw_status (*plan)(const fw_instance* instance, const fw_context* context, const fw_design* design,
                    const fw_split_sink* splits);
} fw_plan;

/* What an estimate is of. */
#define FW_ESTIMAND_EXPECTED_RISK 0 /* The mean risk over training sets of the size that the splits train on. */
#define FW_ESTIMAND_FITTED_RISK 1   /* The risk of the one model fitted to all the rows. */
#define FW_ESTIMAND_SPLIT_RISK 2    /* The mean risk of the particular models fitted on the splits. */
/* The risk, in the period after the last row, of the model fitted to all the rows. Foldwise 1.0 does not know it. */
#define FW_ESTIMAND_NEXT_PERIOD_RISK 3

/* The host sets `size`, and each number to NaN, before the call. It refuses a value that is not finite, a negative
 * standard error, and a `low` above `high`. */
typedef struct fw_estimate {
  uint64_t size;
  double value;
  double standard_error;
  double low;
  double high;
  int64_t estimand;
} fw_estimate;

#define FW_ESTIMATOR "foldwise.estimator/1"
typedef struct fw_estimator {
  uint64_t size;
  /* One outcome a split. */
  fw_status (*estimate)(const fw_instance* estimator, const fw_context* context, const fw_design* design,
                        const fw_outcome* const* outcomes, fw_estimate* estimate);
} fw_estimator;

/* Always a - b, in the loss's own units. Prepared and checked by the host like fw_estimate. */
typedef struct fw_difference {
  uint64_t size;
  double value;
  double low;
  double high;
  double p;         /* From 0 to 1, or NaN. Two-sided, and not adjusted for other pairs. */
  int64_t distinct; /* Read only if there is no p: not zero if the method's own rule tells the models apart. */
} fw_difference;

#define FW_COMPARISON "foldwise.comparison/1"
typedef struct fw_comparison {
  uint64_t size;
  fw_status (*compare)(const fw_instance* comparison, const fw_context* context, const fw_design* design,
                       const fw_outcome* const* a, const fw_outcome* const* b, fw_difference* difference,
                       const fw_number_sink* extras);
} fw_comparison;

#ifdef __cplusplus
}
#endif
#endif
