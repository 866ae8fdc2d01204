#include <utility>

#include "study/tuning/search.hpp"

namespace foldwise {
namespace {

class ExhaustiveSearch final : public SettingSearch {
 public:
  explicit ExhaustiveSearch(SettingProposal everything) { batch_.push_back(std::move(everything)); }

  std::vector<SettingProposal> ask() override { return std::exchange(batch_, {}); }

  void tell(const SettingProposal& /*proposal*/, const Matrix& /*errors*/) override {}

 private:
  std::vector<SettingProposal> batch_;
};

}  // namespace

std::unique_ptr<SettingSearch> exhaustive_search(std::vector<Setting> settings, Index split_count) {
  return std::make_unique<ExhaustiveSearch>(SettingProposal{std::move(settings), first_indices(split_count)});
}

}  // namespace foldwise
