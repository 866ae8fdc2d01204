#include "validator/sparse_specimen.hpp"

#include <fmt/core.h>

#include <foldwise/random.hpp>

#include "options/messages.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

std::vector<Instance> sparse_instances(const Subject& subject, const Specimen& specimen) {
  std::vector<Instance> instances = subject.instances(specimen);
  std::erase_if(instances, [](const Instance& instance) { return !instance.takes_sparse(); });
  return instances;
}

/// If the subject's settings take no sparse rows, tries the other values of its choice parameters, such as a linear
/// kernel.
Subject taking_sparse_rows(const Subject& subject) {
  const Specimen specimen(120, 8, class_counts_of(subject.component.description()).front());
  if (!sparse_instances(subject, specimen).empty()) return subject;
  for (const Parameter& parameter : subject.component.description().parameters) {
    if (parameter.type != ParameterType::choice || !subject.spec().values_of(parameter.name).empty()) continue;
    for (const std::string& choice : split_at(parameter.choices, ',')) {
      Subject changed = subject.with({parameter.name, choice});
      if (!sparse_instances(changed, specimen).empty()) return changed;
    }
  }
  throw Skip{compose("these settings take no sparse rows; pass one that does with [with]")};
}

}  // namespace

SparseSpecimen::SparseSpecimen(Specimen numbers, bool scaled)
    : dense_(std::move(numbers)), starts_(dense_.targets.size()), ends_(dense_.targets.size()) {
  Indices order = first_indices(std::ssize(dense_.targets));
  Random(order.size()).shuffle(order);
  for (const Index row : order) store_row(row);
  ends_[0] = starts_[0];
  std::tie(starts_[1], ends_[1]) = std::tie(starts_[2], ends_[2]);
  for (Index column = 0; scaled && column < dense_.columns; ++column) {
    offsets_.push_back(0.3 - 0.2 * static_cast<double>(column % 4));
    factors_.push_back(0.75 + 0.5 * static_cast<double>(column % 3));
  }
  for (const Index row : order) matrix().copy_row(row, dense_.features.data() + row * dense_.columns);
}

void SparseSpecimen::store_row(Index row) {
  // An entry that belongs to no row, which spoils the answer of a component that reads past a row's range.
  columns_.push_back(0);
  values_.push_back(1e3);
  starts_[row] = std::ssize(values_);
  for (Index column = 0; column < dense_.columns - 1; ++column) {
    const double value = dense_.matrix()(row, column);
    if (value < 0.3 && value > -1.5) continue;
    columns_.push_back(static_cast<std::int32_t>(column));
    values_.push_back(value > 0 && value < 0.35 ? 0 : value);
  }
  ends_[row] = std::ssize(values_);
}

Matrix SparseSpecimen::matrix() const {
  Matrix rows = dense_.matrix();
  rows.values = nullptr;
  rows.sparse = {starts_.data(),
                 ends_.data(),
                 columns_.data(),
                 values_.data(),
                 bridge::or_null(std::span(offsets_)),
                 bridge::or_null(std::span(factors_))};
  return rows;
}

TrainingSet SparseSpecimen::training(Outputs outputs) const {
  TrainingSet set = dense_.training(outputs);
  set.features = matrix();
  return set;
}

void for_each_sparse_case(const Subject& given, const SparseCase& body) {
  if (!given.component.offers(FW_SPARSE)) throw Skip{"it does not take sparse rows"};
  const Subject subject = taking_sparse_rows(given);
  for (const Index classes : class_counts_of(subject.component.description())) {
    Specimen training = subject.specimen(120, 8, classes);
    const Specimen test = subject.specimen(40, 8, classes, 99);
    const std::vector<Instance> instances = sparse_instances(subject, training);
    for (const bool scaled : {false, true}) {
      if (scaled && subject.component.has(can::weights)) training.add_weights();
      try {
        body(instances, SparseSpecimen(training, scaled), SparseSpecimen(test, scaled));
      } catch (const Failure& fault) {
        throw Failure(fmt::format("on sparse rows{}, {}", scaled ? " with offsets and factors" : "", fault.what()));
      }
    }
  }
}

}  // namespace foldwise
