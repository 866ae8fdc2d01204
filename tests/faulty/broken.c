/* A library that goes wrong before any of its methods is used. A macro chooses how. */
#include <foldwise/abi.h>
#include <stdlib.h>
#include <string.h>

#ifdef NO_ENTRY
#define foldwise_plugin something_else
#endif

#ifdef EXTRA_EXPORT
int leaked_symbol = 1;
#endif

#ifdef CRASHES_AT_LOAD
__attribute__((constructor)) static void crash(void) { abort(); }
#endif

#ifdef MISSING_SYMBOL
void nobody_defines_this(void);
#endif

static fw_status configure(const fw_component* component, const fw_context* context, const fw_setting* setting,
                           fw_instance** instance) {
  (void)component, (void)context, (void)setting, (void)instance;
#ifdef MISSING_SYMBOL
  nobody_defines_this();
#endif
  return FW_OK;
}

static void release(fw_instance* instance) { (void)instance; }

static fw_status split(const fw_instance* splitter, const fw_context* context, const fw_rows* rows,
                       const fw_split_sink* splits) {
  (void)splitter, (void)rows, (void)splits;
  context->fail(context, "it never splits");
  return FW_FAILED;
}

static const void* query(const fw_component* component, const char* id) {
  static const fw_splitter table = {sizeof(fw_splitter), split};
  (void)component;
  return strcmp(id, FW_SPLITTER) == 0 ? &table : NULL;
}

static fw_status list(const fw_context* context, const fw_component* const** components, int64_t* count) {
  static fw_component component = {.size = sizeof(fw_component),
                                   .kind = "splitter",
                                   .name = "broken",
                                   .configure = configure,
                                   .release = release,
                                   .query = query};
  static const fw_component* const all[] = {&component};
#ifdef SMALL_STRUCT
  component.size = 16;
#endif
#ifdef TAKEN_NAME
  component.name = "kfold";
#endif
  (void)context;
  *components = all;
  *count = 1;
  return FW_OK;
}

const fw_plugin* foldwise_plugin(void) {
#ifdef NEWER_HOST
  static const fw_plugin plugin = {sizeof(fw_plugin), FW_HOST_VERSION + 1, list};
#else
  static const fw_plugin plugin = {sizeof(fw_plugin), 1, list};
#endif
  return &plugin;
}
