file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(warplint ${sources})
target_compile_definitions(warplint PRIVATE WARPLINT_VERSION="${PROJECT_VERSION}")
target_link_libraries(warplint PRIVATE warplintDriver warplintServer)
target_precompile_headers(warplint REUSE_FROM warplint_headers)
set_target_properties(warplint PROPERTIES STATIC_LLVM ${WARPLINT_STATIC})
if(WARPLINT_STATIC)
  target_sources(warplint PRIVATE Static/Fmt.cpp)
  set_source_files_properties(Static/Fmt.cpp PROPERTIES
    COMPILE_OPTIONS -fno-inline SKIP_PRECOMPILE_HEADERS ON)
endif()
# Else CMake leaves room in the library path with empty entries, which mean the working folder.
set_target_properties(warplint PROPERTIES BUILD_WITH_INSTALL_RPATH ON)

# Only the build that wrote a precompiled prelude can read it.
set(preludes ${PROJECT_BINARY_DIR}/lib/warplint/preludes)
if(NOT CMAKE_CROSSCOMPILING)
  add_custom_command(TARGET warplint POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${preludes}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${preludes}
    COMMAND warplint precompile VERBATIM)
endif()
