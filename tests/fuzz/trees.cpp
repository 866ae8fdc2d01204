// Any bytes give trees that can predict, or a refusal. The first byte is the number of classes, and the rest the state.
#include "../../plugins/trees/ensemble.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace foldwise;
  constexpr Index columns = 3;
  constexpr std::array cells{0.0, 1.0, 2.0, 63.0, 64.0, 70.0, undefined, undefined, undefined, -1.0, 1e300, 0.5};
  const Matrix rows{cells.data(), std::ssize(cells) / columns, columns};
  if (size == 0) return 0;
  const Index class_count = static_cast<unsigned char>(bytes[0]);
  fw_context context{};
  context.is_cancelled = [](const fw_context* /*context*/) { return 0; };
  try {
    auto ensemble = trees::Ensemble::read({std::string_view(bytes + 1, size - 1), 1, columns, class_count});
    auto store = PredictionStore::with_room(rows.rows, class_count, {.scores = true, .probabilities = true});
    ensemble.predict(rows, store.buffers(), Context(&context));
  } catch (const InvalidInput&) {
    return 0;
  }
  return 0;
}
