// What the tables of every kind share. A fw_instance is an object of the component's class.
#pragma once

#include <foldwise/abi/plugin.h>

#include <foldwise/bridge/data.hpp>

namespace foldwise::bridge {

template <class Class>
const Class& object(const fw_instance* instance) {
  return *reinterpret_cast<const Class*>(instance);
}

/// Whether a member pointer, taken through a derived class, still names the interface's own default.
template <class Derived, class Base>
constexpr bool overrides(Derived /*found*/, Base /*inherited*/) {
  return !std::is_same_v<Derived, Base>;
}

}  // namespace foldwise::bridge
