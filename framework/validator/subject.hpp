// The component under test, and the settings and rows that it is tried with.
#pragma once

#include <functional>

#include "registry/call.hpp"
#include "registry/catalog.hpp"
#include "validator/specimen.hpp"

namespace foldwise {

/// Thrown by a check that does not apply. Any other exception is a failure.
struct Skip {
  std::string reason;
};

class Subject;

/// Uses one instance in the ordinary way, such as a fit and a prediction, and returns every number that it gave.
using Exercise = std::function<std::vector<double>(const Subject&, const Instance&, const Specimen&, const Context&)>;

class Subject {
 public:
  /// `typed_spec` is the user's spec, or only the component's name. `exercise` is used to find rows that it accepts.
  Subject(const Component& tested, const Services& host, const std::string& typed_spec,
          const std::optional<Excerpt>& user_rows, Exercise exercise);

  const Component& component;
  const Services& services;               ///< With the bundled components, for what it may ask of the host.
  const std::optional<Excerpt>& excerpt;  ///< Of the user's file, if one was given.

  /// The user's spec. If that names no column, each `column` parameter without a default is set to a made-up one.
  [[nodiscard]] const Spec& spec() const { return spec_; }

  /// The same subject, with one more parameter set.
  [[nodiscard]] Subject with(const Spec::Assignment& assignment) const;

  /// Made-up numbers, with targets and side columns that it accepts.
  [[nodiscard]] Specimen specimen(Index rows, Index columns, Index classes, std::uint64_t seed = 1) const;
  /// The user's rows if it suits them, and otherwise made-up ones for each task that it declares.
  [[nodiscard]] std::vector<Specimen> specimens() const;
  /// A sample of the settings of its spec and default search: the first, and about `steps` more, spread evenly.
  [[nodiscard]] std::vector<Instance> instances(const Specimen& specimen, std::size_t steps = 2) const;
  /// An instance of a bundled loss.
  [[nodiscard]] std::shared_ptr<const Instance> loss(const std::string& loss_spec) const;
  /// Throws Skip unless the component declares `capability`, which the message calls `name`.
  void needs(Capabilities capability, const char* name) const;

 private:
  /// What a component requires of made-up rows but cannot declare. It is found by trying until nothing is refused.
  struct Needs {
    bool positive_targets = false;   ///< They are whole numbers too, as counts are.
    bool positive_features = false;  ///< For a step that takes unscaled numbers, such as one that takes logarithms.
    unsigned categories = 0;         ///< One bit for each of its side columns: set if that holds levels.
    bool named_columns = false;      ///< It does not work without the columns that were added to the user's spec.
  };

  [[nodiscard]] const Needs& found_needs() const;
  [[nodiscard]] bool accepts(const Needs& needs) const;
  [[nodiscard]] std::vector<std::string> side_names() const;
  void add_sides(Specimen& specimen) const;
  [[nodiscard]] std::optional<Specimen> user_specimen() const;
  [[nodiscard]] Instance instance(const Setting& setting) const;

  Spec spec_;
  std::vector<std::string> added_;  ///< The parameters that were added to the user's spec.
  Exercise exercise_;
  mutable std::optional<Needs> needs_;  ///< Found lazily inside a check, so that a crash is reported for that check.
};

/// Calls `body` for each specimen of the subject, and each of its instances.
void for_each_case(const Subject& subject, const std::function<void(const Instance&, Specimen&)>& body);

/// Adds a side column of positive numbers, or of three levels.
void add_made_up_side(Specimen& specimen, const std::string& name, bool categorical);

}  // namespace foldwise
