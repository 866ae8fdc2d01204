#include <fmt/core.h>

#include "cli/invocation.hpp"
#include "options/messages.hpp"
#include "text/names.hpp"

namespace foldwise::cli {
namespace {

const Registry& registry_with_notes(Invocation& invocation) {
  const Registry& registry = invocation.registry();
  for (const std::string& note : registry.notes()) invocation.note(note);
  return registry;
}

int list(Invocation& invocation) {
  const Registry& registry = registry_with_notes(invocation);
  return invocation.deliver(ComponentList{registry.components(), false, registry.warnings()}, {});
}

int describe(Invocation& invocation) {
  const Registry& registry = registry_with_notes(invocation);
  return invocation.deliver(ComponentList{registry.describe(invocation.operand(0)), true, registry.warnings()}, {});
}

int start(Invocation& invocation) {
  const std::string folder = as_argument(invocation.operand(0));
  if (invocation.options().kind.empty()) throw InvalidInput("this command needs --kind. See --help.");
  write_plugin_project(invocation.operand(0), invocation.options().kind);
  print(
      fmt::format("Wrote {0}/plugin.cpp and CMakeLists.txt. Next:\n"
                  "  cmake -S {0} -B {0}/build && cmake --build {0}/build\n"
                  "  foldwise plugin check {0}/build/*.so\n"
                  "If CMake does not find Foldwise, add -DCMAKE_PREFIX_PATH= and the folder that it is installed in.\n",
                  folder));
  return 0;
}

int check(Invocation& invocation) {
  const OptionValues& options = invocation.options();
  if (options.data.empty() && !options.roles.target.empty())
    throw InvalidInput(compose("[target] names a column of a file. Pass that file with [data]."));
  const CheckResult result =
      options.data.empty()
          ? check_plugin(invocation.operand(0), options.with)
          : check_plugin(invocation.operand(0), options.with, Dataset::read(options.data, options.roles, options.read));
  return invocation.deliver(result, {});
}

}  // namespace

std::vector<Command> plugin_commands() {
  return {{"plugin list", "", "List every component.", "--plugin my/build", taker::plugin_list, list},
          {"plugin describe", "[KIND/]NAME", "Show a component's parameters, defaults, searches and capabilities.",
           "svm", taker::plugin_list, describe, any_kind},
          {"plugin new", "NAME", "Start a plugin, in a new folder NAME.", "acme.forest --kind model", taker::plugin_new,
           start},
          {"plugin check", "FILE", "Hold a plugin to the contract, in child processes.",
           "acme.forest/build/acme.forest.so", taker::plugin_check, check}};
}

}  // namespace foldwise::cli
