/* Criterion: judges fits by their facts, with no test rows. */
#ifndef FOLDWISE_ABI_CRITERION_H
#define FOLDWISE_ABI_CRITERION_H

#include "facts.h"
#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fw_facts {
  uint64_t size;
  const char* const* names;
  const double* values;
  int64_t count;
} fw_facts;

/* Every candidate that was fitted to the same rows. */
typedef struct fw_candidates {
  uint64_t size;
  const fw_facts* const* facts;
  int64_t count;
  const char* loss; /* The name of the loss behind FW_FACT_TRAINING_ERROR. */
  uint64_t loss_capabilities;
  int64_t class_count;
  int64_t weighted; /* Not zero if the rows have weights. */
} fw_candidates;

/* Extras that the host knows how to show. Others are passed on under their names. */
#define FW_EXTRA_POSTERIOR "posterior" /* The candidate's probability, from equal priors. */
#define FW_EXTRA_VACUOUS "vacuous"     /* 1 if a bound says nothing. */

typedef struct fw_rating {
  uint64_t size;
  double value;           /* NaN if the criterion does not apply, */
  const char* reason;     /* and then why not. */
  const fw_facts* extras; /* May be NULL. */
} fw_rating;

/* Receives, and copies, one rating a candidate, in order. */
typedef struct fw_rating_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const fw_rating* rating);
} fw_rating_sink;

#define FW_CRITERION "foldwise.criterion/1"
typedef struct fw_criterion {
  uint64_t size;
  fw_status (*rate)(const fw_instance* criterion, const fw_context* context, const fw_candidates* candidates,
                    const fw_rating_sink* ratings);
} fw_criterion;

#ifdef __cplusplus
}
#endif
#endif
