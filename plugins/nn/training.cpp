#include "training.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "../numerics/tiles.hpp"
#include "adam.hpp"
#include "first_layer.hpp"
#include "passes.hpp"

namespace foldwise::nn {
namespace {

/// Trains a network on some of the rows, an epoch at a time.
class Trainer {
 public:
  Trainer(const Options& options, const TrainingSet& training, Indices rows, std::uint64_t seed)
      : training_(training),
        rows_(std::move(rows)),
        schedule_(Schedule::of(options, std::ssize(rows_))),
        first_rate_(options.rate),
        total_weight_(std::accumulate(rows_.begin(), rows_.end(), 0.0,
                                      [&](double sum, Index row) { return sum + training.rows.weight(row); })),
        random_(seed),
        network_(untrained(options)),
        largest_batch_(numerics::pieces(std::ssize(rows_), schedule_.batches)),
        first_layer_(training.features, network_.input, options.hidden.front(), largest_batch_),
        forward_(network_.shape, largest_batch_),
        backward_(network_.shape, largest_batch_),
        gradient_(zero_layers(network_.shape)),
        adam_(network_.shape, penalties(options.lambda / total_weight_)) {}
  Trainer(const Trainer&) = delete;
  Trainer& operator=(const Trainer&) = delete;

  [[nodiscard]] const Network& network() const { return network_; }
  [[nodiscard]] bool is_finished() const { return network_.epochs == schedule_.epochs; }

  void run_epoch(const Context& context) {
    random_.shuffle(rows_);
    const Index count = std::ssize(rows_);
    const auto batches = static_cast<double>(schedule_.batches);
    for (Index batch = 0; batch < schedule_.batches; ++batch) {
      context.throw_if_cancelled();
      const Index begin = batch * count / schedule_.batches;
      const Index end = (batch + 1) * count / schedule_.batches;
      const double progress = (network_.epochs + batch / batches) / schedule_.epochs;
      step(std::span(rows_).subspan(begin, end - begin), batches / total_weight_, first_rate_ * (1 - progress));
    }
    ++network_.epochs;
  }

  /// The sum of weight * loss.
  double loss(std::span<const Index> rows, const Context& context) {
    double sum = 0;
    for (Index first = 0; first < std::ssize(rows); first += largest_batch_) {
      context.throw_if_cancelled();
      const auto batch = rows.subspan(first, std::min(largest_batch_, std::ssize(rows) - first));
      run_forward(batch);
      for (Index place = 0; place < std::ssize(batch); ++place) {
        const Index row = batch[place];
        sum +=
            training_.rows.weight(row) * network_.output.loss(forward_.outputs_of(place), training_.rows.targets[row]);
      }
    }
    return sum;
  }

 private:
  Network untrained(const Options& options) {
    Network network;
    network.input = InputCoding::of(training_.features, options.inputs);
    network.output = OutputCoding::of(training_.rows);
    network.shape = {network.input.input_count(), options.hidden, network.output.output_count()};
    network.weights = random_layers(network.shape, random_);
    const std::vector<double> biases = network.output.constant_outputs(training_.rows);
    network.weights.back().col(padded(options.hidden.back())) = as_eigen(biases).cast<float>();
    return network;
  }

  [[nodiscard]] Layers penalties(double strength) const {
    const Shape& shape = network_.shape;
    Layers layers = zero_layers(shape);
    for (Index input = 0; input < shape.inputs; ++input) {
      layers[0].row(input).setConstant(static_cast<float>(strength * network_.input.penalty_factors[input]));
    }
    for (Index layer = 1; layer < shape.output_layer(); ++layer) {
      layers[layer].topRows(shape.feeding(layer)).setConstant(static_cast<float>(strength));
    }
    layers.back().leftCols(shape.feeding(shape.output_layer())).setConstant(static_cast<float>(strength));
    return layers;
  }

  void run_forward(std::span<const Index> batch) {
    first_layer_.forward(network_.weights[0], batch, forward_.values(0));
    forward_.run(network_.weights, std::ssize(batch));
  }

  void step(std::span<const Index> batch, double weight_factor, double rate) {
    const Index size = std::ssize(batch);
    targets_.assign(padded(size), 0);
    row_weights_.assign(padded(size), 0);
    for (Index place = 0; place < size; ++place) {
      targets_[place] = network_.output.coded(training_.rows.targets[batch[place]]);
      row_weights_[place] = static_cast<float>(weight_factor * training_.rows.weight(batch[place]));
    }
    run_forward(batch);
    network_.output.differentiate(forward_.outputs(), targets_, row_weights_, backward_.output_slopes());
    first_layer_.backward(backward_.run(network_.weights, forward_, size, gradient_), gradient_[0]);
    adam_.step(network_.weights, gradient_, rate);
  }

  TrainingSet training_;
  Indices rows_;
  Schedule schedule_;
  double first_rate_;
  double total_weight_;
  Random random_;
  Network network_;
  Index largest_batch_;
  FirstLayer first_layer_;
  ForwardPass forward_;
  BackwardPass backward_;
  Layers gradient_;
  Adam adam_;
  std::vector<float> targets_;  ///< Of the current batch, like `row_weights_`.
  std::vector<float> row_weights_;
};

std::optional<Split> validation_split(const Rows& rows, const Context& context) {
  try {
    return context.split("holdout:test=0.1", context.seed(), rows).at(0);
  } catch (const InvalidInput&) {
    context.warn("nn: the rows could not be split for early stopping, so every epoch was run");
    return std::nullopt;
  }
}

/// Keeps the weights of the epoch with the lowest validation loss.
Network train_with_patience(const Options& options, const TrainingSet& training, const Split& split,
                            const Context& context) {
  Trainer trainer(options, training, split.training_rows(training.rows.count()), context.seed());
  Network best;
  double lowest_loss = infinity;
  while (!trainer.is_finished() && trainer.network().epochs - best.epochs < options.patience) {
    trainer.run_epoch(context);
    const double loss = trainer.loss(split.test, context);
    if (loss < lowest_loss || best.epochs == 0) {
      lowest_loss = loss;
      best = trainer.network();
    }
  }
  return best;
}

}  // namespace

Schedule Schedule::of(const Options& options, Index rows) {
  const Index batches = numerics::pieces(rows, std::min(rows, options.batch.value_or(rows < 1000 ? 32 : 128)));
  return {batches, options.epochs.value_or(std::max<Index>(20, numerics::pieces(300, batches)))};
}

Network train(const Options& options, const TrainingSet& training, const Context& context) {
  if (options.patience > 0) {
    if (const auto split = validation_split(training.rows, context)) {
      return train_with_patience(options, training, *split, context);
    }
  }
  Trainer trainer(options, training, first_indices(training.rows.count()), context.seed());
  while (!trainer.is_finished()) trainer.run_epoch(context);
  return trainer.network();
}

}  // namespace foldwise::nn
