include(../numerics/numerics.cmake)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)

bundled_plugin(nn VECTORIZED AVX512
  SOURCES
    adam.cpp first_layer.cpp input_coding.cpp layers.cpp network.cpp nn.cpp output_coding.cpp passes.cpp plugin.cpp
    training.cpp training_inputs.cpp
  LIBRARIES foldwise_numerics Eigen3::Eigen fmt::fmt)
