file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/Headers/*)
set(embedded ${CMAKE_CURRENT_BINARY_DIR}/EmbeddedHeaders.cpp)
add_custom_command(OUTPUT ${embedded}
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}/lib/Headers -DOUTPUT=${embedded}
          "-DHEADERS=${headers}" -P ${CMAKE_CURRENT_SOURCE_DIR}/Setup/EmbedHeaders.cmake
  DEPENDS ${headers} Setup/EmbedHeaders.cmake
  COMMENT "Embedding the built-in headers"
  VERBATIM)

warplint_library(Frontend DEPENDS Core Cache Hardware LINK ${clang_libraries} PRECOMPILED AST)
target_sources(warplintFrontend PRIVATE ${embedded})
set_source_files_properties(Setup/Installation.cpp PROPERTIES COMPILE_DEFINITIONS
  WARPLINT_CLANG_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
