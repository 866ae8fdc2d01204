/* Model: learns from a training set and predicts. Only FW_MODEL is required. */
#ifndef FOLDWISE_ABI_MODEL_H
#define FOLDWISE_ABI_MODEL_H

#include "loss.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_COLUMN_NUMERIC 0
#define FW_COLUMN_INDICATOR 1 /* 0 or 1, for a level of a category; never scaled. */
/* Only for a model with FW_CAN_CATEGORIES: the codes 0 .. level_count - 1, never scaled. Each level of the training
 * rows has a code, however many there are, and each code occurs in them. The order of the codes means nothing.
 *  - With FW_CAN_GAPS, a missing cell is NaN, and so is a level that the training rows lack.
 *  - Without it, missing cells are a level of their own if the training rows have any. Whatever the training rows lack,
 *    be it a level or a missing cell, gets the code of their most frequent level. */
#define FW_COLUMN_CATEGORY 2

/* A model sees (the value in the user's file - offset) / scale. */
typedef struct fw_column {
  uint64_t size;
  const char* name;
  int64_t kind;
  double offset;
  double scale;
  /* Foldwise 1.0 lacks these two fields, so ask FW_HAS first unless the plugin needs host version 2. */
  const char* source; /* The name of the user's feature. The indicators of one category share it. */
  /* The number of codes of a FW_COLUMN_CATEGORY, which is 0 if every training cell is NaN. It is 0 for other kinds. */
  int64_t level_count;
} fw_column;

typedef struct fw_training_set {
  uint64_t size;
  /* At least one row; there may be no column. Finite, but for the NaNs of FW_CAN_GAPS. */
  const fw_matrix* features;
  const fw_rows* rows;
  const fw_column* const* columns;
  uint64_t outputs; /* The FW_OUTPUT bits that will be asked of the fitted model. */
  /* The study's loss, which a model may evaluate or ask for its tables; or NULL. Foldwise 1.0 lacks these two fields,
   * so ask FW_HAS first. */
  const fw_component* loss_component;
  const fw_instance* loss;
  /* NULL, unless the model declares FW_CAN_SCATTERED_ROWS and the host has left the rows where they were. Row i is then
   * at row_values[i], and `features` gives only the shape: its `values` are NULL. Foldwise 1.0 lacks this field. */
  const double* const* row_values;
} fw_training_set;

/* Keeps no pointer into its training set, and may outlive its instance. One thread uses it at a time. */
typedef struct fw_fitted fw_fitted;

#define FW_MODEL "foldwise.model/1"
typedef struct fw_model {
  uint64_t size;
  fw_status (*fit)(const fw_instance* model, const fw_context* context, const fw_training_set* training,
                   fw_fitted** fitted);
  /* Fills each array of `predictions` that is not NULL. */
  fw_status (*predict)(fw_fitted* fitted, const fw_context* context, const fw_matrix* features,
                       const fw_predictions* predictions);
  void (*release)(fw_fitted* fitted);
} fw_model;

/* Asked only of a model that was fitted with FW_OUTPUT_FACTS. */
#define FW_MODEL_FACTS "foldwise.model.facts/1"
typedef struct fw_model_facts {
  uint64_t size;
  /* The names of facts.h, or names with a vendor's prefix. */
  fw_status (*facts)(fw_fitted* fitted, const fw_context* context, const fw_number_sink* facts);
  /* "intercept" and the columns' names, in the units of the user's file. May be NULL. */
  fw_status (*coefficients)(fw_fitted* fitted, const fw_context* context, const fw_number_sink* coefficients);
} fw_model_facts;

typedef struct fw_byte_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const void* bytes, int64_t count);
} fw_byte_sink;

/* What `save` wrote, and the shape of the data that the loaded model will be given. The bytes may be damaged. */
typedef struct fw_state {
  uint64_t size;
  int64_t version;
  const void* bytes;
  int64_t byte_count;
  int64_t column_count;
  int64_t class_count;
} fw_state;

#define FW_MODEL_STATE "foldwise.model.state/1"
typedef struct fw_model_state {
  uint64_t size;
  int64_t version; /* The version of the format that `save` writes. `load` must read it and every earlier one. */
  fw_status (*save)(fw_fitted* fitted, const fw_context* context, const fw_byte_sink* bytes);
  fw_status (*load)(const fw_instance* model, const fw_context* context, const fw_state* state, fw_fitted** fitted);
  /* May be NULL. The version of what `save` writes for this setting, from 1 to `version`. With it, a setting that uses
   * nothing new stays readable by older builds of the plugin. Foldwise 1.0 ignores this field. */
  int64_t (*version_for)(const fw_instance* model);
} fw_model_state;

