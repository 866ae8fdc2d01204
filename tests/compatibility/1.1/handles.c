/* A C program written against version 1.1. The rent is 12 a square metre, plus 350 in the centre. */
#include <foldwise/handles.h>
#include <stdio.h>
#include <stdlib.h>

enum { ROWS = 60 };

static void check(fw_status status) {
  if (status == FW_OK) return;
  fprintf(stderr, "%s\n", fw_last_error());
  exit(1);
}

int main(void) {
  double area[ROWS];
  const char* district[ROWS];
  double rent[ROWS];
  for (int row = 0; row < ROWS; ++row) {
    area[row] = 30 + row * 37 % 80;
    district[row] = row % 3 == 0 ? "centre" : "suburb";
    rent[row] = 12 * area[row] + (row % 3 == 0 ? 350 : 100);
  }

  fw_table* table;
  check(fw_table_new("the flats", &table));
  check(fw_table_add_numbers(table, "area", &(fw_numbers){area, ROWS, FW_NUMBER_FLOAT64, sizeof(double)}, NULL));
  check(fw_table_add_words(table, "district", NULL, district, ROWS));
  check(fw_table_add_numbers(table, "rent", &(fw_numbers){rent, ROWS, FW_NUMBER_FLOAT64, sizeof(double)}, NULL));

  const char* options = "{\"target\": \"rent\", \"models\": [\"linear\", \"knn\"]}";
  fw_registry* registry;
  fw_dataset* dataset;
  fw_result* result;
  char* verdict;
  check(fw_registry_new(NULL, &registry));
  check(fw_dataset_new(registry, "compare", table, NULL, options, &dataset));
  check(fw_study(registry, "compare", dataset, options, NULL, &result));
  check(fw_result_text(result, "text", &verdict));
  puts(verdict);

  fw_saved_model* model;
  double predicted;
  const double numbers[] = {75, 0};
  const char* words[] = {NULL, "centre"};
  const fw_matrix flat = {.size = sizeof flat, .values = numbers, .rows = 1, .columns = 2, .texts = words};
  const fw_predictions wanted = {.size = sizeof wanted, .count = 1, .values = &predicted};
  check(fw_result_model(result, &model));
  check(fw_model_predict_matrix(model, &flat, &wanted, NULL));
  printf("75 square metres in the centre: %.0f\n", predicted);

  fw_model_free(model);
  fw_free(verdict);
  fw_result_free(result);
  fw_dataset_free(dataset);
  fw_registry_free(registry);
  fw_table_free(table);
  return 0;
}
