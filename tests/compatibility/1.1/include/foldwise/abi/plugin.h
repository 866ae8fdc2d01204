/* The entry point of a plugin, and how its components describe themselves. */
#ifndef FOLDWISE_ABI_PLUGIN_H
#define FOLDWISE_ABI_PLUGIN_H

#include "core.h"

#ifdef __cplusplus
extern "C" {
#endif

#define FW_PARAMETER_REAL 0
#define FW_PARAMETER_INTEGER 1
#define FW_PARAMETER_CHOICE 2
#define FW_PARAMETER_TEXT 3
#define FW_PARAMETER_FILE 4 /* The host reads the file, so that its content reaches workers and saved models. */
/* Names a column of the user's table, which then follows the rows as a fw_side: to every training set, inner split
 * and test set, and to a saved model's new rows. For models, steps, losses and splitters. If the parameter has a
 * range, the host refuses a study unless the column holds numbers within it. It needs host version 2. */
#define FW_PARAMETER_COLUMN 5

#define FW_PARAMETER_ABOVE_LOW (UINT64_C(1) << 0)  /* `low` itself is out of range. */
#define FW_PARAMETER_BELOW_HIGH (UINT64_C(1) << 1) /* `high` itself is out of range. */
/* If the best value in this parameter's default search is the lowest or the highest one tried, the host may extend the
 * search in that direction, within the parameter's range. Foldwise 1.0 ignores this flag. */
#define FW_PARAMETER_OPEN_ENDED (UINT64_C(1) << 2)

typedef struct fw_parameter {
  uint64_t size;
  const char* name;
  const char* summary;
  int32_t type;
  int32_t simpler; /* -1 if lower values make a simpler model, +1 if higher ones do, else 0. */
  uint64_t flags;
  double low; /* The range of a number; infinities are allowed. */
  double high;
  const char* choices;        /* "rbf,linear" */
  const char* default_value;  /* As a user would type it. If NULL, a setting may lack this parameter. */
  const char* default_search; /* As a user would type it, "0.01..1e3@11log"; or NULL. */
  const char* active_when;    /* "kernel=rbf,polynomial", naming an earlier parameter; NULL if always. */
} fw_parameter;

typedef struct fw_value {
  uint64_t size;
  const char* name;
  double number;       /* The value of a real or an integer parameter; else NaN. */
  const char* text;    /* The value as text. For a file, it is the path. */
  const char* content; /* The content of a file; else NULL. */
} fw_value;

/* A value, already checked against its declaration, for each active parameter that was typed or has a default. */
typedef struct fw_setting {
  uint64_t size;
  const fw_value* const* values;
  int64_t count;
} fw_setting;

/* The capabilities of a component are bits. The first three say which tasks a model, a step or a loss suits. */
#define FW_CAN_REGRESSION (UINT64_C(1) << 0)
#define FW_CAN_BINARY (UINT64_C(1) << 1)
#define FW_CAN_MULTICLASS (UINT64_C(1) << 2)
/* A model, a step or a per-set loss that uses row weights. A loss of single rows needs none: the host weights it. */
#define FW_CAN_WEIGHTS (UINT64_C(1) << 3)
/* The outputs that a model can give, or that a loss needs. They exist only in classification, so a loss that needs them
 * is refused for regression. */
#define FW_CAN_SCORES (UINT64_C(1) << 4)
#define FW_CAN_PROBABILITIES (UINT64_C(1) << 5)
/* A model whose probabilities cost further fits: the host asks for them only when scores will not do. */
#define FW_CAN_CALIBRATES (UINT64_C(1) << 6)
/* For losses. PER_SET: it scores a whole test set, as the AUC does, and not each row. HIGHER_IS_BETTER: it is to be
 * maximized. THRESHOLD: the decision threshold on a two-class score is worth tuning for it, as for F1. */
#define FW_CAN_PER_SET (UINT64_C(1) << 7)
#define FW_CAN_HIGHER_IS_BETTER (UINT64_C(1) << 8)
#define FW_CAN_THRESHOLD (UINT64_C(1) << 9)
/* For splitters. GROUPS: it keeps each group on one side of a split. TIMES: it never trains on a row that is later than
 * a test row. The host checks both. */
#define FW_CAN_GROUPS (UINT64_C(1) << 10)
#define FW_CAN_TIMES (UINT64_C(1) << 11)
/* For criteria. LOSS_SCALE: it has the units and the direction of the loss; for any other criterion, lower is better.
 * BOUND: it is a bound on the risk. */
#define FW_CAN_LOSS_SCALE (UINT64_C(1) << 12)
#define FW_CAN_BOUND (UINT64_C(1) << 13)
/* A generator of numbers whose noise is Gaussian. */
#define FW_CAN_GAUSSIAN_NOISE (UINT64_C(1) << 14)
/* A component of any kind that is not thread-safe. The host holds one lock for it, across all its instances and fitted
 * models and all the studies of a process. Successive calls may come from different threads. */
#define FW_CAN_SERIAL (UINT64_C(1) << 15)
/* These tell methods whose formulas hold for one loss only, such as Wilson's interval, that a loss is of that form. A
 * loss declares at most one of them.
 *  - ZERO_ONE: a row's loss is 1 if its label is wrong and 0 if it is right; with FW_CAN_HIGHER_IS_BETTER, the reverse.
 *  - SQUARED: a row's loss is the square of the difference between the prediction and the target.
 *  - AUC: for two classes, the score of a set is the area under its ROC curve, in which a tie counts one half. */
#define FW_CAN_ZERO_ONE (UINT64_C(1) << 16)
#define FW_CAN_SQUARED (UINT64_C(1) << 17)
#define FW_CAN_AUC (UINT64_C(1) << 18)
/* The host normally imputes, one-hot encodes, scales and copies the rows for a model or a step. Each of these bits
 * turns one part of that off. They can be combined, and need host version 2. SCATTERED_ROWS is only for models.
 *  - GAPS: a missing number is NaN, and not the median. Rows to predict may have missing values in a column that had
 *    none in training.
 *  - CATEGORIES: a categorical feature is one column of the kind FW_COLUMN_CATEGORY, and not a column for each level.
 *  - UNSCALED: numbers come as they are in the user's file, with offset 0 and scale 1, whatever scaling was asked for.
 *  - SCATTERED_ROWS: the model reads its training rows through `row_values` of fw_training_set. The host then makes
 *    no copy of rows that need no preparation, which saves eight bytes a cell in each running fit. */
#define FW_CAN_GAPS (UINT64_C(1) << 19)
#define FW_CAN_CATEGORIES (UINT64_C(1) << 20)
#define FW_CAN_UNSCALED (UINT64_C(1) << 21)
#define FW_CAN_SCATTERED_ROWS (UINT64_C(1) << 23)
#define FW_CAN_RAW_INPUT (FW_CAN_GAPS | FW_CAN_CATEGORIES | FW_CAN_UNSCALED | FW_CAN_SCATTERED_ROWS)

/* An estimator that can judge a per-set score which some splits do not define, as an AUC under leave-one-out. The host
 * then calls it with the error of every outcome set to NaN, and it scores the pooled predictions. */
#define FW_CAN_POOL (UINT64_C(1) << 22)

/* The columns that a step works on. It declares NUMBERS, CATEGORIES or both, or else exactly one of the others.
 *  - TEXT: it is given `texts` in place of `values`.
 *  - DATES: it is given seconds since 1970, never scaled, with NaN for a missing date.
 *  - TARGET: it is given one column, the numeric target as it is, gives one column, and can invert predictions. */
#define FW_CAN_ON_NUMBERS (UINT64_C(1) << 24)
#define FW_CAN_ON_CATEGORIES (UINT64_C(1) << 25)
#define FW_CAN_ON_TEXT (UINT64_C(1) << 26)
#define FW_CAN_ON_DATES (UINT64_C(1) << 27)
#define FW_CAN_ON_TARGET (UINT64_C(1) << 28)
/* A step with FW_CAN_CATEGORIES that tells new levels apart. A level that the training rows lack then has the code
 * `level_count`, and is taken neither as missing nor as their most frequent level. */
#define FW_CAN_NEW_LEVELS (UINT64_C(1) << 29)

/* A component with a setting. It never changes, and threads share it unless FW_CAN_SERIAL is declared. */
typedef struct fw_instance fw_instance;

/* One method. It lives, with all that it points to, as long as the process. */
typedef struct fw_component fw_component;
struct fw_component {
  uint64_t size;
  void* self;          /* For the plugin's own use; the host never reads it. */
  const char* kind;    /* model, step, search, loss, splitter, criterion, estimator, comparison or generator */
  const char* name;    /* Letters, digits and . _ + -; unique within the kind. */
  const char* summary; /* One line. */
  const char* details; /* A paragraph: formula, scale, source. May be NULL. */
  /* Raise it when the behaviour changes, so that a resumed study does not reuse older fits. A saved model records only
   * the version of its state (FW_MODEL_STATE), and not this. */
  int64_t revision;
  uint64_t capabilities;
  const fw_parameter* const* parameters;
  int64_t parameter_count;
  /* The largest data that a model suits, or 0 for no limit. On larger data it is left out of the default line-up. */
  int64_t most_rows;
  int64_t most_columns;
  int64_t tuning_rows; /* The most rows on which its default search runs; 0 leaves that to the host. */
  /* How far a shortcut's predictions may lie from a plain fit's, on scaled data; 0 for no more than rounding. */
  double tolerance;
  fw_status (*configure)(const fw_component* component, const fw_context* context, const fw_setting* setting,
                         fw_instance** instance);
  void (*release)(fw_instance* instance);
  /* The table of an interface or extension, such as FW_MODEL, or NULL. */
  const void* (*query)(const fw_component* component, const char* id);
};

typedef struct fw_plugin {
  uint64_t size;
  int64_t oldest_host; /* The lowest FW_HOST_VERSION that it works with, whatever headers it was built from. */
  /* Lists the components. It may be called more than once, and from several threads. */
  fw_status (*open)(const fw_context* context, const fw_component* const** components, int64_t* count);
} fw_plugin;

/* The one symbol that a plugin exports. It has no side effects. A plugin is never unloaded. */
__attribute__((visibility("default"))) const fw_plugin* foldwise_plugin(void);

#ifdef __cplusplus
}
#endif
#endif
