#include "support/reference.hpp"

#include <fstream>
#include <sstream>
#include <stdexcept>

namespace foldwise::testing {

std::vector<double> reference(const std::string& file, const std::string& key) {
  std::ifstream stored(REFERENCE_FOLDER "/" + file + ".txt");
  for (std::string line; std::getline(stored, line);) {
    if (!line.starts_with(key + ' ')) continue;
    std::istringstream words(line.substr(key.size()));
    std::vector<double> numbers;
    for (std::string word; words >> word;) numbers.push_back(std::stod(word));
    return numbers;
  }
  throw std::out_of_range("no " + key + " in the reference file " + file);
}

}  // namespace foldwise::testing
