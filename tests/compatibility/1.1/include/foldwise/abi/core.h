/* The binary contract between a Foldwise host and a plugin: statuses, the call context and plain data.
 *
 * These conventions hold in every header of this folder.
 *  - A struct that starts with `size` can grow. Set `size` to its sizeof; fields are only ever appended, and a field
 *    that lies beyond `size` reads as zero, which always means the older behaviour (see FW_HAS). Such structs travel by
 *    pointer, and arrays of them are arrays of pointers. A struct without `size` never changes.
 *  - Pointers in arguments are borrowed until the call returns. Whoever allocates frees.
 *  - Text is UTF-8 and ends with a zero byte. Matrices are row-major. NaN stands for "undefined".
 *  - An array with no entries may be NULL, whichever side gives it. Test its count, and not its pointer.
 *  - A call that returns a status other than FW_OK first reports why, by calling `context->fail`.
 *  - A sink is a callback through which one side hands results to the other. A sink or a service that fails has already
 *    reported why: put nothing more into that sink, and return its status. Call `fail` again only to replace the
 *    reason.
 *  - No exception or longjmp may cross a call. */
#ifndef FOLDWISE_ABI_CORE_H
#define FOLDWISE_ABI_CORE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Rises when a host learns something that a plugin may depend on. Foldwise 1.0 is version 1. Version 2 adds the
 * capabilities in FW_CAN_RAW_INPUT, the table FW_MODEL_PORTFOLIO, steps, searches, blends, and parameters that name a
 * column.
 */
#define FW_HOST_VERSION 2

/* Whether the other side's copy of a growable struct is long enough to hold `field`. */
#define FW_HAS(pointer, type, field) ((pointer)->size >= offsetof(type, field) + sizeof((pointer)->field))

typedef int32_t fw_status;
#define FW_OK 0
#define FW_FAILED 1  /* The work could not be done, such as a fit on singular data. */
#define FW_INVALID 2 /* The user asked for something wrong; the reason names the remedy. */
#define FW_CANCELLED 3
#define FW_OUT_OF_MEMORY 4

/* Belongs to the host, for one call. Its functions may be called from any thread until that call returns. */
typedef struct fw_context fw_context;
struct fw_context {
  uint64_t size;
  void* host;
  uint64_t seed; /* The only source of randomness that a component may use. */
  void (*fail)(const fw_context* context, const char* reason);
  /* The reason that either side last gave to `fail`. The text is valid until this thread asks again. */
  const char* (*failure)(const fw_context* context);
  /* Equal warnings are shown once, with a count, so keep changing numbers out of the text. */
  void (*warn)(const fw_context* context, const char* message);
  /* Cheap. Long calls poll it several times a second, and return FW_CANCELLED when it is not zero. */
  int32_t (*is_cancelled)(const fw_context* context);
  /* The table of one of the host's services (services.h), or NULL. */
  const void* (*query)(const fw_context* context, const char* id);
};

/* A sparse matrix in compressed sparse row (CSR) form. The entries of row i are those from starts[i] up to, but
 * without, ends[i], in ascending order of column. Rows may lie in any order in the arrays of entries, and may share
 * them.
 *
 * The cell in column j is (v - offsets[j]) * factors[j], where v is the value of its entry, or 0 if it has none. So the
 * columns are centred and scaled although the zeros are never stored. All of these numbers are finite. */
typedef struct fw_sparse {
  const int64_t* starts; /* NULL if the matrix is not sparse. */
  const int64_t* ends;
  const int32_t* columns;
  const double* values;
  const double* offsets; /* One for each column. Both arrays are NULL if the offsets are all 0 and the factors all 1. */
  const double* factors;
} fw_sparse;

/* A side column: one that a parameter of the type FW_PARAMETER_COLUMN names, such as an exposure or a longitude. */
typedef struct fw_side {
  uint64_t size;
  const char* name;    /* Equal to the text of that parameter's value. */
  int64_t level_count; /* 0 if it holds numbers. Otherwise its cells are indices into `level_names`. */
  const char* const* level_names;
} fw_side;

/* The side columns of some rows. There may be more than a component has named, so it finds its own by their names. */
typedef struct fw_sides {
  const fw_side* const* columns;
  int64_t count;
  const double* values; /* Row-major, with `count` values in each row, all finite. */
} fw_sides;

typedef struct fw_matrix {
  uint64_t size;
  const double* values; /* NULL if the cells are in `sparse` or in `texts`. */
  int64_t rows;
  int64_t columns;
  /* Foldwise 1.0 lacks the fields from here on, so ask FW_HAS first. */
  fw_sparse sparse;         /* Used only for a component that accepts sparse rows through its table FW_SPARSE. */
  const char* const* texts; /* Used only for a step with FW_CAN_ON_TEXT: a string for each cell, empty if missing. */
  fw_sides sides;           /* The side columns of these rows, when they are given to a model or a step. */
} fw_matrix;

/* All that is known about some rows besides their features. Each array has `count` entries. */
typedef struct fw_rows {
  uint64_t size;
  int64_t count;
  const double* targets; /* Numbers, or class indices from 0. Of two classes, 1 is the positive one. */
  const double* weights; /* Above zero; NULL if all are 1. */
  /* Rows with the same id are copies of one row, as a bootstrap makes. May be NULL if there are no copies. */
  const int64_t* ids;
  const int64_t* groups; /* Equal for rows that must stay on one side of a split; or NULL. */
  const double* times;   /* Or NULL. */
  int64_t class_count;   /* 0 for regression. Some classes may have no row here. */
  const char* const* class_names;
  fw_sides sides; /* Foldwise 1.0 lacks this field, so ask FW_HAS first. */
} fw_rows;

/* Bits for the outputs of a model besides `values`, which are always wanted. */
#define FW_OUTPUT_SCORES (UINT64_C(1) << 0)
#define FW_OUTPUT_PROBABILITIES (UINT64_C(1) << 1)
#define FW_OUTPUT_FACTS (UINT64_C(1) << 2)

/* The arrays belong to whoever made the struct; those not wanted are NULL. As an input it is read-only. */
typedef struct fw_predictions {
  uint64_t size;
  int64_t count;
  int64_t class_count;
  double* values; /* For each row, the predicted number or class index. */
  /* With two classes, each row has one score, which is above zero where class 1 is predicted. With more, each row has
   * class_count scores, and a likelier class has a larger one. */
  double* scores;
  double* probabilities; /* Each row has class_count of them, which sum to 1. */
} fw_predictions;

/* Receives named numbers. It copies the name. */
typedef struct fw_number_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const char* name, double value);
} fw_number_sink;

/* Receives texts, and copies each. */
typedef struct fw_text_sink {
  uint64_t size;
  void* self;
  fw_status (*put)(void* self, const char* text);
} fw_text_sink;

#ifdef __cplusplus
}
#endif
#endif
