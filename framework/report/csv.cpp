#include "text/csv.hpp"

#include <foldwise/host/report.hpp>

#include "text/numbers.hpp"

namespace foldwise {
namespace {

/// A spreadsheet would run text that starts like a formula; an apostrophe in front makes it show the text.
std::string inert_cell(const std::string& text) {
  const std::size_t first = text.find_first_not_of(" \t\r\n");
  const bool formula =
      first != std::string::npos && std::string_view("=+-@").find(text[first]) != std::string_view::npos;
  return csv_cell(formula && !parse_number(text) ? '\'' + text : text);
}

/// The titles of the columns that follow a model's prediction: one probability for each class. Two classes get only the
/// positive one's probability, or else the score.
std::vector<std::string> further_titles(const std::string& model, const Predictions& predictions,
                                        const std::vector<std::string>& classes) {
  if (predictions.probabilities.empty())
    return classes.size() == 2 && !predictions.scores.empty() ? std::vector{model + "_score"}
                                                              : std::vector<std::string>();
  std::vector<std::string> titles;
  for (std::size_t label = classes.size() == 2 ? 1 : 0; label < classes.size(); ++label)
    titles.push_back(model + "_p_" + classes[label]);
  return titles;
}

std::span<const double> further_values(const Prediction& prediction, std::size_t count) {
  return (prediction.probabilities.empty() ? prediction.scores : prediction.probabilities).last(count);
}

}  // namespace

std::string predictions_csv(const CompareResult& result) {
  if (result.held_out.rows.empty())
    throw InvalidInput("this result has no held-out predictions. Run the study with details set.");
  std::vector<std::string> labels;
  for (const std::string& name : result.data.classes) labels.push_back(inert_cell(name));
  const auto value_text = [&](double value) {
    return labels.empty() ? exact_text(value) : labels[static_cast<Index>(value)];
  };

  std::string text = "row,split,actual";
  std::vector<std::pair<Predictions, std::size_t>> columns;
  for (const ModelResult& model : result.models) {
    const Predictions predictions = model.figures.held_out.view();
    if (predictions.count() == 0) continue;
    const std::vector<std::string> titles = further_titles(model.name, predictions, result.data.classes);
    text += ',' + inert_cell(model.name);
    for (const std::string& title : titles) text += ',' + inert_cell(title);
    columns.emplace_back(predictions, titles.size());
  }
  const CompareResult::HeldOut& held_out = result.held_out;
  text += std::string(held_out.groups.empty() ? "" : ",group") + (held_out.times.empty() ? "" : ",time") +
          (held_out.weights.empty() ? "" : ",weight");
  for (Index line = 0; line < std::ssize(held_out.rows); ++line) {
    text += '\n' + std::to_string(held_out.rows[line]) + ',' + std::to_string(held_out.splits[line]) + ',' +
            value_text(held_out.targets[line]);
    for (const auto& [predictions, count] : columns) {
      (text += ',') += value_text(predictions.values[line]);
      for (const double value : further_values(predictions[line], count)) (text += ',') += exact_text(value);
    }
    if (!held_out.groups.empty()) (text += ',') += std::to_string(held_out.groups[line]);
    if (!held_out.times.empty()) (text += ',') += held_out.times[line];
    if (!held_out.weights.empty()) (text += ',') += exact_text(held_out.weights[line]);
  }
  return text + '\n';
}

void write_splits_csv(const SplitListing& listing, const std::function<void(std::string_view)>& write) {
  write("split,row,role\n");
  for (std::size_t index = 0; index < listing.splits.size(); ++index) {
    const Split& split = listing.splits[index];
    const std::string number = std::to_string(index + 1) + ',';
    std::string text;
    for (const Index row : split.training_rows(std::ssize(listing.rows)))
      text += number + std::to_string(listing.rows[row]) + ",train\n";
    for (const Index row : split.test) text += number + std::to_string(listing.rows[row]) + ",test\n";
    write(text);
  }
}

}  // namespace foldwise
