#include "nn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <utility>

#include "../numerics/effort.hpp"
#include "../numerics/work.hpp"

namespace foldwise::nn {
namespace {

/// The units of each hidden layer, from a text such as "64x32".
Indices parse_hidden(std::string_view text) {
  Indices layers;
  for (std::size_t begin = 0; begin <= text.size();) {
    const std::size_t end = std::min(text.find('x', begin), text.size());
    Index units = 0;
    const char* stop = std::from_chars(text.data() + begin, text.data() + end, units).ptr;
    if (stop != text.data() + end || units < 1 || units > Shape::most_units) {
      throw InvalidInput(fmt::format(
          "hidden={} does not list layers: give each one's units, from 1 to {}, as in hidden=64 or hidden=64x32", text,
          Shape::most_units));
    }
    layers.push_back(units);
    begin = end + 1;
  }
  return layers;
}

std::vector<Parameter> network_parameters() {
  return {{.name = "hidden",
           .summary = "Units in each hidden layer: 64x32 is two layers",
           .type = ParameterType::text,
           .default_value = "64"},
          {.name = "lambda",
           .summary = "Penalty on the squared weights",
           .range = at_least(0),
           .default_value = "1",
           .default_search = "0.1,1,10",
           .simpler = Simpler::higher,
           .open_ended = true},
          {.name = "epochs",
           .summary = "Passes over the rows; by default 20, or enough for 300 steps",
           .type = ParameterType::integer,
           .range = at_least(1),
           .simpler = Simpler::lower},
          {.name = "batch",
           .summary = "Mini-batch size; by default 32 below 1,000 rows, else 128",
           .type = ParameterType::integer,
           .range = at_least(1)},
          {.name = "rate",
           .summary = "Learning rate at the first step; it falls linearly to 0",
           .range = above(0),
           .default_value = "0.01"},
          {.name = "patience",
           .summary = "Stop after this many epochs without improvement on a held-out tenth of the rows; 0 is off",
           .type = ParameterType::integer,
           .range = at_least(0),
           .default_value = "0"},
          {.name = "clip",
           .summary = "Softly clip each column at this many interquartile ranges from its median; 0 is off",
           .range = at_least(0),
           .default_value = "0"},
          {.name = "ramps",
           .summary = "Up to this many extra inputs, for a piecewise linear encoding of the numeric columns",
           .type = ParameterType::integer,
           .range = at_least(0),
           .default_value = "0"}};
}

}  // namespace

Description Nn::describe() {
  return {.name = "nn",
          .summary = "Feed-forward neural network",
          .details =
              "Layers of ReLU units that minimize the summed loss + lambda |w|^2 / 2, with the biases unpenalized. The "
              "loss is the log loss for classes, and half the squared error of the standardized target for numbers. "
              "Trained in single precision by Adam (Kingma and Ba 2014) on shuffled batches.",
          .revision = 2,
          .capabilities = can::regression | can::classification | can::weights | can::scores | can::probabilities,
          .parameters = network_parameters(),
          .most_columns = 2'000,
          .tuning_rows = 30'000};
}

std::vector<double> Nn::search(std::string_view parameter, const DataSummary& data) {
  if (parameter != "lambda" || data.mean_weight == 1) return {};
  return {0.1 * data.mean_weight, data.mean_weight, 10 * data.mean_weight};
}

std::vector<std::string> Nn::portfolio(const DataSummary& data) {
  using numerics::by_effort;
  if (data.typed_count > 0) return {};
  // Two layers need more steps than the default schedule takes, unless there are many rows.
  const std::string epochs = fmt::format(":epochs={}", (data.rows < 5'000 ? 2 : 1) * by_effort(data, 15, 20, 40));
  std::vector<std::string> networks{data.rows < 1'000 ? "hidden=64:ramps=100" : "hidden=64x64:ramps=400" + epochs};
  if (data.effort > FW_EFFORT_NORMAL)
    networks.push_back((data.rows < 1'000 ? "hidden=64x64" : "hidden=128x128") + epochs);
  // The host races the entries and drops poor ones early. So a wide range of lambda costs less than a narrow one that
  // has to be extended.
  const auto lambdas =
      data.effort < FW_EFFORT_NORMAL ? std::vector{0.5, 4.0, 32.0} : std::vector{0.25, 1.0, 4.0, 16.0, 64.0};
  std::vector<std::string> entries;
  for (const std::string& network : networks) {
    for (const double lambda : lambdas)
      entries.push_back(fmt::format("{}:clip=6:lambda={}", network, lambda * data.mean_weight));
  }
  return entries;
}

Nn::Nn(const Setting& setting)
    : options_{.inputs = {.clip = setting.real("clip"), .ramps = setting.integer("ramps")},
               .hidden = parse_hidden(setting.text("hidden")),
               .lambda = setting.real("lambda"),
               .rate = setting.real("rate"),
               .patience = setting.integer("patience")} {
  if (setting.has("epochs")) options_.epochs = setting.integer("epochs");
  if (setting.has("batch")) options_.batch = setting.integer("batch");
}

std::unique_ptr<Fitted> Nn::fit(const TrainingSet& training, const Context& context) const {
  auto network = std::make_unique<Network>(train(options_, training, context));
  network->state_version = oldest_state_version();
  if (!network->input.means.allFinite() || !std::isfinite(network->output.deviation)) {
    throw Failure("the features or targets are too large to standardize; rescale them");
  }
  for (const FloatMatrix& layer : network->weights) {
    if (!layer.allFinite()) throw Failure("the network's weights overflowed; lower rate or lambda");
  }
  return network;
}

std::unique_ptr<Fitted> Nn::load(const SavedState& state, const Context& /*context*/) const {
  return std::make_unique<Network>(Network::read(state));
}

/// Every epoch multiplies each row by the weights, forward and backward.
double Nn::seconds(std::span<const Nn* const> models, const fw_fit_size& size) noexcept {
  const numerics::Work work(size);
  double total = 0;
  for (const Nn* model : models) {
    const Options& options = model->options_;
    // Which columns take ramps is not known yet. Narrow tables are mostly numbers, and wide ones mostly indicators.
    // Ramps are looked up, which costs about a third as much as multiplying them.
    const double ramps = std::min<double>(options.inputs.ramps, 40 * std::sqrt(work.columns)) / 3;
    double fan_in = work.columns + ramps;
    double weights = 0;
    for (const Index units : options.hidden)
      weights += std::exchange(fan_in, static_cast<double>(units)) * static_cast<double>(units);
    weights += fan_in * work.outputs();
    const auto epochs = static_cast<double>(Schedule::of(options, std::max<Index>(size.rows, 1)).epochs);
    total += epochs * work.rows * (4.5e-11 * weights + 1e-8 * work.outputs());
  }
  return total;
}

}  // namespace foldwise::nn
