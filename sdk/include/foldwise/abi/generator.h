/* Generator: draws rows from a distribution whose truth it knows. */
#ifndef FOLDWISE_ABI_GENERATOR_H
#define FOLDWISE_ABI_GENERATOR_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_GENERATOR "foldwise.generator/1"
typedef struct fw_generator {
  uint64_t size;
  /* At least one column. The class count is 0 for numbers, and otherwise at least 2. */
  void (*shape)(const fw_instance* generator, int64_t* column_count, int64_t* class_count);
  /* Independent, finite rows. The distribution depends on the setting alone, and the draw on the context's seed. */
  fw_status (*draw)(const fw_instance* generator, const fw_context* context, int64_t count, double* features,
                    double* targets);
  /* For each row: E(y|x) and Var(y|x), or the probability of each class. */
  fw_status (*truth)(const fw_instance* generator, const fw_context* context, const fw_matrix* features, double* truth);
} fw_generator;

#ifdef __cplusplus
}
#endif
#endif
