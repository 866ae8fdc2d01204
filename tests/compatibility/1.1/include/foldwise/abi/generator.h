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

#define FW_ROLE_WEIGHTS (UINT64_C(1) << 0)
#define FW_ROLE_GROUPS (UINT64_C(1) << 1)
#define FW_ROLE_TIMES (UINT64_C(1) << 2)

/* The host gives each array room for one entry a row, and sets `filled` to 0. */
typedef struct fw_drawn_roles {
  uint64_t size;
  double* weights; /* Finite, and above zero. */
  int64_t* groups; /* From 0, and below the number of rows. */
  double* times;   /* Finite. */
  uint64_t filled; /* The FW_ROLE bits of the arrays that the generator filled; the same in every call. */
} fw_drawn_roles;

/* For training sets whose rows are weighted, grouped or in time order. `draw` and `truth` then describe the new rows on
 * which a fit is judged: those of the population that the weights stand for, of new groups, or of the next period.
 * Foldwise 1.0 ignores this table. */
#define FW_GENERATOR_SETS "foldwise.generator.sets/1"
typedef struct fw_generator_sets {
  uint64_t size;
  /* One whole training set. The host may use only its first rows as a smaller training set, so keep a group's rows
   * together. */
  fw_status (*draw_set)(const fw_instance* generator, const fw_context* context, int64_t count, double* features,
                        double* targets, fw_drawn_roles* roles);
} fw_generator_sets;

#ifdef __cplusplus
}
#endif
#endif
