#include "api/c/handles.hpp"
#include "api/c/json_options.hpp"

fw_status fw_registry_new(const char* options, fw_registry** registry) {
  using namespace foldwise;
  return make_handle(registry,
                     [&] { return fw_registry{Registry(options_from_json(options, taker::c_registry).registry)}; });
}

fw_status fw_registry_add(fw_registry* registry, const fw_plugin* plugin) {
  using namespace foldwise;
  return status_of([&] { required(registry, "the registry").registry.add(&required(plugin, "the plugin")); });
}

fw_status fw_registry_json(const fw_registry* registry, char** json) {
  using namespace foldwise;
  return make_text(json, [&] {
    return json_text({{"warnings", required(registry, "the registry").registry.warnings()}});
  });
}

void fw_registry_free(fw_registry* registry) { delete registry; }
