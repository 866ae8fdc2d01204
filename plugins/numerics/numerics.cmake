# The target foldwise_numerics: what the headers of this folder need.
include_guard(GLOBAL)

# Only the headers of xsimd are taken. In Debian its own target also asks for xtl, which the package does not bring.
find_package(xsimd REQUIRED)
add_library(foldwise_numerics INTERFACE)
target_include_directories(foldwise_numerics SYSTEM INTERFACE ${xsimd_INCLUDE_DIRS})
