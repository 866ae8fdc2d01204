#pragma once

/// Marks what the shared library exports.
#define FOLDWISE_API __attribute__((visibility("default")))
