cmake_minimum_required(VERSION 3.25)
project(halfwave VERSION 0.2.0 DESCRIPTION "simulator of AMD GPU ISA text" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(HALFWAVE_TESTS "Build the tests and the benchmark" ON)
option(HALFWAVE_UNITY "Compile each folder as one unit" ON)
# Another compiler's new warnings must not stop a user's build.
string(REGEX MATCH "^GNU 12" tested_compiler "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(Boost 1.74 REQUIRED COMPONENTS program_options)
find_package(fmt REQUIRED)
find_package(hwy 1.0 REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(yaml-cpp REQUIRED)
find_library(ELF_LIBRARY elf REQUIRED)
find_library(XXHASH_LIBRARY xxhash REQUIRED)

# Contraction would fuse a multiply and an add on some hosts only, and results would differ.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion $<$<BOOL:${tested_compiler}>:-Werror>
                    -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/generated)
include(cmake/folders.cmake)
include(cmake/instrumented.cmake)

add_folder_library(halfwave_isa isa)
target_link_libraries(halfwave_isa PUBLIC fmt::fmt $<BUILD_INTERFACE:Boost::headers>
                      PRIVATE yaml-cpp $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ${ELF_LIBRARY})

add_folder_library(halfwave_models models)
embed_files(chip_files.inc models/gpus/*.json)
target_link_libraries(halfwave_models PUBLIC halfwave_isa $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

add_folder_library(halfwave_sim sim)
embed_files(preludes.inc sim/loader/preludes/*.inc)
embed_files(schemas.inc schemas/*.json)
embed_files(page_frame.inc sim/report/page/*.html)
embed_files(page_styles.inc sim/report/page/*.css)
embed_files(page_scripts.inc sim/report/page/*.js)
target_link_libraries(halfwave_sim PUBLIC halfwave_models PRIVATE hwy::hwy ${XXHASH_LIBRARY})

set_source_files_properties(sim/api/kernel.cpp PROPERTIES COMPILE_DEFINITIONS HALFWAVE_VERSION="${PROJECT_VERSION}")

# Highway builds for AVX-512, AVX2 and one portable lane. The kernels that are written lane by lane
# need the compiler to vectorise selects between floats, which it will not do while they might trap.
target_compile_definitions(halfwave_sim PRIVATE HWY_COMPILE_ALL_ATTAINABLE HWY_BROKEN_EMU128=1
                                                "HWY_DISABLED_TARGETS=(~(HWY_AVX3|HWY_AVX2|HWY_SCALAR))")
set_source_files_properties(${lane_sources} PROPERTIES COMPILE_OPTIONS
                            "-fno-trapping-math;$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic>")
set_source_files_properties(${lane_sources} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)

# Tracing comparisons helps the fuzzer through readers, but would double the time of a run.
if(HALFWAVE_INSTRUMENT STREQUAL address)
  target_compile_options(halfwave_models PRIVATE -fno-sanitize-coverage=trace-cmp)
  target_compile_options(halfwave_sim PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()

file(GLOB program_sources CONFIGURE_DEPENDS sim/cli/*.cpp)
add_executable(halfwave ${program_sources})
speed_up_compiling(halfwave)
target_link_libraries(halfwave PRIVATE halfwave_sim Boost::program_options)
include(cmake/install.cmake)

if(HALFWAVE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
