# What `cmake --install`, the .deb and the wheel hold. The program looks for its files in
# ../lib/warplint, so that folder's name is fixed and an installation can be moved.
if(SKBUILD)
  # pip puts a wheel's scripts in PREFIX/bin and its data in PREFIX.
  set(bin ${SKBUILD_SCRIPTS_DIR})
  set(prefix ${SKBUILD_DATA_DIR}/)
else()
  set(bin bin)
  set(prefix "")
endif()
set(private ${prefix}lib/warplint)
set(doc ${prefix}share/doc/warplint)

install(TARGETS warplint RUNTIME DESTINATION ${bin})
install(FILES LICENSE.txt DESTINATION ${doc})
install(DIRECTORY docs/ DESTINATION ${doc})
if(EXISTS ${cccl_home})
  install(DIRECTORY ${cccl_home} DESTINATION ${private}/include)
  install(FILES ${cccl_home}/LICENSE DESTINATION ${doc}/third-party RENAME cccl.txt)
endif()

install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/warplint/preludes DESTINATION ${private} OPTIONAL)
install(DIRECTORY ${system_home} DESTINATION ${private}/include OPTIONAL)

# The program describes itself, so the manual and the completions cannot fall behind it.
find_package(Python3 3.9 COMPONENTS Interpreter)
if(Python3_FOUND)
  install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${Python3_EXECUTABLE}]]
    [[${PROJECT_SOURCE_DIR}/utils/package/describe_cli.py]] [[$<TARGET_FILE:warplint>]]
    [[${PROJECT_BINARY_DIR}/share]])")
  install(DIRECTORY ${PROJECT_BINARY_DIR}/share/ DESTINATION ${prefix}share)
else()
  message(WARNING "With no Python, the man page and the shell completions will not be installed.")
endif()

if(WARPLINT_STATIC)
  install(DIRECTORY ${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}/include/
    DESTINATION ${private}/clang/include)
  install(FILES /usr/lib/clc/amdgcn-amd-amdhsa.bc DESTINATION ${private}/clc OPTIONAL)
else()
  set_target_properties(warplint PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libclang-common-${LLVM_VERSION_MAJOR}-dev)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libclc-${LLVM_VERSION_MAJOR})
endif()

# The licences of what is linked in or copied, from conda's records or from Debian's.
if(EXISTS ${LLVM_INSTALL_PREFIX}/conda-meta)
  foreach(package llvmdev fmt nlohmann_json zstd zlib sysroot_linux-64)
    file(GLOB record ${LLVM_INSTALL_PREFIX}/conda-meta/${package}-[0-9]*.json)
    if(record)
      file(READ ${record} text)
      string(JSON unpacked GET "${text}" extracted_package_dir)
      install(DIRECTORY ${unpacked}/info/licenses/ DESTINATION ${doc}/third-party/${package} OPTIONAL)
    endif()
  endforeach()
  install(DIRECTORY ${LLVM_INSTALL_PREFIX}/share/licenses/libstdc++ DESTINATION ${doc}/third-party OPTIONAL)
else()
  foreach(package llvm-22-dev libfmt-dev nlohmann-json3-dev libzstd-dev zlib1g-dev libstdc++6
                  libc6-dev linux-libc-dev)
    file(REAL_PATH /usr/share/doc/${package}/copyright licence)
    install(FILES ${licence} DESTINATION ${doc}/third-party RENAME ${package}.txt OPTIONAL)
  endforeach()
endif()
install(FILES /usr/share/doc/libclc-22/copyright DESTINATION ${doc}/third-party RENAME libclc.txt OPTIONAL)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The warplint maintainers" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "static analyser for CUDA, OpenCL and HIP kernels")
set(CPACK_PACKAGE_DESCRIPTION "warplint finds races, indices out of bounds, bank conflicts and other
slow code in GPU kernels, line by line, with no GPU and no CUDA toolkit.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DebianLayout.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
