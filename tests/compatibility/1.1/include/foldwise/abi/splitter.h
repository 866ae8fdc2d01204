/* Splitter: divides rows into training and test rows. */
#ifndef FOLDWISE_ABI_SPLITTER_H
#define FOLDWISE_ABI_SPLITTER_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_SPLIT_COMPLEMENT (UINT64_C(1) << 0) /* Train on every row that is not tested; `training` is unused. */
#define FW_SPLIT_STRATIFIED (UINT64_C(1) << 1) /* The class shares were held fixed. */
#define FW_SPLIT_AUXILIARY (UINT64_C(1) << 2)  /* Serves an estimator's formula; its error is not reported. */

/* Positions, from 0, among the rows that were split. Training rows may repeat. */
typedef struct fw_split {
  uint64_t size;
  uint64_t flags;
  int64_t tag; /* A splitter numbers its repeats here, from 0; in a plan it means what the planner likes. */
  const int64_t* test;
  int64_t test_count;
  const int64_t* training;
  int64_t training_count;
} fw_split;

/* Receives splits, in order, on one thread. It copies them. */
typedef struct fw_split_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const fw_split* split);
} fw_split_sink;

#define FW_SPLITTER "foldwise.splitter/1"
typedef struct fw_splitter {
  uint64_t size;
  /* The host presents copies of one row as a group, so `rows->ids` can be ignored. */
  fw_status (*split)(const fw_instance* splitter, const fw_context* context, const fw_rows* rows,
                     const fw_split_sink* splits);
} fw_splitter;

#ifdef __cplusplus
}
#endif
#endif
