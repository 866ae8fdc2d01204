/* Foldwise for C, and for any language that can call C: arrays and JSON options in, JSON out.
 *
 * The conventions of abi/core.h hold. Functions may be called from several threads at once. Each sets `*json` to text
 * that the caller frees with fw_free: the result, or {"format": 1, "error": "..."} if the status is not FW_OK.
 * docs/embedding.md lists the options. */
#ifndef FOLDWISE_FOLDWISE_H
#define FOLDWISE_FOLDWISE_H

#include <foldwise/abi/core.h>

#ifdef __cplusplus
extern "C" {
#endif

#define FW_API __attribute__((visibility("default")))

typedef struct fw_arrays {
  uint64_t size;
  int64_t rows;
  int64_t columns;
  const double* features; /* Row-major; NaN is a missing value. */
  const double* targets;  /* Not used by fw_predict, nor are the rest. */
  const double* weights;  /* This and the next two may be NULL. */
  const int64_t* groups;
  const double* times;
} fw_arrays;

typedef struct fw_observer {
  uint64_t size;
  void* self;
  /* Called after each task, by one thread at a time. To return anything but 0 cancels the study. */
  int32_t (*progress)(void* self, int64_t tasks_done, double share_done);
} fw_observer;

/* `study` is "compare", "tune" or "fit". `options` and `observer` may be NULL. */
FW_API fw_status fw_run(const char* study, const fw_arrays* data, const char* options, const fw_observer* observer,
                        char** json);

/* Applies a saved model. The result has "features" and "predictions". For classes these are the labels as text, beside
 * "classes" and any "scores" and "probabilities". */
FW_API fw_status fw_predict(const char* model_file, const fw_arrays* data, const char* options, char** json);

FW_API void fw_free(char* json);

/* The release of the library, such as "1.1.0". */
FW_API const char* fw_version(void);

#ifdef __cplusplus
}
#endif
#endif
