include(${PROJECT_SOURCE_DIR}/plugins/numerics/numerics.cmake)

# The input cache's budget is no parameter of the model, so its test is linked with the sources themselves.
set(sources ${PROJECT_SOURCE_DIR}/plugins/nn)
foldwise_test(nn nn_test.cpp training_inputs_test.cpp ${sources}/input_coding.cpp ${sources}/training_inputs.cpp)
target_include_directories(nn_test PRIVATE ${PROJECT_SOURCE_DIR}/plugins)
target_link_libraries(nn_test PRIVATE foldwise_numerics Eigen3::Eigen)
test_lower_cpu_levels(nn)
