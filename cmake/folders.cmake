# Most of the time of compiling a file would go to these.
set(common_headers <algorithm> <array> <cmath> <functional> <map> <memory> <numeric> <optional> <set> <span>
                   <string> <variant> <vector> <fmt/core.h>)

# A library of every source below FOLDER but those of the command line.
function(add_folder_library name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/cli/[^/]*$")
  add_library(${name} STATIC ${sources})
  target_precompile_headers(${name} PRIVATE ${common_headers})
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
