// The command line and --config, through Boost.Program_options.
#pragma once

#include <foldwise/errors.hpp>
#include <foldwise/rows.hpp>
#include <map>
#include <string>
#include <vector>

namespace foldwise::cli {

struct Option {
  const char* name;
  const char* value;  ///< How help calls it; empty for a flag.
  const char* help;
  bool repeats = false;
};

struct OptionGroup {
  const char* title;
  std::vector<Option> options;
};

/// What was typed for one command. Every function throws InvalidInput for what cannot be meant.
class Arguments {
 public:
  /// Options on the command line take the place of the same ones in the file of --config.
  Arguments(const std::vector<std::string>& words, const std::vector<OptionGroup>& groups);

  [[nodiscard]] const std::vector<std::string>& operands() const { return operands_; }
  /// Words that say the same without the file of --config.
  [[nodiscard]] const std::vector<std::string>& spelled_out() const { return spelled_out_; }

  [[nodiscard]] bool has(const std::string& name) const { return values_.contains(name); }
  [[nodiscard]] std::vector<std::string> all(const std::string& name) const;
  /// Every value of those options, with its option, in the order in which they were typed.
  [[nodiscard]] std::vector<std::pair<std::string, std::string>> in_order(const std::vector<std::string>& names) const;

  [[nodiscard]] std::string text(const std::string& name) const { return has(name) ? values_.at(name).front() : ""; }
  [[nodiscard]] std::string required(const std::string& name) const;
  [[nodiscard]] double real(const std::string& name, double fallback) const;
  [[nodiscard]] Index whole(const std::string& name, Index fallback, Index least = 1) const;
  /// The position of the value among `choices`.
  [[nodiscard]] int choice(const std::string& name, const std::vector<std::string>& choices, int fallback = 0) const;

 private:
  void keep(const Option& option, std::string value);
  void read_config(const std::string& file, const std::vector<OptionGroup>& groups);
  [[noreturn]] void refuse(const std::string& name, const std::string& message) const;

  std::vector<std::string> operands_;
  std::vector<std::string> spelled_out_;
  std::map<std::string, std::string> origins_;  ///< "FILE, line N: " for the options of --config.
  std::map<std::string, std::vector<std::string>> values_;
  std::vector<std::pair<std::string, std::string>> sequence_;
};

Index whole_number(const std::string& name, const std::string& text, Index least);

std::string help_text(const std::vector<OptionGroup>& groups);

}  // namespace foldwise::cli
