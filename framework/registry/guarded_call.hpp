// Calls into a component, and names it when the call goes wrong.
#pragma once

#include "registry/component.hpp"

namespace foldwise {

/// A component reported success, but gave something that its contract rules out.
class Breach : public Failure {
 public:
  /// `deed` completes a sentence that starts with the component's title, such as "gave a p of -0.5".
  Breach(const Component& component, std::string_view deed);
};

/// `function` makes one call into the component and returns its status. An exception that unwinds out of the component,
/// against the contract, becomes a status too.
template <class Function>
fw_status status_of_call(const Component& component, const Context& context, const Function& function) {
  fw_status status = FW_OK;
  const fw_status unwound = bridge::guard(context.c(), [&] { component.enter([&] { status = function(); }); });
  return unwound != FW_OK ? unwound : status;
}

/// Throws what a status other than FW_OK stands for. The messages of bundled components are written to stand alone;
/// any other gets the component's name in front.
void throw_if_failed(const Component& component, const Context& context, fw_status status);

template <class Function>
void guarded_call(const Component& component, const Context& context, const Function& function) {
  throw_if_failed(component, context, status_of_call(component, context, function));
}

}  // namespace foldwise
