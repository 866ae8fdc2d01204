#include "report/sweep.hpp"

#include <algorithm>
#include <cmath>

#include "text/numbers.hpp"

namespace foldwise {
namespace {

/// "leaves=4 rate=0.08", without the parameter `along`.
std::string other_values(const Setting& setting, const std::vector<std::string>& parameters, const std::string& along) {
  std::string text;
  for (const Value& value : setting.values) {
    if (value.name == along || std::find(parameters.begin(), parameters.end(), value.name) == parameters.end())
      continue;
    const bool rounded = !std::isnan(value.number) && value.text.size() > 6;
    text += (text.empty() ? "" : " ") + value.name + '=' + (rounded ? short_text(value.number) : value.text);
  }
  return text;
}

/// Groups the candidates by all their parameters but `along`. Empty if there would be more than `most` lines, or if
/// some candidate has no number for `along`.
std::vector<Sweep> lines_along(const Sweep& whole, const std::string& along, std::size_t most) {
  std::vector<Sweep> lines;
  for (std::size_t place = 0; place < whole.settings.size() && lines.size() <= most; ++place) {
    const Setting& setting = *whole.settings[place];
    if (!setting.has(along) || std::isnan(setting.at(along).number)) return {};
    const std::string name = other_values(setting, whole.parameters, along);
    auto line = std::find_if(lines.begin(), lines.end(), [&](const Sweep& one) { return one.model == name; });
    if (line == lines.end()) line = lines.insert(line, {name, {}, {}, {along}});
    line->candidates.push_back(whole.candidates[place]);
    line->settings.push_back(&setting);
  }
  return lines.size() <= most ? lines : std::vector<Sweep>();
}

}  // namespace

std::vector<Sweep> Sweep::lines() const {
  std::vector<Sweep> fewest;
  for (const std::string& parameter : parameters) {
    const std::size_t most =
        fewest.empty() ? std::min<std::size_t>(2 * palette_size, candidates.size() / 2) : fewest.size() - 1;
    if (std::vector<Sweep> found = lines_along(*this, parameter, most); !found.empty()) fewest = std::move(found);
  }
  return fewest;
}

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
  const auto found = std::lower_bound(candidates.begin(), candidates.end(), candidate);
  if (found == candidates.end() || *found != candidate) return undefined;
  return settings[found - candidates.begin()]->real(parameters[0]);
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
