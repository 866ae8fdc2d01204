#include "engine/pace.hpp"

#include <algorithm>

namespace foldwise {

Pace::Pace(const Cost& planned) {
  for (const auto& [model, seconds] : planned.seconds) accounts_[model].planned = seconds;
}

void Pace::announce(const Component& model, double expected) {
  if (!started_) started_ = std::chrono::steady_clock::now();
  accounts_[&model].announced += expected;
}

void Pace::finish(const Component& model, double expected, std::optional<double> measured) {
  Account& account = accounts_[&model];
  account.finished += expected;
  if (!measured) return;
  account.timed += expected;
  account.measured += *measured;
}

void Pace::report(Progress& progress, double elapsed) const {
  double measured = 0;
  double done = 0;
  double left = 0;
  for (const auto& [model, account] : accounts_) {
    const double total = std::max(account.planned, account.announced);
    // The ratio of measured to expected time is shrunk towards 1, as if a fiftieth of the work had been on time.
    const double trust = total / 50;
    const double slowness = total > 0 ? (account.measured + trust) / (account.timed + trust) : 1;
    measured += account.measured;
    done += account.finished * slowness;
    left += std::max(total - account.finished, 0.0) * slowness;
  }
  if (done + left > 0) progress.share_done = std::max(progress.share_done, done / (done + left));
  // measured / elapsed is the mean number of workers that have been busy.
  if (measured > 0) progress.seconds_left = left / std::max(measured / elapsed, 1.0);
}

void Pace::report(Progress& progress) const {
  const auto now = std::chrono::steady_clock::now();
  report(progress, std::chrono::duration<double>(now - started_.value_or(now)).count());
}

}  // namespace foldwise
