#include "nn.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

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
           .simpler = Simpler::higher},
          {.name = "epochs",
           .summary = "Passes over the rows; by default 20, or enough for 300 steps",
           .type = ParameterType::integer,
           .range = at_least(1),
           .simpler = Simpler::lower},
          {.name = "batch",
           .summary = "Most rows in a step; by default 32 below 1,000 rows, else 128",
           .type = ParameterType::integer,
           .range = at_least(1)},
          {.name = "rate",
           .summary = "Learning rate at the first step; it falls linearly to 0",
           .range = above(0),
           .default_value = "0.01"},
          {.name = "patience",
           .summary = "Stop after so many epochs without gain on a tenth of the rows held out; 0 never stops early",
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
          .tuning_rows = 2'000};
}

std::vector<double> Nn::search(std::string_view parameter, const DataSummary& data) {
  if (parameter != "lambda" || data.mean_weight == 1) return {};
  return {0.1 * data.mean_weight, data.mean_weight, 10 * data.mean_weight};
}

Nn::Nn(const Setting& setting)
    : options_{.hidden = parse_hidden(setting.text("hidden")),
               .lambda = setting.real("lambda"),
               .rate = setting.real("rate"),
               .patience = setting.integer("patience")} {
  if (setting.has("epochs")) options_.epochs = setting.integer("epochs");
  if (setting.has("batch")) options_.batch = setting.integer("batch");
}

std::unique_ptr<Fitted> Nn::fit(const TrainingSet& training, const Context& context) const {
  auto network = std::make_unique<Network>(train(options_, training, context));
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

}  // namespace foldwise::nn
