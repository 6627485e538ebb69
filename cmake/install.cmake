include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

install(TARGETS halfwave)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY traces DESTINATION ${CMAKE_INSTALL_DATADIR}/halfwave)

# The program prints these itself, so they cannot drift from it.
set(printed ${PROJECT_BINARY_DIR}/printed)
file(MAKE_DIRECTORY ${printed})
function(run_when_installing arguments output)
  install(CODE "execute_process(COMMAND [[$<TARGET_FILE:halfwave>]] ${arguments} WORKING_DIRECTORY [[${printed}]]
                                OUTPUT_FILE [[${printed}/${output}]] COMMAND_ERROR_IS_FATAL ANY)")
endfunction()
function(install_printed arguments name folder)
  run_when_installing(${arguments} ${name})
  install(FILES ${printed}/${name} DESTINATION ${CMAKE_INSTALL_DATADIR}/${folder})
endfunction()
install_printed(manual halfwave.1 man/man1)
install_printed("completion bash" halfwave bash-completion/completions)
install_printed("completion zsh" _halfwave zsh/site-functions)
if(EXISTS /etc/debian_version)
  # Below /usr, Debian's zsh looks only here.
  install(FILES ${printed}/_halfwave DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
endif()
install_printed("completion fish" halfwave.fish fish/vendor_completions.d)
run_when_installing("schemas -o schemas" schemas.txt)
install(DIRECTORY ${printed}/schemas DESTINATION ${CMAKE_INSTALL_DATADIR}/halfwave)

# find_package(halfwave) gives the target halfwave::halfwave.
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/halfwave)
set_target_properties(halfwave_sim PROPERTIES EXPORT_NAME halfwave)
target_compile_features(halfwave_sim INTERFACE cxx_std_20)
install(TARGETS halfwave_sim halfwave_models halfwave_isa EXPORT halfwave-targets
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES sim/api/halfwave.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/halfwave)
install(EXPORT halfwave-targets NAMESPACE halfwave:: DESTINATION ${package_folder})
write_basic_package_version_file(halfwave-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/halfwave-config.cmake ${PROJECT_BINARY_DIR}/halfwave-config-version.cmake
        DESTINATION ${package_folder})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The halfwave project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION "halfwave runs RDNA2 and Cypress code bit for bit, and reports its latency,
throughput, registers, occupancy and the cause of each stall. It needs no GPU.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# For OpenCL and HIP source, and for linking against the library.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "clang-19, libclc-19")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libelf-dev, libfmt-dev, libhwy-dev, libxxhash-dev, libyaml-cpp-dev")
include(CPack)
