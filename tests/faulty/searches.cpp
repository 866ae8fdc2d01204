#include <atomic>
#include <foldwise/search.hpp>

namespace faulty {

using namespace foldwise;

/// Tries the middle of the domain on every split, with one fault of the user's choice.
struct FaultySearch : Search {
  struct Run : SearchRun {
    Run(std::string flaw, Proposal only) : fault(std::move(flaw)), proposal(std::move(only)) {}

    std::vector<Proposal> ask(const Context& /*context*/) override {
      if (is_done) return {};
      return {proposal};
    }

    void tell(const Proposal& /*proposal*/, const Matrix& errors, const Context& /*context*/) override {
      if (fault == "trips-on-failure" && std::isinf(errors(0, 0))) throw Failure("an error is infinite");
      is_done = fault != "endless" && !(fault == "retries-undefined" && std::isnan(errors(0, 0)));
    }

    std::string fault;
    Proposal proposal;
    bool is_done = false;
  };

  static Description describe() {
    return {.name = "faulty",
            .summary = "Goes wrong as it is told to",
            .parameters = {{.name = "fault", .type = ParameterType::text, .default_value = "none"}}};
  }

  explicit FaultySearch(const Setting& setting) : fault(setting.text("fault")) {}

  [[nodiscard]] Forecast forecast(const Domain& domain) const override {
    if (fault == "refuses-all" || (fault == "refuses-ranges" && domain.listed.empty()))
      throw InvalidInput("it cannot search this domain");
    return {.candidates = 1, .fits = (fault == "boasts" ? 4 : 1) * domain.split_count};
  }

  [[nodiscard]] std::unique_ptr<SearchRun> start(const Domain& domain, const Context& /*context*/) const override {
    static std::atomic<std::uint64_t> runs = 0;
    const double share = fault == "unseeded" ? Random(++runs).uniform() : 0.5;
    Point point;
    for (const Dimension& dimension : domain.dimensions) point.push_back(dimension.at(share));
    if (fault == "outside") point[0] = -1;
    Indices splits = first_indices(domain.split_count);
    if (fault == "extra-split") splits.push_back(domain.split_count);
    if (fault == "skips-split" && splits.size() > 1) splits.pop_back();
    return std::make_unique<Run>(fault, Proposal{{point}, splits});
  }

  std::string fault;
};

}  // namespace faulty

FOLDWISE_PLUGIN(faulty::FaultySearch)
