#include "data/column_names.hpp"

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "text/words.hpp"

namespace foldwise {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

/// "id", "id_site", "site id" and "siteID", but not "paid" or "GRID".
bool has_word_id(const std::string& name) {
  const std::string lower = folded_case(name);
  const auto is_break = [](char letter) { return std::string_view(" _.-").find(letter) != std::string_view::npos; };
  if (lower.size() < 3 || name.size() < 3) return lower == "id";
  if (lower.starts_with("id") && is_break(lower[2])) return true;
  const char before = name[name.size() - 3];
  return lower.ends_with("id") &&
         (is_break(before) || (name[name.size() - 2] == 'I' && before >= 'a' && before <= 'z'));
}

}  // namespace

bool names_a_row(const std::string& name) {
  const std::string lower = folded_case(name);
  return lower.starts_with("unnamed: ") ||
         is_among(lower, {"index", "idx", "row", "rowid", "row.names", "rownames", "rowname", "key", "no", "number",
                          "row_names", "row_name", "no.", "nr", "#"});
}

bool names_an_id(const std::string& name) { return names_a_row(name) || has_word_id(name); }

bool names_a_subject(const std::string& name) {
  std::string letters = folded_case(name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  for (const std::string_view noun : {"subject", "subj", "patient", "participant", "person", "individual", "respondent",
                                      "user", "customer", "client", "speaker", "student", "donor", "animal", "mouse"}) {
    if (letters.starts_with(noun) &&
        is_among(letters.substr(noun.size()), {"", "id", "no", "nr", "num", "number", "code", "key", "name"}))
      return true;
  }
  return false;
}

bool names_a_reference(const std::string& name) {
  std::string words = folded_case(name);
  std::ranges::replace_if(
      words, [](char letter) { return letter == '_' || letter == '.' || letter == '-'; }, ' ');
  const std::vector<std::string> parts = split_at(trim(words), ' ');
  return names_a_subject(name) || words.ends_with('#') || words.starts_with("n°") ||
         is_among(parts.back(), {"ref", "reference", "no", "nr", "num", "number", "key", "invoice", "account", "order",
                                 "ticket", "serial", "sku"});
}

bool names_a_split(const std::string& name) {
  // A shortcut for names such as x1, which avoids case folding in a table of a million columns.
  if (std::ranges::count_if(name, [](char letter) { return letter < '0' || letter > '9'; }) < 4) return false;
  std::string words = " " + folded_case(name) + " ";
  std::replace_if(
      words.begin(), words.end(), [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
  for (const std::string_view filler : {" is ", " cv ", " set ", " id ", " flag "}) {
    if (const std::size_t at = words.find(filler); at != std::string::npos) words.replace(at, filler.size(), " ");
  }
  const std::vector<std::string> telling{"train",      "training", "test",   "fold",      "kfold",     "split",
                                         "validation", "istrain",  "istest", "traintest", "train test"};
  return std::find(telling.begin(), telling.end(), trim(words)) != telling.end();
}

}  // namespace foldwise
