#pragma once

#include <stdexcept>

namespace foldwise {

/// The work could not be done. Any other exception that a component throws is taken as this one.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The user asked for something that cannot work. The message names the cause and the remedy.
class InvalidInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

}  // namespace foldwise
