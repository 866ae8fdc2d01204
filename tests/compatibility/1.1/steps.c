/* Two steps in the C of version 2. Each learns the mean m of its first column, and ignores any other.
 *  - frozen gives x - m and (x - m)^2, so that a linear model after it fits any parabola.
 *  - frozen-target gives y - m, and adds m to predictions. */
#include <foldwise/abi/plugin.h>
#include <foldwise/abi/step.h>
#include <stdlib.h>
#include <string.h>

struct fw_instance {
  int64_t powers;
};

struct fw_transform {
  int64_t powers;
  double mean;
};

static fw_status fail(const fw_context* context, fw_status status, const char* reason) {
  context->fail(context, reason);
  return status;
}

static fw_status make(const fw_instance* step, const fw_context* context, double mean, fw_transform** transform) {
  *transform = malloc(sizeof(fw_transform));
  if (*transform == NULL) return fail(context, FW_OUT_OF_MEMORY, "out of memory");
  **transform = (fw_transform){step->powers, mean};
  return FW_OK;
}

static fw_status fit(const fw_instance* step, const fw_context* context, const fw_training_set* training,
                     fw_transform** transform) {
  const fw_matrix* rows = training->features;
  double sum = 0;
  if (rows->columns == 0) return fail(context, FW_INVALID, "it needs a column");
  for (int64_t row = 0; row < rows->rows; ++row) sum += rows->values[row * rows->columns];
  return make(step, context, sum / (double)rows->rows, transform);
}

static fw_status columns(fw_transform* transform, const fw_context* context, const fw_column_sink* sink) {
  fw_status status = FW_OK;
  (void)context;
  for (int64_t power = 0; power < transform->powers && status == FW_OK; ++power) {
    const fw_new_column column = {
        .size = sizeof(fw_new_column), .name = power == 0 ? "centred" : "squared", .kind = FW_COLUMN_NUMERIC};
    status = sink->put(sink->self, &column);
  }
  return status;
}

static fw_status apply(fw_transform* transform, const fw_context* context, const fw_matrix* rows,
                       const fw_matrix_sink* sink) {
  double* cells = calloc((size_t)(rows->rows * transform->powers) + 1, sizeof(double));
  if (cells == NULL) return fail(context, FW_OUT_OF_MEMORY, "out of memory");
  for (int64_t row = 0; row < rows->rows; ++row) {
    const double centred = rows->values[row * rows->columns] - transform->mean;
    cells[row * transform->powers] = centred;
    if (transform->powers == 2) cells[2 * row + 1] = centred * centred;
  }
  const fw_matrix made = {.size = sizeof(fw_matrix), .values = cells, .rows = rows->rows, .columns = transform->powers};
  const fw_status status = sink->put(sink->self, &made);
  free(cells);
  return status;
}

static fw_status apply_to_training(fw_transform* transform, const fw_context* context, const fw_training_set* training,
                                   const fw_matrix_sink* sink) {
  return apply(transform, context, training->features, sink);
}

static fw_status invert(fw_transform* transform, const fw_context* context, double* values, int64_t count) {
  (void)context;
  for (int64_t row = 0; row < count; ++row) values[row] += transform->mean;
  return FW_OK;
}

static void release_transform(fw_transform* transform) { free(transform); }

static fw_status save(fw_transform* transform, const fw_context* context, const fw_byte_sink* sink) {
  (void)context;
  return sink->put(sink->self, &transform->mean, sizeof(double));
}

static fw_status load(const fw_instance* step, const fw_context* context, const fw_state* state,
                      fw_transform** transform) {
  double mean = 0;
  if (state->byte_count != sizeof(double) || state->column_count < 1)
    return fail(context, FW_INVALID, "the saved state is damaged");
  memcpy(&mean, state->bytes, sizeof(double));
  return make(step, context, mean, transform);
}

/* Each component keeps its one instance in `self`. */
static fw_status configure(const fw_component* component, const fw_context* context, const fw_setting* setting,
                           fw_instance** instance) {
  (void)context, (void)setting;
  *instance = component->self;
  return FW_OK;
}

static void release(fw_instance* instance) { (void)instance; }

static const void* query(const fw_component* component, const char* id) {
  static const fw_step step = {sizeof(fw_step), fit, columns, apply, release_transform};
  static const fw_step_training training = {sizeof(fw_step_training), apply_to_training};
  static const fw_step_inverse inverse = {sizeof(fw_step_inverse), invert};
  static const fw_step_state state = {sizeof(fw_step_state), 1, save, load};
  if (strcmp(id, FW_STEP) == 0) return &step;
  if (strcmp(id, FW_STEP_STATE) == 0) return &state;
  if ((component->capabilities & FW_CAN_ON_TARGET) != 0) return strcmp(id, FW_STEP_INVERSE) == 0 ? &inverse : NULL;
  return strcmp(id, FW_STEP_TRAINING) == 0 ? &training : NULL;
}

#define STEP(called, powers, works_on)                                                                     \
  &(const fw_component) {                                                                                  \
    .size = sizeof(fw_component), .self = &(fw_instance){powers}, .kind = "step", .name = (called),        \
    .summary = "Centres a column", .capabilities = FW_CAN_REGRESSION | (works_on), .configure = configure, \
    .release = release, .query = query                                                                     \
  }

static const fw_component* const all[] = {STEP("frozen", 2, FW_CAN_ON_NUMBERS | FW_CAN_UNSCALED),
                                          STEP("frozen-target", 1, FW_CAN_ON_TARGET)};

static fw_status list(const fw_context* context, const fw_component* const** components, int64_t* count) {
  (void)context;
  *components = all;
  *count = 2;
  return FW_OK;
}

const fw_plugin* foldwise_plugin(void) {
  static const fw_plugin plugin = {sizeof(fw_plugin), 2, list};
  return &plugin;
}
