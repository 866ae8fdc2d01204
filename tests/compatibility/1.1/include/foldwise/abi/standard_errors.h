/* The standard errors of a model's coefficients. Foldwise 1.0 never asks for this table. */
#ifndef FOLDWISE_ABI_STANDARD_ERRORS_H
#define FOLDWISE_ABI_STANDARD_ERRORS_H

#include "model.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Asked only of a model that was fitted with FW_OUTPUT_FACTS. The model may assume that its rows are independent and of
 * equal weight, and that its columns were not chosen from the data: the host shows no standard errors where that is not
 * so. */
#define FW_MODEL_STANDARD_ERRORS "foldwise.model.standard_errors/1"
typedef struct fw_model_standard_errors {
  uint64_t size;
  /* Put the standard errors, which are finite and not negative, into `values`, with the names, the units and the order
   * of the coefficients. A coefficient that was not estimated is left out. `remarks` takes whole sentences for the
   * user: what the values assume, or why there are none. */
  fw_status (*standard_errors)(fw_fitted* fitted, const fw_context* context, const fw_number_sink* values,
                               const fw_text_sink* remarks);
} fw_model_standard_errors;

#ifdef __cplusplus
}
#endif
#endif
