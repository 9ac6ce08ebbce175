warplint_library(Project DEPENDS Core Hardware Frontend Analysis Checks LINK ${clang_libraries})
# libstdc++ 12's stable_sort calls a function that it has itself deprecated.
set_source_files_properties(Includers.cpp PROPERTIES COMPILE_OPTIONS -Wno-deprecated-declarations)
