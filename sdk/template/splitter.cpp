#include <foldwise/plugin.hpp>

using namespace foldwise;

struct MySplitter : Splitter {
  static Description describe() {
    return {.name = "@NAME@",
            .summary = "Deals the shuffled rows into k folds",
            .parameters = {{.name = "k",
                            .summary = "The number of folds",
                            .type = ParameterType::integer,
                            .range = at_least(2),
                            .default_value = "5"}}};
  }

  explicit MySplitter(const Setting& setting) : folds(setting.integer("k")) {}

  Splits split(const Rows& rows, const Context& context) const override {
    if (rows.count() < folds) throw InvalidInput("there are fewer rows than folds. Lower k.");
    Indices order = first_indices(rows.count());
    Random(context.seed()).shuffle(order);
    Splits splits(folds);  // A split that lists no training rows trains on all that it does not test.
    for (Index place = 0; place < rows.count(); ++place) splits[place % folds].test.push_back(order[place]);
    return splits;
  }

  Index folds;
};

FOLDWISE_PLUGIN(MySplitter)
