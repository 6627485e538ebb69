find_package(GTest REQUIRED)
find_package(OpenGL REQUIRED COMPONENTS OpenGL EGL)
find_library(MPFR_LIBRARY mpfr REQUIRED)

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
list(FILTER test_sources EXCLUDE REGEX "/tests/(benchmarks|fuzz|tools)/")
add_executable(halfwave_tests ${test_sources})
# Tests spend their time in the product, so compiling them fast matters more than optimising them.
target_compile_options(halfwave_tests PRIVATE -O0 $<$<STREQUAL:${HALFWAVE_INSTRUMENT},address>:-fno-sanitize=fuzzer-no-link>)
speed_up_compiling(halfwave_tests <gmock/gmock.h> <nlohmann/json.hpp>)
target_compile_definitions(halfwave_tests PRIVATE HALFWAVE_ROOT="${PROJECT_SOURCE_DIR}"
                                                  HALFWAVE_PROGRAM="$<TARGET_FILE:halfwave>")
target_link_libraries(halfwave_tests PRIVATE halfwave_sim GTest::gmock_main OpenGL::OpenGL OpenGL::EGL ${MPFR_LIBRARY})
add_dependencies(halfwave_tests halfwave)
set_source_files_properties(sim/limits_test.cpp PROPERTIES COMPILE_DEFINITIONS
                            HALFWAVE_INSTRUMENTED=$<BOOL:${HALFWAVE_INSTRUMENT}>)

# One CTest entry a shard: a process for every test would take longer than the tests.
foreach(shard RANGE 3)
  add_test(NAME tests_${shard} COMMAND halfwave_tests --gtest_brief=1)
  set_tests_properties(tests_${shard} PROPERTIES ENVIRONMENT "GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
endforeach()
# Debian's own Python, which has the packages that ./dev installs.
find_program(PYTHON python3 HINTS /usr/bin REQUIRED)
add_test(NAME schemas COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/sim/schema_test.py $<TARGET_FILE:halfwave> ${PROJECT_SOURCE_DIR})
add_test(NAME docs COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/docs/docs_test.py $<TARGET_FILE:halfwave>)
add_test(NAME layers COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/docs/layers_test.py)
if(NOT HALFWAVE_INSTRUMENT)
  add_test(NAME package COMMAND ${PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/install/package_test.py ${PROJECT_BINARY_DIR})
endif()

find_package(benchmark REQUIRED)
file(GLOB benchmark_sources CONFIGURE_DEPENDS benchmarks/*.cpp)
add_executable(halfwave_bench EXCLUDE_FROM_ALL ${benchmark_sources} support/random_kernel.cpp support/workspace.cpp)
target_compile_definitions(halfwave_bench PRIVATE HALFWAVE_ROOT="${PROJECT_SOURCE_DIR}"
                                                  HALFWAVE_PROGRAM="$<TARGET_FILE:halfwave>")
target_link_libraries(halfwave_bench PRIVATE halfwave_sim benchmark::benchmark)
add_dependencies(halfwave_bench halfwave)

# It links only where HALFWAVE_INSTRUMENT is address. Elsewhere it is there for clang-tidy to see.
file(GLOB fuzz_sources CONFIGURE_DEPENDS fuzz/*.cpp)
add_executable(halfwave_fuzz EXCLUDE_FROM_ALL ${fuzz_sources} support/random_kernel.cpp support/workspace.cpp)
target_compile_definitions(halfwave_fuzz PRIVATE HALFWAVE_ROOT="${PROJECT_SOURCE_DIR}"
                                                 HALFWAVE_PROGRAM="$<TARGET_FILE:halfwave>")
# The targets' own edges tell nothing about the product.
target_compile_options(halfwave_fuzz PRIVATE -fno-sanitize=fuzzer-no-link)
target_link_options(halfwave_fuzz PRIVATE -fsanitize=fuzzer)
target_link_libraries(halfwave_fuzz PRIVATE halfwave_sim)
add_dependencies(halfwave_fuzz halfwave)
