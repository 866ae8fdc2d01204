#include "first_layer.hpp"

#include "passes.hpp"

namespace foldwise::nn {
namespace {

/// Adds one row's slopes, in `Width` columns, to the rows of the table that it looks up.
template <Index Width>
void scatter(std::span<const numerics::Lookup> lookups, const float* slopes, float* table, Index step) {
  std::array<Floats, Width / numerics::lanes> held;
  for (Index vector = 0; vector < std::ssize(held); ++vector)
    held[vector] = numerics::load(slopes + vector * numerics::lanes);
  for (const numerics::Lookup& lookup : lookups) {
    const Floats value(lookup.value);
    float* sums = table + lookup.k * step;
    for (const Floats& slope : held) {
      numerics::store(sums, xsimd::fma(value, slope, numerics::load(sums)));
      sums += numerics::lanes;
    }
  }
}

}  // namespace

FirstLayer::FirstLayer(const Matrix& features, const InputCoding& coding, Index units, Index most_rows)
    : inputs_(features, coding),
      batch_{batch_matrix(most_rows, inputs_.depth())},
      table_(inputs_.depth() + std::ssize(inputs_.stairs()), padded(units)) {}

void FirstLayer::forward(const FloatMatrix& weights, std::span<const Index> batch, FloatMatrix& values) {
  constexpr Index few = numerics::tile_height;
  const Index size = std::ssize(batch);
  tabulate(weights);
  batch_.forget_rows();
  // The next few rows are fetched from memory while these are multiplied.
  for (Index first = 0; first < size; first += few) {
    const Index count = std::min(few, size - first);
    for (const Index row : batch.subspan(first, count)) inputs_.append(row, batch_);
    for (Index place = first + few; place < std::min(first + 2 * few, size); ++place) inputs_.prefetch(batch[place]);
    run_layer(batch_.slice(first, count), table_, inputs_.depth(), &values(first, 0), values.cols());
  }
}

void FirstLayer::backward(const FloatMatrix& slopes, FloatMatrix& gradient) {
  sum_over_rows(batch_.dense, inputs_.depth(), slopes, batch_.count(), table_);
  add_to_stairs(slopes);
  untabulate(gradient);
}

void FirstLayer::tabulate(const FloatMatrix& weights) {
  const Index depth = inputs_.depth();
  for (Index k = 0; k < depth - 1; ++k) numerics::copy_row(weights, inputs_.dense_inputs()[k], table_, k);
  for (Index unit = 0; unit < table_.cols(); unit += numerics::lanes) {
    Floats bias = numerics::load(&weights(weights.rows() - 1, unit));
    Floats climbed(0.0F);
    const float* from = &weights(0, unit);
    float* to = &table_(depth - 1, unit);
    const Index step = table_.cols();
    for (const Stair& stair : inputs_.stairs()) {
      const Floats weight = numerics::load(from + stair.input * step);
      bias += stair.base * weight;
      climbed = stair.begins_flight ? stair.rise * weight : climbed + stair.rise * weight;
      numerics::store(to += step, climbed);
    }
    numerics::store(&table_(depth - 1, unit), bias);
  }
}

void FirstLayer::add_to_stairs(const FloatMatrix& slopes) {
  constexpr Index wide = 4 * numerics::panel_width;
  const Index units = table_.cols();
  table_.bottomRows(std::ssize(inputs_.stairs())).setZero();
  for (Index row = 0; row < batch_.count() && !batch_.lookups.empty(); ++row) {
    const std::span<const numerics::Lookup> lookups = batch_.lookups_of(row);
    Index unit = 0;
    for (; unit + wide <= units; unit += wide) scatter<wide>(lookups, &slopes(row, unit), &table_(0, unit), units);
    for (; unit < units; unit += numerics::panel_width)
      scatter<numerics::panel_width>(lookups, &slopes(row, unit), &table_(0, unit), units);
  }
}

/// The chain rule for `tabulate`.
void FirstLayer::untabulate(FloatMatrix& gradient) const {
  const Index depth = inputs_.depth();
  for (Index k = 0; k < depth - 1; ++k) numerics::copy_row(table_, k, gradient, inputs_.dense_inputs()[k]);
  gradient.bottomRows(1) = table_.row(depth - 1);
  const std::vector<Stair>& stairs = inputs_.stairs();
  for (Index unit = 0; unit < table_.cols(); unit += numerics::lanes) {
    const Floats by_bias = numerics::load(&table_(depth - 1, unit));
    Floats by_later(0.0F);
    const float* from = &table_(table_.rows() - 1, unit);
    float* to = &gradient(0, unit);
    const Index step = table_.cols();
    for (auto stair = stairs.rbegin(); stair != stairs.rend(); ++stair, from -= step) {
      by_later += numerics::load(from);
      numerics::store(to + stair->input * step, stair->rise * by_later + stair->base * by_bias);
      if (stair->begins_flight) by_later = Floats(0.0F);
    }
  }
}

}  // namespace foldwise::nn
