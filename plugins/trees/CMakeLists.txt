include(../numerics/numerics.cmake)
find_package(Boost REQUIRED)
find_package(fmt REQUIRED)

bundled_plugin(trees VECTORIZED
  SOURCES
    bagging.cpp binned_table.cpp bins.cpp boosting.cpp bundles.cpp class_table.cpp defaults.cpp depthwise.cpp descent.cpp
    ensemble.cpp histogram.cpp histogram_plan.cpp leafwise.cpp level_order.cpp models.cpp objective.cpp partition.cpp
    plugin.cpp row_sample.cpp seconds.cpp split_finder.cpp tally.cpp tree.cpp tree_builder.cpp weights.cpp
  LIBRARIES foldwise_numerics Boost::headers fmt::fmt)
