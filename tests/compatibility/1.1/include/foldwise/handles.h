/* The full C API, for C and for any language that can call C. Make a registry and a table, make a data set from them,
 * run a study on it, and read the result. docs/embedding.md has an example.
 *
 * The conventions of abi/core.h hold, and these too:
 *  - A function that returns a status other than FW_OK creates nothing, and fw_last_error tells why.
 *  - `options` is a JSON object, or NULL. Its keys are the command's options, with _ in place of -.
 *  - The caller frees each handle with the fw_..._free function of its type, in any order, and frees text and bytes
 *    with fw_free. All of these accept NULL.
 *  - The caller sets the `size` of a struct that a function fills in. Nothing is written beyond that size.
 *  - Threads may share a handle, except while something is added to it.
 *  - While a study or a prediction runs, OpenBLAS is held to one thread. Its previous number of threads is restored
 *    afterwards. */
#ifndef FOLDWISE_HANDLES_H
#define FOLDWISE_HANDLES_H

#include <foldwise/abi/plugin.h>
#include <foldwise/foldwise.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fw_registry fw_registry;       /* The methods that studies can name. */
typedef struct fw_table fw_table;             /* Columns without roles, in memory or in a file. */
typedef struct fw_dataset fw_dataset;         /* Rows whose columns have roles. */
typedef struct fw_monitor fw_monitor;         /* Follows a study, and can stop it. */
typedef struct fw_result fw_result;           /* The result of a study or of a prediction. */
typedef struct fw_saved_model fw_saved_model; /* A fitted model, with its preprocessing. */

struct ArrowSchema;
struct ArrowArray;
struct ArrowArrayStream;

/* Why this thread's last call failed. It is valid until the next one fails. */
FW_API const char* fw_last_error(void);

/* The options are plugins, user_plugins, cpu and pin_blas. */
FW_API fw_status fw_registry_new(const char* options, fw_registry** registry);
/* Adds components of the caller's own, written as for a plugin. They must outlive every handle that was made with this
 * registry. guest.h tells how a model can read the caller's own rows. */
FW_API fw_status fw_registry_add(fw_registry* registry, const fw_plugin* plugin);
/* {"warnings": [...]}, about libraries that were skipped. */
FW_API fw_status fw_registry_json(const fw_registry* registry, char** json);
FW_API void fw_registry_free(fw_registry* registry);

#define FW_NUMBER_FLOAT64 0
#define FW_NUMBER_FLOAT32 1
#define FW_NUMBER_INT8 2
#define FW_NUMBER_INT16 3
#define FW_NUMBER_INT32 4
#define FW_NUMBER_INT64 5
#define FW_NUMBER_UINT8 6
#define FW_NUMBER_UINT16 7
#define FW_NUMBER_UINT32 8
#define FW_NUMBER_UINT64 9

/* A column of numbers. NaN is a missing value. */
typedef struct fw_numbers {
  const void* first;
  int64_t rows;
  int64_t type;   /* One of the FW_NUMBER constants. */
  int64_t stride; /* In bytes, from one row to the next. */
} fw_numbers;

/* These are the functions of InputTable in host/input_table.hpp, which specifies them. Numbers, codes and sparse rows
 * are borrowed for as long as the table is used. Among `words`, NULL is a missing value. `names` may be NULL. */
FW_API fw_status fw_table_new(const char* name, fw_table** table);
FW_API fw_status fw_table_of_file(const char* file, fw_table** table);
FW_API fw_status fw_table_add_numbers(fw_table* table, const char* name, const fw_numbers* numbers,
                                      const uint8_t* gaps);
/* If `codes` is NULL, there is a word for each row. */
FW_API fw_status fw_table_add_words(fw_table* table, const char* name, const fw_numbers* codes,
                                    const char* const* words, int64_t word_count);
FW_API fw_status fw_table_add_categories(fw_table* table, const char* name, const fw_numbers* codes,
                                         const char* const* levels, int64_t level_count);
FW_API fw_status fw_table_add_dates(fw_table* table, const char* name, const double* seconds, const double* offsets,
                                    int64_t rows);
FW_API fw_status fw_table_add_unusable(fw_table* table, const char* name, const char* content);
FW_API fw_status fw_table_add_matrix(fw_table* table, const char* const* names, const fw_numbers* first_column,
                                     int64_t columns, int64_t column_stride);
FW_API fw_status fw_table_add_sparse(fw_table* table, const char* const* names, const fw_matrix* matrix);
FW_API fw_status fw_table_add_arrow(fw_table* table, struct ArrowSchema* schema, struct ArrowArray* batch);
FW_API fw_status fw_table_add_arrow_stream(fw_table* table, struct ArrowArrayStream* batches);
FW_API void fw_table_free(fw_table* table);

/* Receives one column as it was read: numbers, or else indices into `words`. NaN is a missing value. */
typedef void (*fw_column_visitor)(void* self, const char* name, const double* cells, int64_t rows,
                                  const char* const* words, int64_t word_count);
/* Calls `visit` for each column in turn. The options are those of `inspect`. */
FW_API fw_status fw_table_read(const fw_table* table, const char* options, fw_column_visitor visit, void* self);
/* What `foldwise inspect` shows. */
FW_API fw_status fw_table_inspect(const fw_table* table, const char* options, fw_result** result);

/* Copies the rows of `table`, and those of `test` unless that is NULL. Pass all the `options` of the `study` that the
 * data set is meant for, because a spec such as "glm:exposure=years" can name a column too. The data set can then be
 * used for any study that needs no other columns. */
