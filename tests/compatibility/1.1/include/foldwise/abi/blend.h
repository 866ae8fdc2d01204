/* An extension of Model for one that mixes the other models of a study. It needs host version 2.
 *
 * The host never fits such a model. It tunes the others, asks this table for a weight for each, and predicts the
 * weighted mean of their numbers or of their probabilities. It does so again inside each training set. */
#ifndef FOLDWISE_ABI_BLEND_H
#define FOLDWISE_ABI_BLEND_H

#include "loss.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the members predicted for rows that they were not fitted to. */
typedef struct fw_members {
  uint64_t size;
  const fw_rows* rows; /* A row appears once for each inner split that tests it. */
  /* Each member's predictions for all of those rows. In classification they have probabilities, and no scores. */
  const fw_predictions* const* predictions;
  int64_t count; /* At least 1. */
  /* The loss to minimize. It is the study's loss if that is smooth in the predictions, and otherwise the log loss. */
  const fw_component* loss_component;
  const fw_instance* loss;
} fw_members;

#define FW_MODEL_BLEND "foldwise.model.blend/1"
typedef struct fw_model_blend {
  uint64_t size;
  /* Writes one weight for each member. None is negative, and they sum to 1. */
  fw_status (*weigh)(const fw_instance* model, const fw_context* context, const fw_members* members, double* weights);
} fw_model_blend;

#ifdef __cplusplus
}
#endif
#endif
