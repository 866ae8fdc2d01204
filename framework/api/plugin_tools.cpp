#include <algorithm>

#include "api/spelling.hpp"
#include "validator/scaffold.hpp"
#include "validator/validator.hpp"

namespace foldwise {

bool CheckResult::passed() const {
  return std::all_of(checks.begin(), checks.end(),
                     [](const Check& check) { return check.verdict == "pass" || check.verdict == "skip"; });
}

CheckResult check_plugin(const std::filesystem::path& library, const std::vector<std::string>& specs) {
  CheckResult result = with_spelled_errors([&] { return validate(library, specs); });
  spell(result);
  return result;
}

void write_plugin_project(const std::filesystem::path& folder, const std::string& kind) {
  with_spelled_errors([&] { write_scaffold(folder, kind); });
}

}  // namespace foldwise
