#include "registry/search_handle.hpp"

#include <fmt/core.h>

#include <foldwise/bridge/search_tables.hpp>
#include <set>

#include "registry/call.hpp"
#include "registry/guarded_call.hpp"
#include "registry/search_space.hpp"
#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {
namespace {

/// The C form of a domain, with the arrays that it points to.
struct DomainArguments {
  explicit DomainArguments(const Domain& given)
      : dimensions(given.dimensions, [](const Dimension& one) { return bridge::to_c(one); }),
        listed(bridge::coordinates_of(given.listed, dimensions.count())),
        domain{sizeof(fw_domain), dimensions.data(),        dimensions.count(),
               listed.data(),     std::ssize(given.listed), given.split_count} {}

  bridge::PointerArray<fw_dimension> dimensions;
  std::vector<double> listed;
  fw_domain domain;
};

bool lies_on(const Dimension& dimension, double coordinate) {
  const bool whole = coordinate == std::floor(coordinate);
  if (dimension.kind == Dimension::Kind::range)
    return coordinate >= dimension.low && coordinate <= dimension.high && (whole || !dimension.integer);
  return whole && coordinate >= 0 && coordinate < static_cast<double>(dimension.count);
}

class SearchRunHandle final : public SearchRun {
 public:
  SearchRunHandle(Instance search, Domain domain, fw_search_run* run)
      : search_(std::move(search)),
        table_(*component().query<fw_search>(FW_SEARCH)),
        domain_(std::move(domain)),
        run_(run) {}
  SearchRunHandle(const SearchRunHandle&) = delete;
  SearchRunHandle& operator=(const SearchRunHandle&) = delete;

  ~SearchRunHandle() override {
    if (run_ != nullptr) component().enter([&] { table_.release(run_); });
  }

  std::vector<Proposal> ask(const Context& context) override {
    std::vector<Proposal> batch;
    bridge::Callback keep(context.c(), [&](const fw_proposal* one) {
      const bool is_empty =
          one->points == nullptr || one->splits == nullptr || one->point_count < 1 || one->split_count < 1;
      batch.push_back(is_empty ? Proposal() : bridge::from_c(*one, width()));
    });
    const auto sink = keep.as<fw_proposal_sink>();
    guarded_call(component(), context, [&] { return table_.ask(run_, context.c(), &sink); });
    for (const Proposal& proposal : batch) require_sound(proposal);
    return batch;
  }

  void tell(const Proposal& proposal, const Matrix& errors, const Context& context) override {
    const bridge::ProposalArrays arrays(proposal, width());
    const fw_proposal c_proposal = arrays.view();
    const fw_matrix c_errors = bridge::to_c(errors);
    guarded_call(component(), context, [&] { return table_.tell(run_, context.c(), &c_proposal, &c_errors); });
  }

 private:
  [[nodiscard]] const Component& component() const { return search_.component(); }
  [[nodiscard]] Index width() const { return std::ssize(domain_.dimensions); }

  void require_sound(const Proposal& proposal) {
    const std::set<Index> splits(proposal.splits.begin(), proposal.splits.end());
    if (splits.empty()) throw Breach(component(), "made a proposal without a point or without a split");
    if (splits.size() < proposal.splits.size() || *splits.begin() < 0 || *splits.rbegin() >= domain_.split_count)
      throw Breach(component(), "proposed a split twice, or one that does not exist");
    fits_ += std::ssize(proposal.points) * std::ssize(splits);
    if (fits_ > most_settings * domain_.split_count)
      throw Breach(component(), fmt::format("did not end after the fits of {}", counted(most_settings, "setting")));
    for (const Point& point : proposal.points) {
      for (Index place = 0; place < width(); ++place) {
        const Dimension& dimension = domain_.dimensions[place];
        const bool is_unset = std::isnan(point[place]) && !domain_.listed.empty();
        if (!domain_.has_effect(place, point) || is_unset || lies_on(dimension, point[place])) continue;
        throw Breach(component(), fmt::format("proposed the coordinate {} for {}, which is outside its domain",
                                              exact_text(point[place]), dimension.name));
      }
    }
  }

  Instance search_;
  const fw_search& table_;
  Domain domain_;
  fw_search_run* run_;
  Index fits_ = 0;
};

}  // namespace

Forecast SearchHandle::forecast(const Domain& domain) const {
  const DomainArguments arguments(domain);
  const Call call({});
  const auto* table = component().query<fw_search>(FW_SEARCH);
  fw_forecast answer{sizeof(fw_forecast), 0, 0};
  guarded_call(component(), call,
               [&] { return table->forecast(instance().c(), call.context().c(), &arguments.domain, &answer); });
  if (answer.candidates < 1 || answer.fits < answer.candidates) {
    throw Breach(component(), fmt::format("forecast {} for {}", counted(answer.fits, "fit"),
                                          counted(answer.candidates, "candidate")));
  }
  require_few_settings(component(), answer.candidates);
  return {answer.candidates, answer.fits};
}

std::unique_ptr<SearchRun> SearchHandle::start(const Domain& domain, const Context& context) const {
  const DomainArguments arguments(domain);
  const auto* table = component().query<fw_search>(FW_SEARCH);
  fw_search_run* run = nullptr;
  guarded_call(component(), context,
               [&] { return table->start(instance().c(), context.c(), &arguments.domain, &run); });
  return std::make_unique<SearchRunHandle>(instance(), domain, run);
}

}  // namespace foldwise
