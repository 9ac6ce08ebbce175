# Puts NVIDIA's CCCL (CUB, Thrust and libcu++) into lib/warplint/include/cccl of the build folder,
# which is where the program looks, relative to itself. Nothing of it is compiled or run.
#
# Before 3.1, some of its files are under a proprietary licence, and a package must not carry them.
cmake_policy(VERSION 3.25)
set(cccl_version 3.1.4)
set(cccl_home ${PROJECT_BINARY_DIR}/lib/warplint/include/cccl)
set(WARPLINT_CCCL_SOURCE "" CACHE PATH "A checkout of CCCL ${cccl_version}, to use in place of a download")
option(WARPLINT_FETCH_CCCL "Download CCCL, from conda-forge or else from GitHub" ON)

# Sets RESULT to the version of the CCCL under FOLDER, or to nothing.
function(cccl_version_in folder result)
  set(${result} "" PARENT_SCOPE)
  if(EXISTS ${folder}/cuda/std/__cccl/version.h)
    file(STRINGS ${folder}/cuda/std/__cccl/version.h line REGEX "^#define CCCL_VERSION [0-9]+")
    string(REGEX MATCH "[0-9]+$" number "${line}")
    math(EXPR major "${number} / 1000000")
    math(EXPR minor "${number} / 1000 % 1000")
    math(EXPR patch "${number} % 1000")
    set(${result} ${major}.${minor}.${patch} PARENT_SCOPE)
  endif()
endfunction()

# Copies the libraries' folders. The licence comes last, and marks a whole copy.
function(cccl_take licence)
  file(REMOVE_RECURSE ${cccl_home})
  file(COPY ${ARGN} DESTINATION ${cccl_home} PATTERN cuda/experimental EXCLUDE PATTERN cmake EXCLUDE)
  file(COPY ${licence} DESTINATION ${cccl_home})
endfunction()

function(cccl_from_checkout root)
  cccl_version_in(${root}/libcudacxx/include version)
  if(NOT version STREQUAL cccl_version)
    message(FATAL_ERROR "${root} is not a checkout of CCCL ${cccl_version}.")
  endif()
  cccl_take(${root}/LICENSE ${root}/cub/cub ${root}/thrust/thrust
            ${root}/libcudacxx/include/cuda ${root}/libcudacxx/include/nv)
endfunction()

function(cccl_from_conda work)
  find_program(conda NAMES micromamba mamba conda NO_CACHE)
  if(NOT conda)
    return()
  endif()
  # The headers are the same for every platform.
  execute_process(TIMEOUT 300 RESULT_VARIABLE failed OUTPUT_QUIET
    COMMAND ${CMAKE_COMMAND} -E env CONDA_SUBDIR=linux-64
            ${conda} create -q -y -p ${work} --no-deps --override-channels -c conda-forge cccl==${cccl_version})
  file(GLOB record ${work}/conda-meta/cccl-*.json)
  if(NOT failed AND record)
    file(READ ${record} text)
    string(JSON package GET "${text}" extracted_package_dir)
    cccl_take(${package}/info/licenses/LICENSE ${work}/include/cccl/)
  endif()
endfunction()

function(cccl_from_github work)
  execute_process(TIMEOUT 300 RESULT_VARIABLE failed
    COMMAND ${CMAKE_COMMAND} -E env --unset=GIT_DIR --unset=GIT_INDEX_FILE --unset=GIT_WORK_TREE GIT_TERMINAL_PROMPT=0
            git -c advice.detachedHead=false clone -q --depth 1 --branch v${cccl_version}
            https://github.com/NVIDIA/cccl.git ${work})
  if(NOT failed)
    cccl_from_checkout(${work})
  endif()
endfunction()

function(cccl_provide)
  cccl_version_in(${cccl_home} version)
  if(version STREQUAL cccl_version AND EXISTS ${cccl_home}/LICENSE)
    return()
  endif()
  file(REMOVE_RECURSE ${cccl_home})
  if(WARPLINT_CCCL_SOURCE)
    cccl_from_checkout(${WARPLINT_CCCL_SOURCE})
  elseif(WARPLINT_FETCH_CCCL)
    message(STATUS "Fetching CCCL ${cccl_version}")
    set(work ${PROJECT_BINARY_DIR}/cccl-download)
    foreach(source conda github)
      if(NOT EXISTS ${cccl_home}/LICENSE)
        file(REMOVE_RECURSE ${work})
        cmake_language(CALL cccl_from_${source} ${work})
      endif()
    endforeach()
    file(REMOVE_RECURSE ${work})
    if(NOT EXISTS ${cccl_home}/LICENSE)
      message(WARNING "CCCL ${cccl_version} could not be fetched, so this warplint will need a CUDA "
        "toolkit for CUB, Thrust and most of libcu++. Configure again with micromamba on PATH, with "
        "access to GitHub, or with -DWARPLINT_CCCL_SOURCE=CHECKOUT.")
    endif()
  endif()
endfunction()

cccl_provide()
