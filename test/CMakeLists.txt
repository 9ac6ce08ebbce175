find_package(GTest CONFIG REQUIRED)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
find_program(WARPLINT_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR} REQUIRED)
find_program(WARPLINT_FILECHECK NAMES FileCheck
  HINTS ${LLVM_TOOLS_BINARY_DIR} ${LLVM_INSTALL_PREFIX}/libexec/llvm REQUIRED)
get_filename_component(test_tools_dir ${WARPLINT_FILECHECK} DIRECTORY)

file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
get_property(libraries GLOBAL PROPERTY WARPLINT_LIBRARIES)
add_executable(warplint-unit ${unit_sources})
# Tests may reach the private headers, as "Library/Header.h". Those include each other from their
# library's folder.
set(private_folders "" Analysis Driver Project)
list(TRANSFORM private_folders PREPEND ${PROJECT_SOURCE_DIR}/lib/)
target_include_directories(warplint-unit PRIVATE ${private_folders})
target_link_libraries(warplint-unit PRIVATE ${libraries} GTest::gmock_main)
target_precompile_headers(warplint-unit PRIVATE <gmock/gmock.h> <llvm/Support/Error.h>)
target_compile_options(warplint-unit PRIVATE "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")

add_subdirectory(fuzz)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_custom_target(check-warplint
  COMMAND ${CMAKE_COMMAND} -E env WARPLINT_VERIFY_IR=1 WARPLINT_TRUTH=${CMAKE_CURRENT_SOURCE_DIR}/truth
          $<TARGET_FILE:warplint-unit> --gtest_brief=1
  COMMAND ${WARPLINT_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR}
  DEPENDS warplint warplint-opt warplint-unit
  USES_TERMINAL)
