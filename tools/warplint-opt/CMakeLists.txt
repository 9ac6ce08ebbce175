add_executable(warplint-opt Main.cpp)
target_link_libraries(warplint-opt PRIVATE warplintAnalysis)
target_precompile_headers(warplint-opt REUSE_FROM warplint_headersIR)
