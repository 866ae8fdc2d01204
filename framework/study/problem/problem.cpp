#include "study/problem/problem.hpp"

#include <algorithm>
#include <cmath>

#include "defaults.hpp"
#include "options/messages.hpp"
#include "study/problem/side_columns.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

const StudyOptions& checked(const StudyOptions& options) {
  if (!(options.level > 0 && options.level < 1)) {
    throw InvalidInput(
        compose("[level] must lie between 0 and 1, as 0.95 does, and not be {}.", exact_text(options.level)));
  }
  if (options.run.jobs < 0 || options.run.jobs > 4096) throw InvalidInput(compose("[jobs] must be from 1 to 4096."));
  if (!(options.run.timeout >= 0)) throw InvalidInput(compose("[timeout] must be a number of seconds above 0."));
  if (options.tune_rows != 0 && options.tune_rows != all_rows && options.tune_rows < 10) {
    throw InvalidInput(compose("[tune-rows] must be at least 10, or all."));
  }
  return options;
}

}  // namespace

std::pair<std::string, Capabilities> task_of(const Data& data) {
  if (data.class_count() == 0) return {"regression", can::regression};
  return data.class_count() == 2 ? std::pair("two classes", can::binary)
                                 : std::pair("several classes", can::multiclass);
}

std::string name_of_column(const Data& data, const std::string& typed) {
  const std::vector<std::string>& names = data.form.names;
  if (std::ranges::find(names, typed) != names.end()) return typed;
  const double number = parse_number(typed).value_or(0);
  const bool is_number = number >= 1 && number <= static_cast<double>(names.size()) && number == std::floor(number);
  return is_number ? names[static_cast<std::size_t>(number) - 1] : typed;
}

Outputs needs_of(const Component& loss) { return {loss.has(can::scores), loss.has(can::probabilities)}; }

Problem::Problem(SharedCatalog catalog, const Data& data, const StudyOptions& options)
    : catalog_(std::move(catalog)),
      data_(data),
      options_(checked(options)),
      services_{catalog_.get(), options.run.cancel},
      task_settings_{configure_loss(options.loss.empty() ? defaults::loss(data.class_count() > 0) : options.loss),
                     options.scale, options.seed, options.shortcuts},
      loss_(as_loss(task_settings_.loss)),
      every_row_(first_indices(data.row_count())) {}

Instance Problem::configure_loss(const std::string& spec) const {
  Instance instance = catalog_->configure("loss", spec, Call(services_));
  const Component& loss = instance.component();
  if (const auto [task, capability] = task_of(data_); !loss.has(capability)) {
    throw InvalidInput(
        compose("the loss {} does not apply to {}, which is what the target {} was taken for.\nChoose another, or "
                "check [task].",
                loss.name(), task, in_quotes(data_.schema.target)));
  }
  if (!data_.weights.empty() && loss.has(can::per_set) && !loss.has(can::weights)) {
    throw InvalidInput(compose("the loss {} takes no weights. Choose another, or leave out [weight].", loss.name()));
  }
  require_side_columns(data_, loss.description().parameters, instance.setting(), "the loss " + loss.name());
  try_loss(instance, data_.rows(), Call(services_));
  return instance;
}

std::uint64_t Problem::seed_for(std::string_view purpose, std::span<const Index> rows) const {
  return Digest().add(options_.seed).add(purpose).add(rows).seed();
}

}  // namespace foldwise
