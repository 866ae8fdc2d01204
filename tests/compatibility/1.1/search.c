/* A search in the C of version 2. It tries every listed point on the first split, and the best of them on the rest. */
#include <foldwise/abi/search.h>
#include <stdlib.h>
#include <string.h>

struct fw_search_run {
  int64_t batches; /* How many it has been asked for. */
  int64_t best;
  int64_t point_count;
  int64_t width;
  int64_t split_count;
  double points[];
};

static fw_status fail(const fw_context* context, fw_status status, const char* reason) {
  context->fail(context, reason);
  return status;
}

static fw_status forecast(const fw_instance* search, const fw_context* context, const fw_domain* domain,
                          fw_forecast* answer) {
  (void)search;
  if (domain->listed_count == 0) return fail(context, FW_INVALID, "it cannot search a range");
  answer->candidates = domain->listed_count;
  answer->fits = domain->listed_count + domain->split_count - 1;
  return FW_OK;
}

static fw_status start(const fw_instance* search, const fw_context* context, const fw_domain* domain,
                       fw_search_run** run) {
  const size_t bytes = (size_t)(domain->listed_count * domain->dimension_count) * sizeof(double);
  (void)search;
  *run = malloc(sizeof(fw_search_run) + bytes);
  if (*run == NULL) return fail(context, FW_OUT_OF_MEMORY, "out of memory");
  **run = (fw_search_run){0, 0, domain->listed_count, domain->dimension_count, domain->split_count};
  memcpy((*run)->points, domain->listed, bytes);
  return FW_OK;
}

static fw_status put(const fw_proposal_sink* batch, const double* points, int64_t point_count, int64_t split) {
  const fw_proposal proposal = {sizeof(fw_proposal), points, point_count, &split, 1};
  return batch->put(batch->self, &proposal);
}

static fw_status ask(fw_search_run* run, const fw_context* context, const fw_proposal_sink* batch) {
  fw_status status = FW_OK;
  (void)context;
  if (++run->batches == 1) return put(batch, run->points, run->point_count, 0);
  for (int64_t split = 1; run->batches == 2 && split < run->split_count && status == FW_OK; ++split)
    status = put(batch, run->points + run->best * run->width, 1, split);
  return status;
}

static fw_status tell(fw_search_run* run, const fw_context* context, const fw_proposal* proposal,
                      const fw_matrix* errors) {
  (void)context;
  for (int64_t point = 0; run->batches == 1 && point < proposal->point_count; ++point) {
    const double error = errors->values[point];
    if (error < errors->values[run->best]) run->best = point;
  }
  return FW_OK;
}

static void release_run(fw_search_run* run) { free(run); }

/* It has no parameters, so any address serves as its instance. */
static fw_status configure(const fw_component* component, const fw_context* context, const fw_setting* setting,
                           fw_instance** instance) {
  (void)context, (void)setting;
  *instance = component->self;
  return FW_OK;
}

static void release(fw_instance* instance) { (void)instance; }

static const void* query(const fw_component* component, const char* id) {
  static const fw_search search = {sizeof(fw_search), forecast, start, ask, tell, release_run};
  (void)component;
  return strcmp(id, FW_SEARCH) == 0 ? &search : NULL;
}

static const fw_component* const all[] = {&(const fw_component){.size = sizeof(fw_component),
                                                                .self = &(int){0},
                                                                .kind = "search",
                                                                .name = "frozen",
                                                                .summary = "Lets the first split decide",
                                                                .configure = configure,
                                                                .release = release,
                                                                .query = query}};

static fw_status list(const fw_context* context, const fw_component* const** components, int64_t* count) {
  (void)context;
  *components = all;
  *count = 1;
  return FW_OK;
}

const fw_plugin* foldwise_plugin(void) {
  static const fw_plugin plugin = {sizeof(fw_plugin), 2, list};
  return &plugin;
}
