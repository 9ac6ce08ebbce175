# Copies the C and C++ libraries' headers that this build compiles against into
# lib/warplint/include/system. Users' files are parsed with these, so a machine needs none of its own,
# and the prelude can be precompiled once.
set(system_home ${PROJECT_BINARY_DIR}/lib/warplint/include/system)

# C's and POSIX's, and those of glibc that programs or the C++ library use.
set(libc_headers
  aio alloca argp arpa/inet assert byteswap complex ctype dirent dlfcn elf endian err errno error
  execinfo fcntl features fenv fnmatch ftw getopt glob grp iconv ifaddrs inttypes langinfo libgen
  libintl limits link locale malloc math memory net/if netdb netinet/in netinet/tcp nl_types poll
  pthread pwd regex sched search semaphore setjmp signal spawn stdc-predef stdint stdio stdio_ext
  stdlib string strings syscall sysexits syslog termios tgmath threads time uchar ucontext unistd
  utime values wait wchar wctype wordexp)
list(TRANSFORM libc_headers APPEND .h)

# Copies the named headers and all that they include. The first of FOLDERS to have one gives it.
function(copy_with_includes into folders)
  set(pending ${ARGN})
  set(seen ${ARGN})
  while(pending)
    list(POP_FRONT pending name)
    foreach(folder IN LISTS folders)
      if(NOT EXISTS ${folder}/${name})
        continue()
      endif()
      get_filename_component(parent ${into}/${name} DIRECTORY)
      file(MAKE_DIRECTORY ${parent})
      file(COPY_FILE ${folder}/${name} ${into}/${name})
      file(READ ${into}/${name} text)
      string(REGEX MATCHALL "include[ \t]*[<\"][a-zA-Z0-9_/+-]+\\.(h|def)" found "${text}")
      list(TRANSFORM found REPLACE ".*[<\"]" "")
      list(REMOVE_DUPLICATES found)
      list(REMOVE_ITEM found ${seen})
      list(APPEND pending ${found})
      list(APPEND seen ${found})
      break()
    endforeach()
  endwhile()
endfunction()

function(copy_system_headers)
  set(draft ${system_home}.part)
  file(REMOVE_RECURSE ${draft})
  set(libc_folders "")
  foreach(folder IN LISTS CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES)
    if(folder MATCHES "/c\\+\\+(/|$)")
      file(COPY ${folder}/ DESTINATION ${draft}/c++ PATTERN pb_ds EXCLUDE)
    elseif(EXISTS ${folder}/features.h OR EXISTS ${folder}/sys/types.h)
      list(APPEND libc_folders ${folder})
      file(GLOB more RELATIVE ${folder} ${folder}/sys/*.h ${folder}/gnu/*.h)
      list(APPEND libc_headers ${more})
    endif()
  endforeach()
  copy_with_includes(${draft}/usr/include "${libc_folders}" ${libc_headers})
  if(EXISTS ${draft}/c++/vector AND EXISTS ${draft}/usr/include/stdio.h)
    file(RENAME ${draft} ${system_home})
  else()
    message(WARNING "The compiler's C and C++ headers were not found, so this warplint will use "
                    "those of the machine that it runs on.")
  endif()
endfunction()

if(NOT EXISTS ${system_home})
  copy_system_headers()
endif()
