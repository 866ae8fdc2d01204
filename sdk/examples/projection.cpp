// A step that mixes columns and takes sparse rows: a Gaussian random projection, which nearly keeps the distances
// between rows (Johnson and Lindenstrauss, 1984).
#include <foldwise/step.hpp>

using namespace foldwise;

namespace {

struct Directions : Transform {
  [[nodiscard]] std::vector<NewColumn> columns() const override {
    std::vector<NewColumn> made;
    for (Index one = 1; one <= count; ++one) made.push_back({.name = "direction" + std::to_string(one)});
    return made;
  }

  [[nodiscard]] NewRows apply(const Matrix& rows, const Context& context) override {
    NewRows projected(rows.rows, count);
    for (Index one = 0; one < count; ++one) {
      context.throw_if_cancelled();
      const std::vector<double> sums = products(rows, std::span(weights).subspan(one * rows.columns, rows.columns));
      for (Index row = 0; row < rows.rows; ++row) projected(row, one) = sums[row];
    }
    return projected;
  }

  void save(ByteWriter& state) const override {
    state.write(count);
    state.write(weights);
  }

  static std::vector<double> products(const Matrix& rows, std::span<const double> direction) {
    if (rows.is_sparse()) return sparse_products(rows, direction);
    std::vector<double> sums(rows.rows);
    for (Index row = 0; row < rows.rows; ++row)
      sums[row] = std::inner_product(direction.begin(), direction.end(), rows.row(row).begin(), 0.0);
    return sums;
  }

  static std::vector<double> sparse_products(const Matrix& rows, std::span<const double> direction) {
    double of_empty_row = 0;
    for (Index column = 0; column < rows.columns; ++column)
      of_empty_row -= rows.offset(column) * rows.factor(column) * direction[column];
    std::vector<double> sums(rows.rows, of_empty_row);
    for (Index row = 0; row < rows.rows; ++row) {
      const auto [columns, values] = rows.entries(row);
      for (std::size_t entry = 0; entry < values.size(); ++entry)
        sums[row] += values[entry] * rows.factor(columns[entry]) * direction[columns[entry]];
    }
    return sums;
  }

  Index count = 0;
  std::vector<double> weights;  ///< One direction after another.
};

class Projection : public Step {
 public:
  static Description describe() {
    return {.name = "example.projection",
            .summary = "Projects the columns on random directions",
            .capabilities = can::regression | can::classification | can::on_numbers | can::on_categories,
            .parameters = {{.name = "directions",
                            .summary = "How many",
                            .type = ParameterType::integer,
                            .range = {1, 10'000},
                            .default_value = "20",
                            .simpler = Simpler::lower}}};
  }

  explicit Projection(const Setting& setting) : count_(setting.integer("directions")) {}

  [[nodiscard]] bool takes_sparse() const noexcept { return true; }

  [[nodiscard]] std::unique_ptr<Transform> fit(const TrainingSet& training, const Context& context) const override {
    const Index size = count_ * training.features.columns;
    context.require_memory(8 * static_cast<double>(size), "the projection", "Take fewer directions.");
    auto made = std::make_unique<Directions>();
    made->count = count_;
    made->weights.resize(size);
    Random random(context.seed());
    for (double& weight : made->weights) weight = random.normal();
    return made;
  }

  [[nodiscard]] std::unique_ptr<Transform> load(const SavedState& state, const Context& /*context*/) const override {
    ByteReader reader(state.bytes);
    auto made = std::make_unique<Directions>();
    made->count = reader.read<Index>();
    made->weights = reader.read_vector<double>();
    ByteReader::require(made->count == count_ && std::ssize(made->weights) == count_ * state.column_count);
    return made;
  }

 private:
  Index count_;
};

}  // namespace

FOLDWISE_PLUGIN(Projection)
