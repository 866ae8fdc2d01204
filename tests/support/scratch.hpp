#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <foldwise/errors.hpp>
#include <fstream>
#include <string>

namespace foldwise::testing {

/// A folder that is gone after the test.
class Scratch {
 public:
  Scratch() {
    std::string pattern = std::filesystem::temp_directory_path() / "foldwise-test-XXXXXX";
    folder_ = mkdtemp(pattern.data());
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return folder_ / name; }

  [[nodiscard]] std::filesystem::path write(std::string_view content, const std::string& name = "table.csv") const {
    std::ofstream(path(name), std::ios::binary) << content;
    return path(name);
  }

 private:
  std::filesystem::path folder_;
};

/// Checks that `work` throws InvalidInput, with each of `words` in the message.
template <class Work>
void check_refusal(const Work& work, std::initializer_list<std::string_view> words) {
  std::string message = "nothing was refused";
  try {
    work();
  } catch (const InvalidInput& error) {
    message = error.what();
  }
  for (const std::string_view word : words)
    CHECK_MESSAGE(message.find(word) != std::string::npos, message, " lacks ", std::string(word));
}

}  // namespace foldwise::testing
