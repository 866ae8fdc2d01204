/* One component of each kind, in the C of version 1. */
#include <foldwise/abi.h>
#include <stdlib.h>
#include <string.h>

struct fw_fitted {
  double first_target;
};

static fw_status fit(const fw_instance* model, const fw_context* context, const fw_training_set* training,
                     fw_fitted** fitted) {
  (void)model, (void)context;
  *fitted = malloc(sizeof(fw_fitted));
  if (*fitted == NULL) return FW_OUT_OF_MEMORY;
  (*fitted)->first_target = training->rows->targets[0];
  return FW_OK;
}

static fw_status predict(fw_fitted* fitted, const fw_context* context, const fw_matrix* features,
                         const fw_predictions* out) {
  (void)context;
  for (int64_t row = 0; row < features->rows; ++row) out->values[row] = fitted->first_target;
  return FW_OK;
}

static void release_fitted(fw_fitted* fitted) { free(fitted); }

static void range(const fw_instance* loss, double* low, double* high) {
  (void)loss;
  *low = -1e300;
  *high = 1e300;
}

static fw_status residuals(const fw_instance* loss, const fw_context* context, const fw_rows* rows,
                           const fw_predictions* given, double* values) {
  (void)loss, (void)context;
  for (int64_t row = 0; row < rows->count; ++row) values[row] = rows->targets[row] - given->values[row];
  return FW_OK;
}

static fw_status test_the_last(const fw_instance* splitter, const fw_context* context, const fw_rows* rows,
                               const fw_split_sink* sink) {
  const int64_t last = rows->count - 1;
  const fw_split split = {.size = sizeof(fw_split), .flags = FW_SPLIT_COMPLEMENT, .test = &last, .test_count = 1};
  (void)splitter, (void)context;
  return sink->put(sink->self, &split);
}

static fw_status rate_by_rows(const fw_instance* criterion, const fw_context* context, const fw_candidates* candidates,
                              const fw_rating_sink* sink) {
  fw_status status = FW_OK;
  (void)criterion, (void)context;
  for (int64_t candidate = 0; candidate < candidates->count && status == FW_OK; ++candidate) {
    const fw_facts* facts = candidates->facts[candidate];
    fw_rating rating = {.size = sizeof(fw_rating)};
    for (int64_t fact = 0; fact < facts->count; ++fact) {
      if (strcmp(facts->names[fact], FW_FACT_ROWS) == 0) rating.value = facts->values[fact];
    }
    status = sink->put(sink->self, &rating);
  }
  return status;
}

static fw_status estimate(const fw_instance* estimator, const fw_context* context, const fw_design* design,
                          const fw_outcome* const* outcomes, fw_estimate* out) {
  (void)estimator, (void)context;
  out->value = outcomes[0]->error;
  out->low = out->value - design->level;
  out->high = out->value + design->level;
  return FW_OK;
}

static fw_status compare(const fw_instance* comparison, const fw_context* context, const fw_design* design,
                         const fw_outcome* const* a, const fw_outcome* const* b, fw_difference* out,
                         const fw_number_sink* extras) {
  (void)comparison, (void)context;
  out->value = a[0]->error - b[0]->error;
  out->p = 0.25;
  return extras->put(extras->self, "splits", (double)design->split_count);
}

static void shape(const fw_instance* generator, int64_t* column_count, int64_t* class_count) {
  (void)generator;
  *column_count = 1;
  *class_count = 0;
}

static fw_status count_up(const fw_instance* generator, const fw_context* context, int64_t count, double* features,
                          double* targets) {
  (void)generator, (void)context;
  for (int64_t row = 0; row < count; ++row) targets[row] = 2 * (features[row] = (double)row);
  return FW_OK;
}

static fw_status truth(const fw_instance* generator, const fw_context* context, const fw_matrix* features,
                       double* values) {
  (void)generator, (void)context;
  for (int64_t row = 0; row < features->rows; ++row) {
    values[2 * row] = 2 * features->values[row];
    values[2 * row + 1] = 0;
  }
  return FW_OK;
}

static const fw_model model = {sizeof(fw_model), fit, predict, release_fitted};
static const fw_loss loss = {sizeof(fw_loss), range, residuals};
static const fw_splitter splitter = {sizeof(fw_splitter), test_the_last};
static const fw_criterion criterion = {sizeof(fw_criterion), rate_by_rows};
static const fw_estimator estimator = {sizeof(fw_estimator), estimate};
static const fw_comparison comparison = {sizeof(fw_comparison), compare};
static const fw_generator generator = {sizeof(fw_generator), shape, count_up, truth};

static fw_status configure(const fw_component* component, const fw_context* context, const fw_setting* setting,
                           fw_instance** instance) {
  (void)component, (void)context, (void)setting;
  *instance = NULL;
  return FW_OK;
}

static void release(fw_instance* instance) { (void)instance; }

/* Each component keeps its table in `self`, and the table's id in `details`. */
static const void* query(const fw_component* component, const char* id) {
  return strcmp(id, component->details) == 0 ? component->self : NULL;
}

#define COMPONENT(table, id)                                                                                  \
  &(const fw_component) {                                                                                     \
    .size = sizeof(fw_component), .self = (void*)&(table), .kind = #table, .name = "frozen", .details = (id), \
    .capabilities = FW_CAN_REGRESSION, .configure = configure, .release = release, .query = query             \
  }

static const fw_component* const all[] = {COMPONENT(model, FW_MODEL),         COMPONENT(loss, FW_LOSS),
                                          COMPONENT(splitter, FW_SPLITTER),   COMPONENT(criterion, FW_CRITERION),
                                          COMPONENT(estimator, FW_ESTIMATOR), COMPONENT(comparison, FW_COMPARISON),
                                          COMPONENT(generator, FW_GENERATOR)};

static fw_status list(const fw_context* context, const fw_component* const** components, int64_t* count) {
  (void)context;
  *components = all;
  *count = 7;
  return FW_OK;
}

const fw_plugin* foldwise_plugin(void) {
  static const fw_plugin plugin = {sizeof(fw_plugin), 1, list};
  return &plugin;
}
