// Exceptions on either side of the C boundary, statuses across it.
#pragma once

#include <foldwise/abi/core.h>

#include <foldwise/errors.hpp>
#include <new>

namespace foldwise::bridge {

template <class Body>
fw_status guard(const fw_context* context, const Body& body) noexcept {
  const auto fail = [context](fw_status status, const char* reason) {
    context->fail(context, reason);
    return status;
  };
  try {
    body();
    return FW_OK;
  } catch (const InvalidInput& error) {
    return fail(FW_INVALID, error.what());
  } catch (const Cancelled& error) {
    return fail(FW_CANCELLED, error.what());
  } catch (const std::bad_alloc&) {
    return fail(FW_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return fail(FW_FAILED, error.what());
  } catch (...) {
    return fail(FW_FAILED, "it threw something that is not a std::exception");
  }
}

inline void check(const fw_context* context, fw_status status) {
  switch (status) {
    case FW_OK:
      return;
    case FW_INVALID:
      throw InvalidInput(context->failure(context));
    case FW_CANCELLED:
      throw Cancelled();
    case FW_OUT_OF_MEMORY:
      throw std::bad_alloc();
    default:
      throw Failure(context->failure(context));
  }
}

/// Presents a callable as a C function whose first argument is `self`: the `put` of a sink, or a loop's body.
template <class Callable>
class Callback {
 public:
  Callback(const fw_context* context, Callable callable) : context_(context), callable_(callable) {}

  template <class... Arguments>
  static fw_status call(void* self, Arguments... arguments) noexcept {
    auto& callback = *static_cast<Callback*>(self);
    return guard(callback.context_, [&] { callback.callable_(arguments...); });
  }

  template <class Sink>
  Sink as() {
    return {sizeof(Sink), this, &call};
  }

 private:
  const fw_context* context_;
  Callable callable_;
};

}  // namespace foldwise::bridge
