/* one_row MODEL.fwm CELL...: the median microseconds that one row's prediction takes through a model's handle, and then
 * through fw_predict. The cells are in the order of the model's features. One that is no number is a word, and the
 * second figure is then nan. */
#include <foldwise/handles.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_CALLS = 100000 };

typedef struct {
  const char* file;
  fw_saved_model* model;
  fw_matrix row;
  fw_predictions predictions;
} Job;

static void check(fw_status status) {
  if (status == FW_OK) return;
  fprintf(stderr, "one_row: %s\n", fw_last_error());
  exit(1);
}

static void through_handle(const Job* job) {
  check(fw_model_predict_matrix(job->model, &job->row, &job->predictions, NULL));
}

static void through_file(const Job* job) {
  const fw_arrays arrays = {.size = sizeof arrays, .rows = 1, .columns = job->row.columns, .features = job->row.values};
  char* json;
  check(fw_predict(job->file, &arrays, NULL, &json));
  fw_free(json);
}

static double microseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return 1e6 * (double)now.tv_sec + 1e-3 * (double)now.tv_nsec;
}

static int rising(const void* left, const void* right) {
  const double difference = *(const double*)left - *(const double*)right;
  return (difference > 0) - (difference < 0);
}

/* Over the calls of at most half a second. */
static double median_time(void (*call)(const Job*), const Job* job) {
  static double times[MOST_CALLS];
  const double end = microseconds() + 5e5;
  size_t count = 0;
  do {
    const double start = microseconds();
    call(job);
    times[count++] = microseconds() - start;
  } while (count < MOST_CALLS && microseconds() < end);
  qsort(times, count, sizeof *times, rising);
  return times[count / 2];
}

int main(int count, char** arguments) {
  if (count < 3) {
    fputs("usage: one_row MODEL.fwm CELL...\n", stderr);
    return 2;
  }
  const int columns = count - 2;
  double numbers[columns];
  const char* words[columns];
  int has_words = 0;
  for (int column = 0; column < columns; ++column) {
    char* rest;
    numbers[column] = strtod(arguments[2 + column], &rest);
    words[column] = *rest != 0 || rest == arguments[2 + column] ? arguments[2 + column] : NULL;
    has_words |= words[column] != NULL;
  }

  double predicted;
  fw_registry* registry;
  Job job = {.file = arguments[1],
             .row = {.size = sizeof job.row, .values = numbers, .rows = 1, .columns = columns, .texts = words},
             .predictions = {.size = sizeof job.predictions, .count = 1, .values = &predicted}};
  check(fw_registry_new(NULL, &registry));
  check(fw_model_load(registry, job.file, &job.model));
  const double with_handle = median_time(through_handle, &job);
  printf("%.2f %.2f\n", with_handle, has_words ? NAN : median_time(through_file, &job));
  fw_model_free(job.model);
  fw_registry_free(registry);
  return 0;
}
