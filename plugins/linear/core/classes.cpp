#include "classes.hpp"

#include "decision.hpp"

namespace foldwise::linear {

PresentClasses::PresentClasses(const Rows& rows) : class_count(rows.class_count()) {
  const std::vector<double> all = rows.class_shares();
  for (Index label = 0; label < class_count; ++label) {
    if (all[label] == 0) continue;
    labels.push_back(label);
    shares.push_back(all[label]);
  }
}

Affine PresentClasses::scores(const Affine& present) const {
  Affine all{present.centre, arma::mat(present.slopes.n_rows, class_count), arma::rowvec(class_count)};
  all.levels.fill(present.levels.min() - absent_class_gap);
  for (Index index = 0; index < count(); ++index) {
    all.slopes.col(labels[index]) = present.slopes.col(index);
    all.levels[labels[index]] = present.levels[index];
  }
  if (class_count != 2) return all;
  return {all.centre, all.slopes.col(1) - all.slopes.col(0), arma::rowvec{all.levels[1] - all.levels[0]}};
}

}  // namespace foldwise::linear
