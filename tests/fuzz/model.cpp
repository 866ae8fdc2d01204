// Any bytes give a model that can predict, or a refusal. The checksum is made right, so that they get past it.
#include <cstdlib>

#include "registry/library.hpp"
#include "saved/answers.hpp"
#include "saved/input_watch.hpp"
#include "system/blas.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace foldwise;
  static const auto catalog = [] {
    pin_blas();
    auto loaded = std::make_shared<Catalog>();
    for (const auto& library : libraries_in(bridge::or_empty(std::getenv("FOLDWISE_PLUGIN_PATH"))))
      loaded->load(library, true);
    return loaded;
  }();
  try {
    const std::uint32_t format = size > 8 && bytes[8] == 2 ? 2 : 1;
    const Predictor predictor(
        catalog, parse_model(sealed(std::string_view(bytes, size).substr(std::min(size, sealed("").size())), format)));
    const Schema& schema = predictor.file().schema;
    const std::vector<double> row(schema.features.size(), 1);
    const std::vector<double> sides(schema.sides.size(), 0);
    const FeatureStore cells = FeatureStore(row, std::ssize(row)).with_texts({"", "red wine"});
    const FeatureStore side_cells = sides.empty() ? FeatureStore() : FeatureStore(sides, std::ssize(sides));
    InputWatch watch(predictor.file(), predictor.expectations());
    watch.add(cells);
    std::vector<std::string> warnings;
    watch.report(warnings);
    std::ignore = predictor.predict(cells, side_cells);
    std::ignore = Answers(predictor, 0.8, undefined).to(cells, side_cells);
  } catch (const std::runtime_error&) {
    return 0;
  }
  return 0;
}
