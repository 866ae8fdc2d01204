#include "support/components.hpp"

#include <cmath>
#include <cstdlib>
#include <deque>
#include <set>

#include "registry/cpu_level.hpp"
#include "registry/library.hpp"
#include "registry/splitting.hpp"

namespace foldwise::testing {
namespace {

/// Enough names and columns for any sample.
struct Labels {
  Labels() {
    for (char letter = 'a'; letter <= 'z'; ++letter) classes.push_back(texts.emplace_back(1, letter).c_str());
    for (int number = 1; number <= 20'000; ++number) {
      const char* name = texts.emplace_back("x" + std::to_string(number)).c_str();
      columns.push_back(&structs.emplace_back(Column{sizeof(Column), name, FW_COLUMN_NUMERIC, 0, 1, name}));
    }
  }

  std::deque<std::string> texts;
  std::deque<Column> structs;
  std::vector<const char*> classes;
  std::vector<const Column*> columns;
};

const Labels& labels() {
  static const Labels all;
  return all;
}

}  // namespace

const Catalog& bundled() {
  static const Catalog catalog = [] {
    const std::string level = cpu_level(bridge::or_empty(std::getenv("FOLDWISE_CPU")));
    Catalog loaded;
    // A test program is not in the library's folder, so it cannot ask for the installed plugins.
    const std::filesystem::path folder = PLUGIN_FOLDER;
    std::set<std::filesystem::path> names;
    for (const std::string& built : cpu_levels()) {
      for (const auto& library : libraries_in(folder_of_level(folder, built))) names.insert(library.filename());
    }
    for (const auto& name : names) loaded.load(build_for(folder / name, level), true);
    return loaded;
  }();
  return catalog;
}

Instance instance(std::string_view kind, std::string_view spec) {
  return bundled().configure(kind, spec, Call(services()));
}

std::vector<ModelHandle> models(std::string_view spec, const DataSummary* data) {
  const Call call(services());
  const SearchSpace search = bundled().search("model", spec);
  std::vector<ModelHandle> handles;
  for (const Setting& setting : search.grid(data, call).settings) {
    handles.emplace_back(configure(search.component(), setting, call));
  }
  return handles;
}

Splits splits(std::string_view spec, const Rows& rows, std::uint64_t seed) {
  return with_flags([&] { return draw_splits(instance("splitter", spec), rows, Call(services(), seed)); });
}

Matrix Sample::matrix() const {
  return {features.data(), std::ssize(targets), std::ssize(features) / std::ssize(targets)};
}

Rows Sample::rows() const {
  return {targets, weights, {}, groups, times, std::span(labels().classes).first(class_count)};
}

TrainingSet Sample::training(Outputs outputs) const {
  return {matrix(), rows(), std::span(labels().columns).first(matrix().columns), outputs};
}

Sample Sample::subset(std::span<const Index> positions) const {
  return {gather<double>(features, positions, matrix().columns),
          gather<double>(targets, positions),
          class_count,
          gather<double>(weights, positions),
          gather<Index>(groups, positions),
          gather<double>(times, positions)};
}

PredictionStore predict(Fitted& fitted, const Matrix& features, Index class_count, Outputs outputs) {
  PredictionStore store = PredictionStore::with_room(features.rows, class_count, outputs);
  fitted.predict(features, store.buffers(), Call(services()));
  return store;
}

double distance(std::span<const double> a, std::span<const double> b) {
  if (a.size() != b.size()) return infinity;
  double largest = 0;
  for (std::size_t index = 0; index < a.size(); ++index) {
    const double difference = std::abs(a[index] - b[index]);
    largest = std::isnan(difference) ? infinity : std::max(largest, difference);
  }
  return largest;
}

}  // namespace foldwise::testing
