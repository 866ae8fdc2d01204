#pragma once

#include <foldwise/foldwise.hpp>
#include <sstream>

#include "support/scratch.hpp"

namespace foldwise::testing {

inline const Registry& registry() {
  static const Registry shared;
  return shared;
}

/// Gaussian features; the target is the first of them plus noise, or the sign of that.
struct Made {
  Made(Index rows, Index width, bool classes, double noise = 1, std::uint64_t seed = 1) : columns(width) {
    Random random(seed);
    for (Index row = 0; row < rows; ++row) {
      for (Index column = 0; column < width; ++column) features.push_back(random.normal());
      const double signal = features[row * width] + noise * random.normal();
      targets.push_back(!classes ? signal : signal > 0 ? 1 : 0);
    }
  }

  [[nodiscard]] Arrays arrays() const { return {{features.data(), std::ssize(targets), columns}, targets}; }
  [[nodiscard]] Dataset dataset() const { return Dataset(arrays()); }

  Index columns;
  std::vector<double> features;
  std::vector<double> targets;
};

inline Dataset dataset_of(std::string_view csv, Roles roles = {}, std::string_view test = {}) {
  const Scratch scratch;
  roles.target = "y";
  return Dataset::read(scratch.write(csv), roles, {}, test.empty() ? "" : scratch.write(test, "test.csv"));
}

inline std::string content_of(const std::filesystem::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

/// Without what may vary between equal runs.
template <class Result>
std::string comparable(Result result) {
  result.run = {};
  return to_json(result);
}

inline doctest::Approx near(double value, double tolerance) {
  return doctest::Approx(value).epsilon(tolerance).scale(1);
}

}  // namespace foldwise::testing
