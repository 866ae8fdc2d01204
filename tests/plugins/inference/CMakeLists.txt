foldwise_test(inference experiment.cpp outside_losses_test.cpp plans_test.cpp resampling_test.cpp
  robust_test.cpp test_set_test.cpp)
