// All that an application needs to embed Foldwise. The library never prints, exits, or changes process-wide state
// unless RegistryOptions::pin_blas asks it to. Studies may run at once, on any threads.
#pragma once

#include <foldwise/host/compare.hpp>
#include <foldwise/host/dataset.hpp>
#include <foldwise/host/options.hpp>
#include <foldwise/host/plugin_tools.hpp>
#include <foldwise/host/rank.hpp>
#include <foldwise/host/registry.hpp>
#include <foldwise/host/report.hpp>
#include <foldwise/host/saved_model.hpp>
#include <foldwise/host/theory.hpp>
#include <foldwise/host/tune.hpp>
#include <foldwise/host/version.hpp>
