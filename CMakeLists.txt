cmake_minimum_required(VERSION 3.25)
# LLVM's package runs C probes, so C is enabled too.
project(warplint VERSION 0.1.0 LANGUAGES C CXX)

option(WARPLINT_BUILD_TESTS "Build the unit tests and the check-warplint target" ON)
option(WARPLINT_STATIC "Link LLVM and Clang into the program, which then starts sooner" OFF)
option(WARPLINT_SANITIZE "Build under ASan and UBSan, and add the fuzzers" OFF)
option(WARPLINT_WERROR "Treat compiler warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_package(LLVM CONFIG REQUIRED HINTS /usr/lib/llvm-22)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "warplint needs LLVM 22, but found ${LLVM_PACKAGE_VERSION} in "
                      "${LLVM_DIR}. Set LLVM_DIR to the folder with LLVM 22's LLVMConfig.cmake.")
endif()
find_package(Clang CONFIG REQUIRED HINTS ${LLVM_DIR}/../clang ${LLVM_INSTALL_PREFIX})
find_package(Threads REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json 3.10 CONFIG REQUIRED)

# What every part of warplint is compiled with.
add_library(warplint_base INTERFACE)
separate_arguments(llvm_definitions NATIVE_COMMAND ${LLVM_DEFINITIONS})
target_include_directories(warplint_base INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_include_directories(warplint_base SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS} ${CLANG_INCLUDE_DIRS})
target_compile_options(warplint_base INTERFACE
  ${llvm_definitions} -Wall -Wextra -Wno-missing-field-initializers -Werror=unused-result
  $<$<BOOL:${WARPLINT_WERROR}>:-Werror> $<$<NOT:$<BOOL:${LLVM_ENABLE_RTTI}>>:-fno-rtti>)

# A program takes the shared libraries, unless it has the property STATIC_LLVM.
set(static_llvm "$<BOOL:$<TARGET_PROPERTY:STATIC_LLVM>>")
target_link_libraries(warplint_base INTERFACE
  "$<IF:${static_llvm},warplint_static_llvm,LLVM>" fmt::fmt nlohmann_json::nlohmann_json
  Threads::Threads)
set(clang_libraries "$<$<NOT:${static_llvm}>:clang-cpp>")
if(WARPLINT_STATIC)
  include(cmake/StaticLLVM.cmake)
endif()
if(WARPLINT_SANITIZE)
  # LLVM is built with no RTTI and no ASan, so its objects and its allocators' slabs are left alone.
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=vptr
                      -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
endif()
# The cache tells one build from another by this.
add_link_options(LINKER:--build-id)

include(cmake/PrecompiledHeaders.cmake)

# warplint_library(Name [DEPENDS Core ...] [LINK other-target ...] [PRECOMPILED IR|AST])
# Builds every .cpp file under the current folder, where private includes start too.
function(warplint_library name)
  cmake_parse_arguments(ARG "" "PRECOMPILED" "DEPENDS;LINK" ${ARGN})
  list(TRANSFORM ARG_DEPENDS PREPEND warplint)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(warplint${name} STATIC ${sources})
  target_include_directories(warplint${name} PRIVATE
    ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(warplint${name} PUBLIC warplint_base ${ARG_DEPENDS} PRIVATE ${ARG_LINK})
  target_precompile_headers(warplint${name} REUSE_FROM warplint_headers${ARG_PRECOMPILED})
  set_property(GLOBAL APPEND PROPERTY WARPLINT_LIBRARIES warplint${name})
endfunction()

# Writes `{"name", "text"},` to OUTPUT for each file that matches the globs.
# NAME_PART is NAME, or NAME_WE to leave the extension out.
function(warplint_embed_text output name_part)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(entries "")
  foreach(file IN LISTS files)
    get_filename_component(name ${file} ${name_part})
    file(READ ${file} text)
    string(APPEND entries "{\"${name}\", R\"text(${text})text\"},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT "@entries@" @ONLY)
endfunction()

# In the order in which they may use each other.
foreach(library Support Core Cache Hardware Frontend Analysis Checks Report Project Driver Server)
  add_subdirectory(lib/${library})
endforeach()
add_subdirectory(tools/warplint)
include(cmake/CCCL.cmake)
include(cmake/SystemHeaders.cmake)
include(cmake/Install.cmake)

if(WARPLINT_BUILD_TESTS)
  add_subdirectory(tools/warplint-opt)
  add_subdirectory(test)
endif()
