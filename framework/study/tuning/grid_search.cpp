#include <utility>

#include "study/tuning/search.hpp"

namespace foldwise {
namespace {

class GridSearch final : public Search {
 public:
  explicit GridSearch(Proposal everything) { batch_.push_back(std::move(everything)); }

  std::vector<Proposal> ask() override { return std::exchange(batch_, {}); }

  /// A grid learns nothing from its errors.
  void tell(const Proposal& /*proposal*/, const Matrix& /*errors*/) override {}

 private:
  std::vector<Proposal> batch_;
};

}  // namespace

std::unique_ptr<Search> grid_search(std::vector<Setting> settings, Index split_count) {
  return std::make_unique<GridSearch>(Proposal{std::move(settings), first_indices(split_count)});
}

}  // namespace foldwise
