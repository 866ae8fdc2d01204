// A child process runs the checks in order, and sends each one's name before it runs it and the verdict after. If the
// child dies, the check that it last named has crashed, and a new child resumes at the next.
#include "validator/validator.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "options/messages.hpp"
#include "registry/cpu_level.hpp"
#include "registry/elf.hpp"
#include "registry/library.hpp"
#include "system/archive.hpp"
#include "system/process.hpp"
#include "text/words.hpp"
#include "validator/checks.hpp"

namespace foldwise {

template <>
struct Members<CheckResult::Check> {
  static auto of(auto& check) { return std::tie(check.component, check.name, check.verdict, check.message); }
};

template <>
struct Members<Excerpt::RawColumn> {
  static auto of(auto& one) { return std::tie(one.name, one.cells, one.levels, one.texts, one.is_date); }
};

template <>
struct Members<Excerpt> {
  static auto of(auto& rows) {
    return std::tie(rows.features, rows.targets, rows.groups, rows.times, rows.classes, rows.raw_columns);
  }
};

namespace {

constexpr double seconds_a_check = 60;

CheckResult::Check check_exports(const std::filesystem::path& library) {
  std::vector<std::string> others;
  try {
    others = exported_symbols(library);
  } catch (const InvalidInput& error) {
    throw InvalidInput(fmt::format("cannot load the plugin {}: {}", library.string(), error.what()));
  }
  if (std::erase(others, "foldwise_plugin") == 0) {
    throw InvalidInput(fmt::format(
        "{} is not a Foldwise plugin, for it does not export foldwise_plugin. In C++, FOLDWISE_PLUGIN(...) does that.",
        library.string()));
  }
  if (others.empty()) return {"", "exports", "pass"};
  return {"", "exports", "fail",
          fmt::format("it exports {} such as {}; build it with foldwise_add_plugin",
                      counted(std::ssize(others), "other symbol"), others.front())};
}

class CheckRunner {
 public:
  explicit CheckRunner(Index first) : to_skip_(first) {}

  /// Returns whether the check passed. Checks before number `first` were reported by an earlier child, and are run
  /// again, silently, only if later ones `depend` on them.
  bool run_check(const std::string& component, const std::string& name, const std::function<void()>& run,
                 bool depend = false) {
    const bool reported = to_skip_-- <= 0;
    if (!reported && !depend) return true;
    CheckResult::Check check{component, name};
    if (reported) send_message(child_channel, packed(check));
    try {
      run();
      check.verdict = "pass";
    } catch (const Caution& caution) {
      std::tie(check.verdict, check.message) = std::pair("pass", caution.advice);
    } catch (const Skip& skip) {
      std::tie(check.verdict, check.message) = std::pair("skip", skip.reason);
    } catch (const std::exception& error) {
      std::tie(check.verdict, check.message) = std::pair("fail", error.what());
    }
    if (reported) send_message(child_channel, packed(check));
    return check.verdict == "pass";
  }

 private:
  Index to_skip_;
};

void require_subjects(const CheckResult& result, const std::vector<std::string>& specs) {
  std::vector<std::string> names;
  for (const CheckResult::Check& check : result.checks) {
    if (check.name == "declarations") names.push_back(check.component.substr(check.component.find('/') + 1));
  }
  for (const std::string& spec : specs) {
    const std::string name = parse_spec(spec).name;
    if (!names.empty() && std::find(names.begin(), names.end(), name) == names.end())
      throw InvalidInput(compose("[with]: ") + unknown_name("component", name, names));
  }
}

void check_names(const Catalog& own, const Catalog& bundled) {
  for (const Component& component : own.components()) {
    const Component* twin = bundled.find(component.kind(), component.name());
    expect(twin == nullptr || twin->bundled_after_1_0() || twin->library().filename() == component.library().filename(),
           fmt::format("the {0} name {1} is a bundled one; choose another, such as vendor.{1}", component.kind(),
                       component.name()));
  }
}

}  // namespace

int answer_checks(const std::filesystem::path& library, Index first) {
  const auto specs = unpacked<std::vector<std::string>>(receive_message(child_channel).value_or(""));
  const auto excerpt = unpacked<std::optional<Excerpt>>(receive_message(child_channel).value_or(""));
  Catalog bundled;
  for (const std::filesystem::path& file : installed_plugins(cpu_level(""))) {
    if (is_bundled(file)) bundled.load(file, true);
  }
  const Services services{&bundled};
  Catalog own;
  CheckRunner runner(first);
  const auto load = [&] { own.load(library, false); };
  if (!runner.run_check("", "structs", load, true)) return send_message(child_channel, "") ? 0 : 1;
  runner.run_check("", "names", [&] { check_names(own, bundled); });
  for (const Component& component : own.components()) {
    const auto typed = std::find_if(specs.begin(), specs.end(),
                                    [&](const std::string& spec) { return parse_spec(spec).name == component.name(); });
    const CheckSuite suite = suite_of(component);
    const Subject subject(component, services, typed != specs.end() ? *typed : component.name(), excerpt,
                          suite.exercise);
    for (const Check& check : checks_for(suite))
      runner.run_check(component.kind() + '/' + component.name(), check.name, [&] { check.run(subject); });
  }
  return send_message(child_channel, "") ? 0 : 1;
}

CheckResult validate(const std::filesystem::path& library, const std::vector<std::string>& specs, const Data* data) {
  for (const std::string& spec : specs) parse_spec(spec);
  const std::string excerpt = packed(data != nullptr ? std::optional(excerpt_of(*data, specs)) : std::nullopt);
  CheckResult result{std::filesystem::absolute(library).lexically_normal(), {check_exports(library)}};
  while (true) {
    Process child(worker_program(), {"check", result.library.string(), std::to_string(result.checks.size() - 1)});
    send_message(child.channel(), packed(specs));
    send_message(child.channel(), excerpt);
    while (const std::optional<std::string> message = child.receive_within(seconds_a_check)) {
      if (message->empty()) {
        require_subjects(result, specs);
        return result;
      }
      const auto check = unpacked<CheckResult::Check>(*message);
      (check.verdict.empty() ? result.checks.emplace_back() : result.checks.back()) = check;
    }
    CheckResult::Check& last = result.checks.back();
    if (!last.verdict.empty())
      throw Failure("the checks broke off between two of them: their process " + child.finish());
    std::tie(last.verdict, last.message) = std::pair("crash", "it " + child.finish());
    if (last.component.empty()) return result;
  }
}

}  // namespace foldwise
