#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "support/components.hpp"

namespace foldwise::testing {
namespace {

std::vector<Rating> rate(const std::string& spec, const Candidates& candidates) {
  return CriterionHandle(instance("criterion", spec)).rate(candidates, Call(services()));
}

double value(const std::string& spec, const Candidates& candidates, Index index = 0) {
  return rate(spec, candidates).at(index).value;
}

double extra(const Rating& rating, const char* name) { return lookup(rating.extras, name).value_or(undefined); }

doctest::Approx about(double expected) { return doctest::Approx(expected).epsilon(1e-6); }

NamedNumbers least_squares(double rows, double coefficients, double residual_squares) {
  const double error = residual_squares / rows;
  return {{"rows", rows},
          {"training_error", error},
          {"effective_parameters", coefficients},
          {"parameters", coefficients + 1},
          {"log_likelihood", -rows / 2 * (std::log(2 * std::numbers::pi * error) + 1)},
          {"loss_low", 0},
          {"loss_high", infinity}};
}

Candidates under_squared_loss(std::vector<NamedNumbers> facts) {
  return {.facts = std::move(facts),
          .loss = "squared",
          .loss_capabilities = bundled().at("loss", "squared").description().capabilities};
}

/// The mean and the line, for x = 1..6 and y = 1, 3, 2, 5, 4, 6.
Candidates mean_and_line() { return under_squared_loss({least_squares(6, 1, 17.5), least_squares(6, 2, 132.0 / 35)}); }

Candidates classifier(double rows, const NamedNumbers& more = {}, const char* loss = "zero-one", double error = 0.1) {
  NamedNumbers facts{{"rows", rows}, {"training_error", error}, {"loss_low", 0}, {"loss_high", 1}};
  facts.insert(facts.end(), more.begin(), more.end());
  return {{facts}, loss, 2, false, bundled().at("loss", loss).description().capabilities};
}

/// The same fits, judged by a loss from another plugin.
Candidates with_loss(Candidates candidates, const char* name, Capabilities capabilities) {
  candidates.loss = name;
  candidates.loss_capabilities = capabilities;
  return candidates;
}

void check_reason(const std::string& spec, const Candidates& candidates, const std::string& words) {
  const Rating rating = rate(spec, candidates).back();
  CHECK_MESSAGE(std::isnan(rating.value), spec);
  CHECK_MESSAGE(rating.reason.find(words) != std::string::npos, rating.reason);
}

TEST_CASE("AIC and BIC count parameters as R does") {
  CHECK(value("aic", mean_and_line(), 1) == about(20.241429));
  CHECK(value("bic", mean_and_line(), 1) == about(19.616707));
  CHECK(value("aicc", mean_and_line(), 1) == about(20.241429 + 12));
  CHECK(value("mdl", mean_and_line(), 1) == about(19.616707 / std::log(4)));
  const Candidates longer_line = under_squared_loss({least_squares(8, 2, 6.821428571)});
  CHECK(value("aic", longer_line) == about(27.428035541));
  CHECK(value("bic", longer_line) == about(27.666360166));
  const Candidates logistic =
      classifier(6, {{"parameters", 2}, {"log_likelihood", -2.477987}, {"takeuchi_trace", 1.5}});
  CHECK(value("aic", logistic) == about(8.955974));
  CHECK(value("bic", logistic) == about(8.539493));
  CHECK(value("tic", logistic) == about(7.955974));
}

TEST_CASE("Cp takes one variance from the largest model that does not interpolate") {
  Candidates candidates = mean_and_line();
  candidates.facts.push_back(least_squares(6, 6, 0));
  for (const char* name : {"cp", "sure"}) {
    CHECK(value(name, candidates, 0) == about(3.230952));
    CHECK(value(name, candidates, 1) == about(1.257143));
    CHECK(value(name, candidates, 2) == about(2 * 0.942857));
  }
}

TEST_CASE("the other estimates of squared error follow their formulas") {
  const double error = 22.0 / 35;
  CHECK(value("train", mean_and_line(), 1) == about(error));
  CHECK(value("fpe", mean_and_line(), 1) == about(error * 8 / 4));
  CHECK(value("gcv", mean_and_line(), 1) == about(error * 9 / 4));
  CHECK(value("sure:sigma=3", mean_and_line(), 1) == about(error + 6));
}

TEST_CASE("posteriors survive tiny evidences, and leave out candidates without one") {
  const auto ratings =
      rate("evidence", {{{{"log_evidence", -5000}}, {}, {{"log_evidence", -5000 - std::log(3)}}}, "log"});
  CHECK(ratings[0].value == 10'000);
  CHECK(extra(ratings[0], FW_EXTRA_POSTERIOR) == about(0.75));
  CHECK(ratings[1].extras.empty());
  const auto schwarz = rate("bic", mean_and_line());
  CHECK(extra(schwarz[1], FW_EXTRA_POSTERIOR) / extra(schwarz[0], FW_EXTRA_POSTERIOR) ==
        about(std::pow(17.5 * 35 / 132, 3) / std::sqrt(6)));
}

TEST_CASE("bounds give the known answers, in the direction of the loss") {
  CHECK(value("vc", classifier(1000, {{"vc_dimension", 3}})) == about(0.550715));
  CHECK(value("vc:dimension=3", classifier(1000, {{"vc_dimension", infinity}})) == about(0.550715));
  CHECK(value("vc:dimension=3", classifier(1000, {}, "accuracy", 0.9)) == about(1 - 0.550715));
  CHECK(value("hoeffding", classifier(1000, {{"hypotheses", 1}})) == about(0.142947));
  CHECK(value("hoeffding:hypotheses=50", classifier(1000)) == about(0.1 + std::sqrt(std::log(2000) / 2000)));
  const double u = 4 * (10 * (std::log(200) + 1) + std::log(80)) / 1000;
  CHECK(value("vc-practical:dimension=10", classifier(1000)) == about(0.1 + u / 2 * (1 + std::sqrt(1 + 0.4 / u))));
  CHECK(value("vc-practical:dimension=10", under_squared_loss({least_squares(100, 10, 200)})) ==
        about(2 / (1 - std::sqrt(0.1 + 0.1 * std::log(10) + std::log(100) / 200))));
}

TEST_CASE("one side of Hoeffding's bound spends all of delta there") {
  // sqrt(ln 20 / 2000) = 0.0387023
  CHECK(value("hoeffding:hypotheses=1:sides=1", classifier(1000)) == about(0.1387023));
  CHECK(value("hoeffding:hypotheses=1:sides=1", classifier(1000, {}, "accuracy", 0.9)) == about(0.8612977));
  CHECK(value("hoeffding:hypotheses=1:sides=2", classifier(1000)) == about(0.142947));
  CHECK_THROWS(instance("criterion", "hoeffding:sides=3"));
}

TEST_CASE("the covariance penalty is twice the mean covariance, on the worse side") {
  const NamedNumbers covariance{{"label_covariance", 1.5}};
  CHECK(value("covariance", classifier(100, covariance)) == about(0.13));
  CHECK(value("covariance", classifier(100, covariance, "accuracy", 0.9)) == about(0.87));
  check_reason("covariance", classifier(100), "label_covariance");
  check_reason("covariance", classifier(100, covariance, "log"), "zero-one");
}

TEST_CASE("a loss of any name gets the criteria of the capability that it declares") {
  const Candidates squares = with_loss(mean_and_line(), "quadratic", can::regression | can::squared);
  CHECK(value("cp", squares, 1) == about(1.257143));
  CHECK(value("gcv", squares, 1) == about(22.0 / 35 * 9 / 4));
  CHECK(value("vc-practical:dimension=1", squares, 1) == about(22.0 / 35 / (1 - std::sqrt(1.0 / 6 + std::log(6) / 4))));

  const Capabilities counting = can::classification | can::zero_one;
  const Candidates misses = with_loss(classifier(1000), "misses", counting);
  const Candidates hits = with_loss(classifier(1000, {}, "accuracy", 0.9), "hits", counting | can::higher_is_better);
  CHECK(value("vc:dimension=3", misses) == about(0.550715));
  CHECK(value("vc:dimension=3", hits) == about(1 - 0.550715));
  const double u = 4 * (10 * (std::log(200) + 1) + std::log(80)) / 1000;
  const double gap = u / 2 * (1 + std::sqrt(1 + 0.4 / u));
  CHECK(value("vc-practical:dimension=10", misses) == about(0.1 + gap));
  CHECK(value("vc-practical:dimension=10", hits) == about(0.9 - gap));
}

TEST_CASE("a familiar name does not stand in for a loss's capability") {
  for (const char* spec : {"cp", "sure", "fpe", "gcv", "vc-practical:dimension=1"}) {
    check_reason(spec, with_loss(mean_and_line(), "squared", can::regression), "squared loss");
  }
  for (const char* spec : {"vc:dimension=3", "vc-practical:dimension=3"}) {
    check_reason(spec, with_loss(classifier(1000), "zero-one", can::classification), "zero-one loss");
  }
}

TEST_CASE("the growth function is Sauer's sum, from a few rows to 1e15") {
  const auto log_growth = [](double rows, int dimension) {
    const double gap = value("vc:dimension=" + std::to_string(dimension), classifier(rows, {}, "zero-one", 0));
    return gap * gap * rows / 8 - std::log(80);
  };
  const std::vector<double> sums{1, 7, 22, 42, 57, 63, 64, 64};
  for (int dimension = 0; dimension < 8; ++dimension)
    CHECK(std::exp(log_growth(3, dimension)) == about(sums[dimension]));
  CHECK(std::exp(log_growth(10'000, 2)) == about(1 + 20'000 + 199'990'000));
  CHECK(log_growth(1e15, 3) == about(3 * std::log(2e15) - std::log(6)));
}

TEST_CASE("delta is shared among the candidates to which a bound applies") {
  Candidates three = classifier(1000, {{"vc_dimension", 3}});
  three.facts.push_back(classifier(1000, {{"vc_dimension", 9}}).facts[0]);
  three.facts.push_back(classifier(1000).facts[0]);
  CHECK(value("vc:delta=0.1", three) == about(0.550715));
}

TEST_CASE("a bound that says nothing is marked") {
  CHECK(extra(rate("vc:dimension=3", classifier(1000))[0], FW_EXTRA_VACUOUS) == 0);
  CHECK(extra(rate("vc:dimension=3", classifier(100))[0], FW_EXTRA_VACUOUS) == 1);
  CHECK(extra(rate("vc:dimension=3", classifier(100, {}, "accuracy", 0.9))[0], FW_EXTRA_VACUOUS) == 1);
  CHECK(extra(rate("vc-practical:dimension=5", mean_and_line())[0], FW_EXTRA_VACUOUS) == 1);
}

TEST_CASE("a criterion that does not apply gives the reason and no number") {
  check_reason("cp", classifier(10, {{"effective_parameters", 2}}), "squared loss");
  check_reason("aic", classifier(10), "log_likelihood");
  check_reason("hoeffding", classifier(10), "finite set");
  check_reason("hoeffding:hypotheses=1", mean_and_line(), "bounded loss");
  check_reason("hoeffding:hypotheses=1", classifier(10, {}, "auc"), "mean over rows");
  check_reason("vc", classifier(10, {{"vc_dimension", infinity}}), "infinite");
  check_reason("vc:dimension=2", mean_and_line(), "zero-one");
  check_reason("vc-practical:dimension=10", classifier(10), "more rows");
  check_reason("aicc", under_squared_loss({least_squares(4, 2, 1)}), "more rows");
  const Candidates interpolating = under_squared_loss({least_squares(6, 6, 0)});
  for (const char* name : {"cp", "sure", "fpe", "gcv"}) check_reason(name, interpolating, "residual degrees");
  check_reason("bic", interpolating, "infinite");
  Candidates weighted = mean_and_line();
  weighted.weighted = true;
  for (const char* name : {"cp", "gcv", "aic", "bic", "evidence", "vc-practical"})
    check_reason(name, weighted, "weighted");
}

}  // namespace
}  // namespace foldwise::testing
