find_package(Boost 1.74 REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU REQUIRED COMPONENTS uc)

bundled_plugin(losses
  SOURCES confusion.cpp cost_table.cpp plugin.cpp ranking.cpp
  LIBRARIES Boost::headers fmt::fmt ICU::uc)
