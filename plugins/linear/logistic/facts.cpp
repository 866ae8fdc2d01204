#include "facts.hpp"

#include <cmath>
#include <optional>

#include "../core/algebra.hpp"
#include "../core/facts.hpp"
#include "hessian.hpp"
#include "sampling.hpp"

namespace foldwise::linear {
namespace {

class LogisticFacts {
 public:
  LogisticFacts(Likelihood& likelihood, const arma::mat& point, const SlopePenalty& penalty, const Context& context)
      : likelihood_(likelihood), point_(point), penalty_(penalty), context_(context) {
    if (likelihood.class_count() == 1) return;
    loss_ = likelihood.evaluate(point).loss;
    if (point.n_elem <= 2000 || point.n_cols == 1) hessian_ = hessian(likelihood, Precision::full, context);
    if (!hessian_.is_empty()) factor_ = Factor::of(penalty.added_to(hessian_, likelihood.height()));
  }

  [[nodiscard]] NamedNumbers list(bool separated) const {
    NamedNumbers facts = likelihood_facts(likelihood_.design().rows(), loss_, effective_parameters());
    const auto add = [&](const char* name, double value) {
      if (std::isfinite(value)) facts.emplace_back(name, value);
    };
    if (!has_unit_weights(likelihood_.design().rows()) || hessian_.is_empty()) return facts;
    if (penalty_.lambda > 0) add(FW_FACT_LOG_EVIDENCE, log_evidence());
    if (penalty_.lambda == 0 && !separated) add(FW_FACT_TAKEUCHI_TRACE, trace_with(gradient_products()));
    if (likelihood_.design().rows().class_count() == 2 && factor_ && !separated)
      add(FW_FACT_LABEL_COVARIANCE, label_covariance(likelihood_, point_, penalty_, hessian_, *factor_, context_));
    return facts;
  }

  [[nodiscard]] std::optional<Affine> root() const {
    const bool has_every_class = likelihood_.class_count() == likelihood_.design().rows().class_count();
    if (penalty_.lambda > 0 || !factor_ || !has_every_class) return std::nullopt;
    return covariance_root(likelihood_, penalty_, *factor_);
  }

 private:
  [[nodiscard]] double effective_parameters() const {
    if (penalty_.lambda > 0 && likelihood_.class_count() > 1)
      return hessian_.is_empty() ? undefined : trace_with(hessian_);
    return static_cast<double>((likelihood_.height() - std::ssize(penalty_.frozen)) * (likelihood_.class_count() - 1));
  }

  /// trace((H + penalty)^-1 matrix)
  [[nodiscard]] double trace_with(const arma::mat& matrix) const {
    return factor_ ? arma::trace(factor_->solve(matrix)) : undefined;
  }

  /// The sum of the outer products of the rows' gradients.
  [[nodiscard]] arma::mat gradient_products() const {
    const Design& design = likelihood_.design();
    const Index height = likelihood_.height();
    const auto size = static_cast<Index>(point_.n_elem);
    return arma::symmatu(sum_parts(design.all(), size, context_, [&](const Selection& part) {
      arma::mat sum(size, size);
      for_each_block(part, context_, [&](const Selection& block) {
        arma::mat gradients(size, block.count, arma::fill::none);
        for (Index index = 0; index < block.count; ++index) {
          for (Index output = 0; output < likelihood_.outputs(); ++output) {
            double* gradient = gradients.colptr(index) + output * height;
            design.write_terms(block[index], likelihood_.residuals().at(block[index], output), gradient);
            for (const Index row : penalty_.frozen) gradient[row] = 0;
          }
        }
        add_outer_products(sum, gradients, block.count);
      });
      return sum;
    }));
  }

  /// Laplace's approximation. The slopes' prior is N(0, 1 / lambda). A free intercept has no proper prior, so each
  /// output at the mean of the features is given N(0, 10^2), which is nearly flat on the scale of log-odds.
  [[nodiscard]] double log_evidence() const {
    constexpr double level_precision = 0.01;
    const Design& design = likelihood_.design();
    const Index height = likelihood_.height();
    arma::vec record(height);
    arma::vec mean(height);
    for (Index row = 0; row < design.count(); ++row) {
      design.write_terms(row, 1.0 / design.count(), record.memptr());
      mean += record;
    }
    const arma::mat prior = penalty_.added_to(level_precision * mean * mean.t(), height);
    arma::mat posterior = hessian_;
    for (Index output = 0; output < likelihood_.outputs(); ++output) {
      posterior.submat(output * height, output * height, arma::size(prior)) += prior;
    }
    const std::optional<Factor> factor = Factor::of(std::move(posterior));
    if (!factor) return undefined;
    const double prior_determinant =
        point_.n_cols * (std::log(level_precision) + (height - 1) * std::log(penalty_.lambda));
    return -loss_ + (prior_determinant - arma::dot(point_, prior * point_) - factor->log_determinant()) / 2;
  }

  const Likelihood& likelihood_;
  const arma::mat& point_;
  const SlopePenalty& penalty_;
  const Context& context_;
  double loss_ = 0;
  arma::mat hessian_;
  std::optional<Factor> factor_;  ///< Of the Hessian with the penalty's.
};

}  // namespace

NamedNumbers likelihood_facts(const Rows& rows, double loss, double parameters) {
  NamedNumbers facts{{FW_FACT_EFFECTIVE_PARAMETERS, parameters}};
  if (has_unit_weights(rows))
    facts.insert(facts.end(), {{FW_FACT_PARAMETERS, parameters}, {FW_FACT_LOG_LIKELIHOOD, -loss}});
  std::erase_if(facts, [](const auto& fact) { return !std::isfinite(fact.second); });
  return facts;
}

LogisticReport logistic_facts(Likelihood& likelihood, const arma::mat& point, const SlopePenalty& penalty,
                              bool separated, const Context& context) {
  const LogisticFacts facts(likelihood, point, penalty, context);
  return {facts.list(separated), facts.root()};
}

}  // namespace foldwise::linear
