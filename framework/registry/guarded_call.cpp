#include "registry/guarded_call.hpp"

#include <fmt/core.h>

namespace foldwise {

Breach::Breach(const Component& component, std::string_view deed)
    : Failure(fmt::format("{} {}. Use another {}, or have its author mend it.", component.title(), deed,
                          component.kind())) {}

void throw_if_failed(const Component& component, const Context& context, fw_status status) {
  if (status == FW_OK || status == FW_OUT_OF_MEMORY || component.bundled()) return bridge::check(context.c(), status);
  if (status == FW_CANCELLED) {
    context.throw_if_cancelled();
    throw Breach(component, "reported a cancellation that nobody asked for");
  }
  const char* reason = context.c()->failure(context.c());
  if (component.guest() != nullptr) throw Failure(reason);
  if (status == FW_INVALID) throw InvalidInput(fmt::format("{} {}: {}", component.kind(), component.name(), reason));
  throw Failure(fmt::format("{} failed: {}", component.title(), reason));
}

}  // namespace foldwise
