warplint_library(Driver DEPENDS Core Cache Hardware Frontend Analysis Checks Report Project
  LINK ${clang_libraries})
# libstdc++ 12's stable_sort calls a function that it has itself deprecated.
set_source_files_properties(ProfileFile.cpp Results/Merge.cpp
  PROPERTIES COMPILE_OPTIONS -Wno-deprecated-declarations)
