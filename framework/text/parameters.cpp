#include "text/parameters.hpp"

#include "text/numbers.hpp"
#include "text/words.hpp"

namespace foldwise {

std::string allowed_values(const Parameter& parameter) {
  if (parameter.type == ParameterType::choice) return listing(split_at(parameter.choices, ','), "or");
  if (parameter.type == ParameterType::text) return "text";
  if (parameter.type == ParameterType::file) return "the path of a file";
  if (parameter.type == ParameterType::column) return "the name of a column";
  const Range& range = parameter.range;
  std::string text = parameter.type == ParameterType::integer ? "a whole number" : "a number";
  if (range.low > -infinity) text += (range.excludes_low ? " above " : " of at least ") + exact_text(range.low);
  if (range.low > -infinity && range.high < infinity) text += " and";
  if (range.high < infinity) text += (range.excludes_high ? " below " : " at most ") + exact_text(range.high);
  return text;
}

}  // namespace foldwise
