#include "knn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <numeric>

#include "../numerics/state.hpp"
#include "../numerics/work.hpp"
#include "memory.hpp"
#include "neighbourhoods.hpp"

namespace foldwise::knn {
namespace {

class FittedKnn final : public Fitted {
 public:
  FittedKnn(Index k, double prior, Memory memory, const Context& context)
      : k_(k),
        prior_(prior),
        memory_(std::move(memory)),
        search_(make_search(as_matrix(memory_.features), k, context)) {}

  void predict(const Matrix& features, const PredictionBuffers& predictions, const Context& context) override {
    answer(std::array{Request{k_, prior_, predictions}}, *search_, memory_.rows(), features, context);
  }

  [[nodiscard]] NamedNumbers facts() const override {
    return {{FW_FACT_EFFECTIVE_PARAMETERS, static_cast<double>(memory_.targets.size()) / k_}};
  }

  void save(ByteWriter& state) const override {
    state.write(k_);
    memory_.save(state);
    if (prior_ > 0) state.write(prior_);
  }

 private:
  Index k_;
  double prior_;
  Memory memory_;
  std::unique_ptr<Search> search_;
};

constexpr Index untuned_k = 5;
constexpr Index largest_searched_k = 49;

}  // namespace

Description Knn::describe() {
  return {
      .name = "knn",
      .summary = "k nearest neighbours",
      .details =
          "The weighted mean or vote of the k training rows nearest in Euclidean distance, found exactly. A fixed "
          "shuffle orders equally distant rows, and a tied vote goes to the tied class with the nearest "
          "row. Probabilities are shares of the vote. The effective number of parameters is N / k.",
      .capabilities = can::regression | can::classification | can::weights | can::scores | can::probabilities,
      .parameters = {{.name = "k",
                      .summary = "Number of neighbours, at most the number of training rows; 5 if it is not tuned",
                      .type = ParameterType::integer,
                      .range = at_least(1),
                      .default_search = fmt::format("1..{}", largest_searched_k),
                      .simpler = Simpler::higher},
                     {.name = "prior",
                      .summary =
                          "Extra votes, split by the class shares, so that no probability is 0; 0.5 for a plain knn",
                      .range = {0, 1e9},
                      .default_value = "0"}},
      .most_rows = 100'000,
      .tuning_rows = 10'000};
}

std::vector<double> Knn::search(std::string_view parameter, const DataSummary& data) {
  if (parameter == "prior")
    return data.typed_count == 0 && data.class_count > 0 ? std::vector{0.5} : std::vector<double>{};
  std::vector<double> values(std::clamp<Index>(data.rows, 1, largest_searched_k));
  std::iota(values.begin(), values.end(), 1.0);
  return values;
}

Knn::Knn(const Setting& setting) : prior_(setting.real("prior")) {
  if (setting.has("k")) k_ = setting.integer("k");
}

std::unique_ptr<Fitted> Knn::fit(const TrainingSet& training, const Context& context) const {
  const Rows& rows = training.rows;
  const Index k = k_for(rows);
  if (k > rows.count()) throw Failure(fmt::format("k={} is more than the {} training rows", k, rows.count()));
  return std::make_unique<FittedKnn>(k, prior_, Memory::of(training), context);
}

std::unique_ptr<Fitted> Knn::load(const SavedState& saved, const Context& context) const {
  ByteReader state(saved.bytes);
  const auto k = state.read<Index>();
  Memory memory = Memory::read(state, saved);
  const double prior = saved.version >= 2 ? numerics::read_finite(state) : 0;
  ByteReader::require(k >= 1 && k <= memory.rows().count() && prior >= 0);
  return std::make_unique<FittedKnn>(k, prior, std::move(memory), context);
}

void Knn::path(std::span<const Knn* const> models, const TrainingSet& training, const Matrix& test, const CellSink& put,
               const Context& context) {
  const Rows& rows = training.rows;
  std::vector<std::optional<PredictionStore>> cells(models.size());
  std::vector<Request> requests;
  for (Index setting = 0; setting < std::ssize(models); ++setting) {
    const Index k = models[setting]->k_for(rows);
    if (k > rows.count()) continue;
    cells[setting] = PredictionStore::with_room(test.rows, rows.class_count(), training.outputs);
    requests.push_back({k, models[setting]->prior_, cells[setting]->buffers()});
  }
  if (requests.empty()) return;
  std::sort(requests.begin(), requests.end(), [](const Request& a, const Request& b) { return a.k < b.k; });
  const Memory memory = Memory::of(training);
  answer(requests, *make_search(as_matrix(memory.features), requests.back().k, context), memory.rows(), test, context);
  for (Index setting = 0; setting < std::ssize(models); ++setting) {
    if (cells[setting]) put(setting, 0, cells[setting]->view());
  }
}

Index Knn::k_for(const Rows& rows) const { return k_.value_or(std::min(untuned_k, rows.count())); }

/// Each test row is measured against every training row, keeps the nearest, and is answered once for each setting.
double Knn::seconds(std::span<const Knn* const> models, const fw_fit_size& size) noexcept {
  const numerics::Work work(size);
  Index largest_k = 1;
  for (const Knn* model : models) largest_k = std::max(largest_k, model->k_.value_or(untuned_k));
  const double answers = static_cast<double>(models.size()) * std::max(work.classes, 1.0);
  return work.test_rows *
         (work.rows * (5.7e-10 + 2.1e-11 * work.columns) + 1.2e-7 * static_cast<double>(largest_k) + 5e-9 * answers);
}

}  // namespace foldwise::knn