/* For a model of numbers that has a predictive distribution. `predict --interval` then needs no cross-validation. */
#define FW_MODEL_QUANTILES "foldwise.model.quantiles/1"
typedef struct fw_model_quantiles {
  uint64_t size;
  int64_t oldest_state; /* A model that was loaded from a state of a lower version is never asked. */
  /* For each row, writes the value below which a new target lies with that probability, which is above 0 and below 1.
   * The distribution includes the noise. */
  fw_status (*predict_quantile)(fw_fitted* fitted, const fw_context* context, const fw_matrix* features,
                                double probability, double* values);
} fw_model_quantiles;

/* How much work the user wants a default search to take: about half of the normal, or about five times it. */
#define FW_EFFORT_QUICK (-1)
#define FW_EFFORT_NORMAL 0
#define FW_EFFORT_THOROUGH 1

/* Describes the training rows, after preprocessing, on which a search is about to run. */
typedef struct fw_data_summary {
  uint64_t size;
  int64_t rows; /* In the smallest training set that the search will fit. */
  int64_t columns;
  int64_t class_count;
  double summed_variance;  /* The sum of the columns' variances; divisor n. */
  double target_deviation; /* Standard deviation of the targets; divisor n. */
  /* The mean weight of a row, which is 1 without weights. If a penalty is added to a weighted sum of losses, multiply
   * its default values by this, or the result would change when all the weights are doubled. Foldwise 1.0 lacks this
   * field, so ask FW_HAS first. */
  double mean_weight;
  /* These two are not about the rows, and Foldwise 1.0 lacks them too. */
  int64_t effort; /* One of the FW_EFFORT values. */
  /* How many of the model's parameters the user gave values. A model that has gained a better default can offer it
   * only where this is 0, so that a spec which was written earlier keeps its meaning. */
  int64_t typed_count;
} fw_data_summary;

#define FW_MODEL_SEARCH "foldwise.model.search/1"
typedef struct fw_model_search {
  uint64_t size;
  /* Puts the values to try for a numeric parameter that the user left out. If it puts none, the declared default
   * applies. */
  fw_status (*search)(const fw_component* component, const fw_context* context, const char* parameter,
                      const fw_data_summary* data, const fw_number_sink* values);
} fw_model_search;

/* A default search that is a list of whole settings, and not a grid. It needs host version 2.
 *
 * Each entry is what a user would type after the model's name and its colon, and may hold several values:
 * "leaves=4:rate=0.08:trees=25,50,100". The search is the union of the entries, in order and without duplicates. The
 * values that the user lists for a parameter replace its values in every entry. If any parameter is given a range, a
 * search may combine the entries' values freely. A parameter that an entry does not name has its default value there:
 * neither `default_search` nor FW_MODEL_SEARCH applies. */
#define FW_MODEL_PORTFOLIO "foldwise.model.portfolio/1"
typedef struct fw_model_portfolio {
  uint64_t size;
  /* If it puts no entry, the default search comes from the parameters' declarations and FW_MODEL_SEARCH. */
  fw_status (*portfolio)(const fw_component* component, const fw_context* context, const fw_data_summary* data,
                         const fw_text_sink* entries);
} fw_model_portfolio;

/* For a model or a step that can work on compressed rows (fw_sparse). Any other is given a dense copy of sparse data.
 * One that accepts them must still take dense rows, and give the same answer for either form: what was fitted to one
 * may be applied to the other. Sparse rows have no NaN and no category codes, and never reach the `folds` shortcut. */
#define FW_SPARSE "foldwise.sparse/1"
typedef struct fw_sparse_intake {
  uint64_t size;
  int32_t (*takes_sparse)(const fw_instance* instance); /* Not zero if this setting accepts sparse rows. */
} fw_sparse_intake;

#define FW_MODEL_MEMORY "foldwise.model.memory/1"
typedef struct fw_model_memory {
  uint64_t size;
  /* The most bytes that one fit on a matrix of this shape keeps in caches and tables of its own, for a dry run. */
  double (*cache_bytes)(const fw_instance* model, int64_t rows, int64_t columns);
} fw_model_memory;

/* The size of the work on one split. */
typedef struct fw_fit_size {
  uint64_t size;
  int64_t rows; /* The number of training rows. */
  int64_t test_rows;
  int64_t columns;
  double entries; /* The mean number of stored values in a row. It is below `columns` only if the rows are sparse. */
  int64_t class_count;
  uint64_t outputs; /* The FW_OUTPUT bits that will be asked for. */
} fw_fit_size;

#define FW_MODEL_TIME "foldwise.model.time/1"
typedef struct fw_model_time {
  uint64_t size;
  /* About how many seconds one core of a desktop processor takes to fit all of these settings and to predict the test
   * rows, with FW_MODEL_PATH if the model has it. It serves a dry run and the progress bar, and never changes a
   * result. */
  double (*seconds)(const fw_instance* const* models, int64_t model_count, const fw_fit_size* work);
} fw_model_time;

#ifdef __cplusplus
}
#endif
#endif
