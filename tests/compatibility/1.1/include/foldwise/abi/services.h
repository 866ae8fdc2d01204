/* What a component can ask of the host, through `context->query`. */
#ifndef FOLDWISE_ABI_SERVICES_H
#define FOLDWISE_ABI_SERVICES_H

#include "splitter.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_SPLIT_SERVICE "foldwise.host.split/1"
typedef struct fw_split_service {
  uint64_t size;
  /* Splits `rows`, or only those listed in `subset` if it is not NULL, keeping groups, copies and time order.
   * `spec` names a splitter as a user would; NULL asks for the host's usual cross-validation within a training set.
   * Positions refer to `rows`. If the rows have times, the earliest ones are in no test set. FW_INVALID means that
   * these rows cannot be split so. */
  fw_status (*split)(const fw_context* context, const char* spec, uint64_t seed, const fw_rows* rows,
                     const int64_t* subset, int64_t subset_count, const fw_split_sink* splits);
} fw_split_service;

#define FW_PARALLEL_SERVICE "foldwise.host.parallel/1"
typedef struct fw_parallel_service {
  uint64_t size;
  /* Calls body(data, 0) .. body(data, count - 1), in any order, on whichever of the host's threads are idle. Results
   * must not depend on that order. Returns the status of a body that failed, if any. */
  fw_status (*parallel_for)(const fw_context* context, int64_t count, fw_status (*body)(void* data, int64_t index),
                            void* data);
  /* How many threads this call may keep busy, at least 1, for code that starts threads of its own. Results must not
   * depend on it. Foldwise 1.0 lacks this field, so ask FW_HAS first. */
  int64_t (*thread_count)(const fw_context* context);
} fw_parallel_service;

/* Foldwise 1.0 does not offer this service. */
#define FW_MEMORY_SERVICE "foldwise.host.memory/1"
typedef struct fw_memory_service {
  uint64_t size;
  /* FW_INVALID if the process cannot take this many more bytes. The reason reads "WHAT needs about ... REMEDY". */
  fw_status (*require)(const fw_context* context, double bytes, const char* what, const char* remedy);
} fw_memory_service;

#ifdef __cplusplus
}
#endif
#endif
