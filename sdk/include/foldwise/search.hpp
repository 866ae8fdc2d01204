// All that a C++ plugin with a search needs. abi/search.h is the specification.
#pragma once

#include <foldwise/bridge/search_tables.hpp>
#include <foldwise/plugin.hpp>