FW_API fw_status fw_dataset_new(const fw_registry* registry, const char* study, const fw_table* table,
                                const fw_table* test, const char* options, fw_dataset** dataset);
/* Gives the data set's "rows", "target", "classes" and "features", and two lists of column positions in the table,
 * counted from 0. "feature_columns" has those of the features. "open_columns" has those that a guest may read: the
 * features, and the columns without a role that the host left out, such as free text. */
FW_API fw_status fw_dataset_json(const fw_dataset* dataset, char** json);
FW_API void fw_dataset_free(fw_dataset* dataset);

typedef struct fw_progress {
  uint64_t size;
  int64_t tasks_done;
  int64_t tasks_known; /* Grows as rounds of tasks are planned. */
  double share_done;   /* An estimate of the share of the time, from 0 to 1. */
  double seconds_left; /* An estimate, or NaN. */
} fw_progress;

/* `observer` may be NULL, since any thread can read the progress. */
FW_API fw_status fw_monitor_new(const fw_observer* observer, fw_monitor** monitor);
FW_API void fw_monitor_read(const fw_monitor* monitor, fw_progress* progress);
/* Makes the study return FW_CANCELLED. It may be called from any thread, or from a signal handler. */
FW_API void fw_monitor_cancel(fw_monitor* monitor);
FW_API void fw_monitor_free(fw_monitor* monitor);

/* `study` is one of these. What the command takes without an option's name is given in `options` under the key in
 * parentheses.
 *  - With a data set: compare, explain, tune, fit, curve, assess and split. An option about the columns may be left
 *    out here, but cannot differ from the data set's.
 *  - Without: simulate ("generator"), sample ("generator"; it gives one sample), bound ("criterion"), shatter,
 *    "plugin list", "plugin describe" ("name") and "plugin check" ("library"; it may have a data set).
 * `monitor` may be NULL. A model that fails is part of the result. */
FW_API fw_status fw_study(const fw_registry* registry, const char* study, const fw_dataset* dataset,
                          const char* options, fw_monitor* monitor, fw_result** result);
/* Ranks the models of several results of compare or assess, each given as its JSON. */
FW_API fw_status fw_rank(const char* const* names, const char* const* results, int64_t count, const char* options,
                         fw_result** result);

/* `format` is "json", "text", "html", "explanation" (JSON, of compare too) or "csv". CSV is the held-out predictions of
 * compare and assess, and all that split and sample give. Every result also has the format "remarks": JSON with any
 * "warnings" and "notes" that are not part of its other formats, such as those of a prediction. */
FW_API fw_status fw_result_text(const fw_result* result, const char* format, char** text);
/* Gives the fitted model of compare or fit. `*model` is NULL if there is none, and the result's JSON then tells why. */
FW_API fw_status fw_result_model(const fw_result* result, fw_saved_model** model);
/* Points `predictions` at the arrays of a result of fw_model_predict, which owns them. */
FW_API fw_status fw_result_predictions(const fw_result* result, fw_predictions* predictions);
/* What the option "interval" of fw_model_predict adds. The arrays of the other kind of target are NULL. */
typedef struct fw_intervals {
  uint64_t size;
  int64_t count;
  int64_t class_count;
  const double* low; /* In regression, the ends of each row's interval. */
  const double* high;
  const uint8_t* in_set; /* In classification, a row-major table with 1 for each class that is in the row's set. */
} fw_intervals;
/* Points `intervals` at the arrays of such a result, which owns them. */
FW_API fw_status fw_result_intervals(const fw_result* result, fw_intervals* intervals);
FW_API void fw_result_free(fw_result* result);

/* Not zero if `file` is a regular file that starts as a saved model does. */
FW_API int32_t fw_is_model_file(const char* file);
/* These are the functions of SavedModel in host/saved_model.hpp. */
FW_API fw_status fw_model_load(const fw_registry* registry, const char* file, fw_saved_model** model);
FW_API fw_status fw_model_save(const fw_saved_model* model, const char* file);
FW_API fw_status fw_model_from_bytes(const fw_registry* registry, const char* bytes, int64_t count,
                                     fw_saved_model** model);
FW_API fw_status fw_model_bytes(const fw_saved_model* model, char** bytes, int64_t* count);
/* Gives the model's "model", "members", "target", "features", "side_columns" and "classes", and whether it gives
 * "scores" and "probabilities". */
FW_API fw_status fw_model_json(const fw_saved_model* model, char** json);
/* What `foldwise inspect` shows of a model. For a file, the plugins that it needs may be absent. */
FW_API fw_status fw_model_inspect(const fw_saved_model* model, fw_result** result);
FW_API fw_status fw_model_inspect_file(const fw_registry* registry, const char* file, fw_result** result);
/* Predicts each row of `table`, whose columns are matched by name. The options are "interval", "threshold", and those
 * of `inspect`. */
FW_API fw_status fw_model_predict(const fw_saved_model* model, const fw_table* table, const char* options,
                                  fw_result** result);
/* Predicts a few rows with the least overhead. The columns of `rows` are the features and then the side columns, with
 * dates as seconds since 1970. A column of strings is given in `texts`, where the entries of every other column are
 * NULL. The function fills each array of `predictions` that is not NULL; `class_count` need be set only for scores and
 * probabilities. If `warnings` is not NULL, it receives text with one warning on each line, or NULL if there are
 * none. */
FW_API fw_status fw_model_predict_matrix(const fw_saved_model* model, const fw_matrix* rows,
                                         const fw_predictions* predictions, char** warnings);
FW_API void fw_model_free(fw_saved_model* model);

#ifdef __cplusplus
}
#endif
#endif
