# Defines warplint_static_llvm, which links Clang's and LLVM's archives in place of their shared
# libraries. It adds no compile flag. The archives are named by path because Clang's own targets
# bring in the shared LLVM, and LLVM's bring in Z3 and Polly, which we never call.
set(clang_parts
  APINotes AST ASTMatchers Analysis AnalysisLifetimeSafety Basic CodeGen Driver Edit Frontend Lex
  Options Parse Rewrite Sema Serialization Support Tooling ToolingCore)
list(TRANSFORM clang_parts REPLACE ".+" "${LLVM_LIBRARY_DIR}/libclang\\0.a" OUTPUT_VARIABLE archives)
foreach(archive IN LISTS archives ITEMS ${LLVM_LIBRARY_DIR}/libLLVMCore.a)
  if(NOT EXISTS ${archive})
    message(FATAL_ERROR "WARPLINT_STATIC needs ${archive}; install it, or pass -DWARPLINT_STATIC=OFF")
  endif()
endforeach()

# The linker reads the symbols of every archive that it is given, so those of other back ends stay out.
file(GLOB llvm_archives ${LLVM_LIBRARY_DIR}/libLLVM*.a)
set(unused ${LLVM_TARGETS_TO_BUILD} Exegesis TableGen Orc JIT)
list(REMOVE_ITEM unused AMDGPU NVPTX)
list(JOIN unused "|" unused)
list(FILTER llvm_archives EXCLUDE REGEX "/libLLVM(${unused})[^/]*$")
list(APPEND archives ${llvm_archives})

set(compressors "")
if(LLVM_ENABLE_ZLIB)
  list(APPEND compressors z)
endif()
if(LLVM_ENABLE_ZSTD)
  list(APPEND compressors zstd)
endif()
foreach(name IN LISTS compressors)
  find_library(WARPLINT_LIB_${name} NAMES lib${name}.a ${name} lib${name}.so.1 REQUIRED)
  list(APPEND archives ${WARPLINT_LIB_${name}})
endforeach()

add_library(warplint_static_llvm INTERFACE)
target_link_libraries(warplint_static_llvm INTERFACE
  -Wl,--start-group ${archives} -Wl,--end-group ${CMAKE_DL_LIBS})
# Relocating a program of this size, even only against a shared C++ library, takes as long as a cached
# run. With the constructors' code in one place, fewer pages are touched before main().
target_link_options(warplint_static_llvm INTERFACE
  -no-pie -static-libstdc++ -static-libgcc LINKER:--as-needed,--gc-sections)
include(CheckLinkerFlag)
check_linker_flag(CXX LINKER:-z,keep-text-section-prefix,--fatal-warnings WARPLINT_GROUPS_TEXT)
if(WARPLINT_GROUPS_TEXT)
  target_link_options(warplint_static_llvm INTERFACE LINKER:-z,keep-text-section-prefix)
endif()
