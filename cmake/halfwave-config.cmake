include(CMakeFindDependencyMacro)

# The library is static, so its users link what it needs.
find_dependency(fmt)
find_dependency(hwy)
find_dependency(yaml-cpp)
include(${CMAKE_CURRENT_LIST_DIR}/halfwave-targets.cmake)
