#include "study/problem/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "text/words.hpp"

namespace foldwise {

Diagnostics::Diagnostics(const Problem& problem)
    : remarks_(problem.data().remarks), components_{&problem.loss_instance().component()} {}

void Diagnostics::warn(const std::string& message, std::string_view subject) {
  const std::lock_guard lock(mutex_);
  ++counts_[message][std::string(subject)];
}

void Diagnostics::warn_alike(const std::string& kind, const std::string& message, const std::string& subject) {
  const std::lock_guard lock(mutex_);
  auto& [example, count] = alike_[{kind, subject}];
  if (count++ == 0 || message < example) example = message;
}

void Diagnostics::keep_warnings(const Call& call, std::string_view subject) {
  for (const std::string& warning : call.warnings()) warn(warning, subject);
}

void Diagnostics::note(std::string message) {
  const std::lock_guard lock(mutex_);
  std::vector<std::string>& notes = remarks_.notes;
  if (std::find(notes.begin(), notes.end(), message) == notes.end()) notes.push_back(std::move(message));
}

void Diagnostics::record_use(const Component& component) {
  const std::lock_guard lock(mutex_);
  if (std::find(components_.begin(), components_.end(), &component) == components_.end())
    components_.push_back(&component);
}

std::vector<std::string> Diagnostics::warnings() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::string> all = remarks_.warnings;
  auto by_message = counts_;
  for (const auto& [key, example] : alike_) by_message[example.first][key.second] += example.second;
  for (const auto& [message, counts] : by_message) {
    std::vector<std::string> subjects;
    for (const auto& [subject, count] : counts) {
      if (!subject.empty())
        subjects.push_back(count > 1 ? fmt::format("{} ({})", subject, counted(count, "time")) : subject);
    }
    const std::string who = subjects.size() > 3 ? "Several models" : listing(subjects, "and");
    all.push_back(counts.contains("") ? message : who + ": " + message);
  }
  return all;
}

std::vector<std::string> Diagnostics::notes() const {
  const std::lock_guard lock(mutex_);
  return remarks_.notes;
}

std::vector<const Component*> Diagnostics::components() const {
  const std::lock_guard lock(mutex_);
  return components_;
}

double Diagnostics::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - started_).count();
}

}  // namespace foldwise
