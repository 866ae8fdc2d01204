/* A loss in plain C: the pinball loss, which the tau-th quantile minimizes. */
#include <foldwise/abi.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

struct fw_instance {
  double tau;
};

static fw_status configure(const fw_component* component, const fw_context* context, const fw_setting* setting,
                           fw_instance** instance) {
  (void)component;
  *instance = malloc(sizeof(fw_instance));
  if (*instance == NULL) {
    context->fail(context, "out of memory");
    return FW_OUT_OF_MEMORY;
  }
  (*instance)->tau = setting->values[0]->number; /* The one parameter has a default, so it is always there. */
  return FW_OK;
}

static void release(fw_instance* instance) { free(instance); }

static void range(const fw_instance* loss, double* low, double* high) {
  (void)loss;
  *low = 0;
  *high = INFINITY;
}

static fw_status evaluate(const fw_instance* loss, const fw_context* context, const fw_rows* rows,
                          const fw_predictions* predictions, double* values) {
  (void)context;
  for (int64_t row = 0; row < rows->count; ++row) {
    const double residual = rows->targets[row] - predictions->values[row];
    values[row] = residual * (residual > 0 ? loss->tau : loss->tau - 1);
  }
  return FW_OK;
}

static const void* query(const fw_component* component, const char* id) {
  static const fw_loss table = {sizeof(fw_loss), range, evaluate};
  (void)component;
  return strcmp(id, FW_LOSS) == 0 ? &table : NULL;
}

static const fw_parameter tau = {.size = sizeof(fw_parameter),
                                 .name = "tau",
                                 .summary = "The quantile",
                                 .type = FW_PARAMETER_REAL,
                                 .low = 0,
                                 .high = 1,
                                 .default_value = "0.5"};
static const fw_parameter* const parameters[] = {&tau};

static const fw_component pinball = {.size = sizeof(fw_component),
                                     .kind = "loss",
                                     .name = "example.pinball",
                                     .summary = "tau r above the prediction, (tau - 1) r below it",
                                     .revision = 1,
                                     .capabilities = FW_CAN_REGRESSION,
                                     .parameters = parameters,
                                     .parameter_count = 1,
                                     .configure = configure,
                                     .release = release,
                                     .query = query};

static fw_status list(const fw_context* context, const fw_component* const** components, int64_t* count) {
  static const fw_component* const all[] = {&pinball};
  (void)context;
  *components = all;
  *count = 1;
  return FW_OK;
}

const fw_plugin* foldwise_plugin(void) {
  static const fw_plugin plugin = {sizeof(fw_plugin), 1, list};
  return &plugin;
}
