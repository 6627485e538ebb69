# Most of the time of compiling a file would go to these.
set(common_headers <algorithm> <array> <cmath> <functional> <map> <memory> <numeric> <optional> <set> <span>
                   <string> <variant> <vector> <fmt/core.h>)
# These are built once for each vector instruction set.
file(GLOB lane_sources CONFIGURE_DEPENDS sim/lanes/*.cpp sim/launch/random_fill.cpp sim/*/semantics/*.cpp
     sim/rdna2/images/*.cpp)

# Compiles each folder of TARGET as one unit, so that its files share their templates' instances. The files in which
# a run spends its time stay apart, since a larger unit changes what g++ inlines.
function(speed_up_compiling target)
  target_precompile_headers(${target} PRIVATE ${common_headers} ${ARGN})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HALFWAVE_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source ${sources})
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    cmake_path(GET path PARENT_PATH folder)
    if(NOT source IN_LIST lane_sources AND NOT folder MATCHES "^(isa/rdna2|models/.*|sim/rdna2|sim/cypress)$")
      string(MAKE_C_IDENTIFIER ${folder} group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# A library of every source below FOLDER but those of the command line.
function(add_folder_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
  add_library(${name} STATIC ${sources})
  speed_up_compiling(${name})
endfunction()

# Writes generated/OUTPUT with one row {"name", "content"} for each file that PATTERN matches.
function(embed_files output pattern)
  file(GLOB files CONFIGURE_DEPENDS ${pattern})
  set(rows "")
  foreach(path ${files})
    get_filename_component(name ${path} NAME_WLE)
    file(READ ${path} content)
    string(APPEND rows "{\"${name}\", R\"embedded(${content})embedded\"},\n")
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/generated/${output}.new "${rows}")
  file(COPY_FILE ${PROJECT_BINARY_DIR}/generated/${output}.new ${PROJECT_BINARY_DIR}/generated/${output}
       ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
endfunction()
