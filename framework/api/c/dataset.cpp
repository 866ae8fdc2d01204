#include "api/c/studies.hpp"
#include "data/data.hpp"
#include "options/derived.hpp"
#include "read/memory/rows.hpp"

fw_status fw_dataset_new(const fw_registry* registry, const char* study, const fw_table* table, const fw_table* test,
                         const char* options, fw_dataset** dataset) {
  using namespace foldwise;
  return make_handle(dataset, [&] {
    const NamedStudy& named = study_named(study);
    const HandleOptions given = handle_options_from_json(options, named.takers, named.operand);
    if (test != nullptr && (named.takers & find_option("test")->takers) == 0)
      throw InvalidInput(compose("{} takes no [test].", named.name));
    const Roles roles = named.name == "assess" ? roles_to_assess(given.values, given.of_columns.contains("missing"))
                                               : given.values.roles;
    fw_dataset made{read_dataset(required(table, "the table").table,
                                 required(registry, "the registry").registry.roles_for(given.values.study, roles),
                                 given.values.read, test != nullptr ? &test->table : nullptr),
                    given.of_columns};
    for (const fw_table* source : {table, test}) {
      if (source != nullptr && source->table.rows().file) made.files.push_back(*source->table.rows().file);
    }
    return made;
  });
}

fw_status fw_dataset_json(const fw_dataset* dataset, char** json) {
  using namespace foldwise;
  return make_text(json, [&] {
    const Data& data = *required(dataset, "the data set").data.data();
    const DataInfo info = data.info();
    return json_text({{"rows", info.rows},
                      {"target", info.target},
                      {"classes", info.classes},
                      {"features", info.features},
                      {"feature_columns", data.feature_columns},
                      {"open_columns", data.open_columns}});
  });
}

void fw_dataset_free(fw_dataset* dataset) { delete dataset; }
