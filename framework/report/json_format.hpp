#pragma once

namespace foldwise {

/// The key "format" of the JSON that is written, and the highest that can be read.
inline constexpr int json_format = 1;

}  // namespace foldwise
