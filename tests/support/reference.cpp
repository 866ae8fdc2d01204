#include "support/reference.hpp"

#include <stdexcept>

#include "system/files.hpp"
#include "text/words.hpp"

namespace foldwise::testing {

std::vector<double> reference(const std::string& file, const std::string& key) {
  for (const std::string& line : split_at(read_file(REFERENCE_FOLDER "/" + file + ".txt"), '\n')) {
    if (!line.starts_with(key + ' ')) continue;
    std::vector<double> numbers;
    for (const std::string& word : split_at(trim(line.substr(key.size())), ' ')) numbers.push_back(std::stod(word));
    return numbers;
  }
  throw std::out_of_range("no " + key + " in the reference file " + file);
}

}  // namespace foldwise::testing
