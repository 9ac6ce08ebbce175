# Parsing other people's headers is most of a cold build and of a cold clang-tidy run, so each of
# three sets is parsed once: warplint_headers, warplint_headersIR and warplint_headersAST. A file
# still includes what it uses; -DCMAKE_DISABLE_PRECOMPILE_HEADERS=ON checks that.
set(headers
  algorithm chrono deque functional map memory optional set string unordered_map variant vector
  fmt/format.h llvm/ADT/DenseMap.h llvm/ADT/STLExtras.h llvm/ADT/SmallString.h llvm/ADT/StringExtras.h
  llvm/Support/Error.h llvm/Support/FileSystem.h llvm/Support/MemoryBuffer.h llvm/Support/Path.h)
set(headersIR
  llvm/Analysis/LoopInfo.h llvm/Analysis/PostDominators.h llvm/Analysis/ValueTracking.h
  llvm/IR/DebugInfoMetadata.h llvm/IR/IRBuilder.h llvm/IR/InstIterator.h llvm/IR/IntrinsicInst.h
  llvm/IR/Module.h llvm/IR/PassManager.h ${headers})
set(headersAST
  clang/AST/ASTContext.h clang/AST/Attr.h clang/AST/DeclTemplate.h
  clang/AST/DynamicRecursiveASTVisitor.h clang/AST/ExprCXX.h clang/AST/StmtCXX.h
  clang/Basic/SourceManager.h clang/Lex/Preprocessor.h clang/Sema/Sema.h ${headers})
list(APPEND headers nlohmann/json.hpp)

file(CONFIGURE OUTPUT Empty.cpp CONTENT "")
foreach(set headers headersIR headersAST)
  list(TRANSFORM ${set} REPLACE ".+" "<\\0>")
  add_library(warplint_${set} OBJECT ${PROJECT_BINARY_DIR}/Empty.cpp)
  target_link_libraries(warplint_${set} PRIVATE warplint_base)
  target_precompile_headers(warplint_${set} PRIVATE ${${set}})
  # Without a time in it, ccache can serve what is built on it.
  target_compile_options(warplint_${set} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endforeach()
