/* Loss: how wrong predictions are. */
#ifndef FOLDWISE_ABI_LOSS_H
#define FOLDWISE_ABI_LOSS_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_LOSS "foldwise.loss/1"
typedef struct fw_loss {
  uint64_t size;
  /* The lowest and highest possible value; infinities are allowed. The host refuses a value beyond them. */
  void (*range)(const fw_instance* loss, double* low, double* high);
  /* Writes one unweighted loss for each row. With FW_CAN_PER_SET, one weighted score for all the rows, NaN if it is
   * undefined. */
  fw_status (*evaluate)(const fw_instance* loss, const fw_context* context, const fw_rows* rows,
                        const fw_predictions* predictions, double* values);
} fw_loss;

typedef struct fw_classes {
  uint64_t size;
  int64_t count;
  const char* const* names;
  const double* shares; /* Each class's share of the weight of the training rows. */
} fw_classes;

/* The decision that minimizes the expected loss. */
#define FW_LOSS_RULE "foldwise.loss.rule/1"
typedef struct fw_loss_rule {
  uint64_t size;
  /* Writes one class index for each row of `probabilities`. */
  fw_status (*decide)(const fw_instance* loss, const fw_context* context, const fw_classes* classes,
                      const fw_matrix* probabilities, double* labels);
} fw_loss_rule;

/* A set of numbers. Before the call, the host sets `size`, and the ends to minus and plus infinity. */
typedef struct fw_interval {
  uint64_t size;
  double low;
  double high;
  uint64_t flags; /* FW_PARAMETER_ABOVE_LOW and FW_PARAMETER_BELOW_HIGH leave out the ends. */
} fw_interval;

/* Where a loss for regression is defined: a Poisson deviance needs targets from 0, and predictions above 0. The host
 * refuses data with other targets, and takes the loss of other predictions to be undefined. Foldwise 1.0 ignores this
 * table. */
#define FW_LOSS_DOMAIN "foldwise.loss.domain/1"
typedef struct fw_loss_domain {
  uint64_t size;
  void (*domain)(const fw_instance* loss, fw_interval* targets, fw_interval* predictions);
} fw_loss_domain;

/* With r = target - prediction: */
#define FW_OBJECTIVE_NONE 0
#define FW_OBJECTIVE_SQUARED 1  /* r^2 */
#define FW_OBJECTIVE_QUANTILE 2 /* parameter * r if r > 0, and otherwise (parameter - 1) * r. */
#define FW_OBJECTIVE_HUBER 3    /* r^2 / 2 while |r| is at most the parameter, and linear beyond. */
#define FW_OBJECTIVE_POISSON 4  /* The Poisson deviance. */
#define FW_OBJECTIVE_GAMMA 5    /* The gamma deviance. */

/* The host or the model sets `size`, and the rest to zero, before the call. */
typedef struct fw_objective {
  uint64_t size;
  int64_t family;
  double parameter;
} fw_objective;

/* A loss for numbers may name the standard objective that has the same minimizer, so that a model which follows
 * gradients can fit to it. A model treats a family that it does not know as FW_OBJECTIVE_NONE. */
#define FW_LOSS_OBJECTIVE "foldwise.loss.objective/1"
typedef struct fw_loss_objective {
  uint64_t size;
  void (*objective)(const fw_instance* loss, fw_objective* objective);
} fw_loss_objective;

#ifdef __cplusplus
}
#endif
#endif
