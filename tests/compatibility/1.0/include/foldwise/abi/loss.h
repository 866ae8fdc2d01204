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
  /* The lowest and highest possible value; infinities are allowed. */
  void (*range)(const fw_instance* loss, double* low, double* high);
  /* One unweighted loss a row. With FW_CAN_PER_SET, one weighted score for all the rows, NaN if it is undefined. */
  fw_status (*evaluate)(const fw_instance* loss, const fw_context* context, const fw_rows* rows,
                        const fw_predictions* predictions, double* values);
} fw_loss;

typedef struct fw_classes {
  uint64_t size;
  int64_t count;
  const char* const* names;
  const double* shares; /* Of the weight of the training rows. */
} fw_classes;

/* The decision that minimizes the expected loss. */
#define FW_LOSS_RULE "foldwise.loss.rule/1"
typedef struct fw_loss_rule {
  uint64_t size;
  /* Writes one class index for each row of `probabilities`. */
  fw_status (*decide)(const fw_instance* loss, const fw_context* context, const fw_classes* classes,
                      const fw_matrix* probabilities, double* labels);
} fw_loss_rule;

#ifdef __cplusplus
}
#endif
#endif
