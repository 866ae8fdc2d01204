#include <algorithm>

#include "api/spelling.hpp"
#include "validator/scaffold.hpp"
#include "validator/validator.hpp"

namespace foldwise {
namespace {

CheckResult spelled_checks(const std::filesystem::path& library, const std::vector<std::string>& specs,
                           const Data* data) {
  CheckResult result = with_spelled_errors([&] { return validate(library, specs, data); });
  spell(result);
  return result;
}

}  // namespace

bool CheckResult::passed() const {
  return std::all_of(checks.begin(), checks.end(),
                     [](const Check& check) { return check.verdict == "pass" || check.verdict == "skip"; });
}

CheckResult check_plugin(const std::filesystem::path& library, const std::vector<std::string>& specs) {
  return spelled_checks(library, specs, nullptr);
}

CheckResult check_plugin(const std::filesystem::path& library, const std::vector<std::string>& specs,
                         const Dataset& data) {
  return spelled_checks(library, specs, data.data().get());
}

void write_plugin_project(const std::filesystem::path& folder, const std::string& kind) {
  with_spelled_errors([&] { write_scaffold(folder, kind); });
}

}  // namespace foldwise
