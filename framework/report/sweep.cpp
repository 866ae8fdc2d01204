#include "report/sweep.hpp"

#include <algorithm>
#include <cmath>

namespace foldwise {

bool Sweep::is_line() const {
  const auto has_number = [&](const Setting* setting) {
    return setting->has(parameters[0]) && !std::isnan(setting->at(parameters[0]).number);
  };
  return parameters.size() == 1 && std::all_of(settings.begin(), settings.end(), has_number);
}

PlotAxis Sweep::axis() const {
  const std::vector<double> x = trace([](Index /*candidate*/) { return 0.0; }).x;
  const double middle = x[x.size() / 2];
  return {parameters[0], x.front() > 0 && x.back() > 20 * x.front() &&
                             (x.size() == 2 || middle - x.front() < 0.25 * (x.back() - x.front()))};
}

double Sweep::position(Index candidate) const {
  const Index place = candidate - candidates.front();
  return place >= 0 && place < std::ssize(settings) ? settings[place]->real(parameters[0]) : undefined;
}

Points Sweep::trace(const std::function<double(Index)>& value) const {
  Indices order = candidates;
  std::sort(order.begin(), order.end(), [&](Index a, Index b) { return position(a) < position(b); });
  Points points;
  for (std::size_t place = 0; place < order.size(); place += 1 + order.size() / 400) {
    points.x.push_back(position(order[place]));
    points.y.push_back(value(order[place]));
  }
  return points;
}

std::vector<Sweep> sweeps_of(const std::vector<const CandidateInfo*>& candidates) {
  std::vector<Sweep> sweeps;
  for (Index index = 0; index < std::ssize(candidates); ++index) {
    const CandidateInfo& candidate = *candidates[index];
    if (sweeps.empty() || sweeps.back().model != candidate.model) sweeps.push_back({candidate.model, {}, {}, {}});
    Sweep& sweep = sweeps.back();
    sweep.candidates.push_back(index);
    sweep.settings.push_back(&candidate.setting);
    for (const Value& value : candidate.setting.values) {
      const Value* first = sweep.settings.front()->find(value.name);
      const bool known =
          std::find(sweep.parameters.begin(), sweep.parameters.end(), value.name) != sweep.parameters.end();
      if (!known && (first == nullptr || first->text != value.text)) sweep.parameters.push_back(value.name);
    }
  }
  return sweeps;
}

}  // namespace foldwise
