/* Search: decides which settings of a model are tried, and on which splits. It needs host version 2.
 *
 * The host starts one run of the search for each set of rows that it tunes on, and then takes turns with it: the run
 * proposes a batch, the host fits it and tells the errors, and so on until the run proposes nothing. The host then
 * chooses among the candidates that were tried on every split. A candidate that lacks a split counts as dropped.
 *
 * What a run proposes may depend on its domain, its seed and the errors that it was told, and on nothing else: neither
 * the clock nor the number of threads. A study then gives the same bits on any executor, and can be resumed. */
#ifndef FOLDWISE_ABI_SEARCH_H
#define FOLDWISE_ABI_SEARCH_H

#include "plugin.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Each searched parameter is a dimension, and its kind says what a coordinate along it means. */
#define FW_DIMENSION_RANGE 0  /* Any number from `low` to `high`. */
#define FW_DIMENSION_LIST 1   /* An index, from 0, into `count` numbers in ascending order. */
#define FW_DIMENSION_CHOICE 2 /* An index, from 0, into `count` values that have no order. */

#define FW_DIMENSION_LOGARITHMIC (UINT64_C(1) << 0) /* A range that is to be covered evenly in its logarithm. */
#define FW_DIMENSION_INTEGER (UINT64_C(1) << 1)     /* A range whose coordinates must be whole numbers. */

/* A parameter that is searched. */
typedef struct fw_dimension {
  uint64_t size;
  const char* name;
  int64_t kind;
  uint64_t flags;
  double low; /* The ends of a range are finite, with `low` below `high`, and above 0 if it is logarithmic. */
  double high;
  int64_t count;         /* The number of values in a list or a choice; at least 1. */
  const double* numbers; /* The values of a list. */
  /* If `parent` is not -1, it is an earlier dimension, which is a list or a choice. This dimension is then conditional:
   * it has an effect only if the parent has an effect and its coordinate is one of `parent_positions`. For example, an
   * SVM's `degree` matters only for the polynomial kernel. */
  int64_t parent;
  const int64_t* parent_positions;
  int64_t parent_position_count;
} fw_dimension;

/* The search space of a run. A point has one coordinate for each dimension, and stands for a setting. The coordinate
 * along a dimension that has no effect is ignored, and may be NaN. */
typedef struct fw_domain {
  uint64_t size;
  const fw_dimension* const* dimensions; /* At least one. */
  int64_t dimension_count;
  /* The points that the user or the model listed, one after another: every combination of the lists and choices, or
   * a model's portfolio. They differ from each other, and have NaN along a dimension that they leave unset. There are
   * none if a dimension is a range. */
  const double* listed;
  int64_t listed_count;
  int64_t split_count; /* At least 1. */
} fw_domain;

/* Each of some points is to be tried on each of some splits. Neither list is empty. */
typedef struct fw_proposal {
  uint64_t size;
  /* Row-major, with a row of coordinates for each point. To try a point on further splits, repeat its coordinates and
   * name only the new splits. */
  const double* points;
  int64_t point_count;
  const int64_t* splits; /* Distinct numbers, from 0. */
  int64_t split_count;
} fw_proposal;

/* Receives proposals, in order, on one thread. It copies them. */
typedef struct fw_proposal_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const fw_proposal* proposal);
} fw_proposal_sink;

/* An estimate of how much a run will propose, for the plan of a study. The host sets `size`, and the rest to zero. */
typedef struct fw_forecast {
  uint64_t size;
  int64_t candidates; /* Distinct points. */
  int64_t fits;       /* Pairs of a point and a split. */
} fw_forecast;

/* Keeps no pointer into its domain, and does not outlive its instance. One thread uses it at a time. */
typedef struct fw_search_run fw_search_run;

#define FW_SEARCH "foldwise.search/1"
typedef struct fw_search {
  uint64_t size;
  /* Asked before the first fit of a study. FW_INVALID means that it cannot search such a domain. */
  fw_status (*forecast)(const fw_instance* search, const fw_context* context, const fw_domain* domain,
                        fw_forecast* forecast);
  /* Starts a run. The context's seed belongs to this run, and its later calls get the same seed. */
  fw_status (*start)(const fw_instance* search, const fw_context* context, const fw_domain* domain,
                     fw_search_run** run);
  /* Puts the next batch, whose proposals are fitted together. If it puts none, the run ends. */
  fw_status (*ask)(fw_search_run* run, const fw_context* context, const fw_proposal_sink* batch);
  /* Called for each proposal of the batch, in order. `errors` has a row for each of its splits and a column for each
   * of its points. Lower is always better: the host negates a score that is to be maximized. A fit that failed has the
   * error infinity. NaN means that the split does not define the error, as one row does not define an AUC. */
  fw_status (*tell)(fw_search_run* run, const fw_context* context, const fw_proposal* proposal,
                    const fw_matrix* errors);
  void (*release)(fw_search_run* run);
} fw_search;

#ifdef __cplusplus
}
#endif
#endif
