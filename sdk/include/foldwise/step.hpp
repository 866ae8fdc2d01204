// All that a C++ plugin with a step needs. abi/step.h is the specification.
#pragma once

#include <foldwise/bridge/step_tables.hpp>
#include <foldwise/column_step.hpp>
#include <foldwise/plugin.hpp>
