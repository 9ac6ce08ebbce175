// What a source file defines and names, as far as its tokens tell.

#ifndef WARPLINT_PROJECT_SCAN_OUTLINE_H
#define WARPLINT_PROJECT_SCAN_OUTLINE_H

#include "Scan/Tokens.h"
#include "warplint/Core/SourceFacts.h"

#include <set>

namespace warplint::scan {

using Names = std::set<std::string, std::less<>>;

struct KernelHead {
  std::string Name;
  /// CUDA or OpenCL.
  Language Lang = Language::Cuda;
  /// The index of its keyword.
  size_t At = 0;
};

/// The kernels that have a body.
std::vector<KernelHead> findKernelHeads(Tokens All);

struct Outline {
  /// As spelled between the quotes or brackets.
  std::vector<std::string> Includes;
  /// The functions and methods that other files can call.
  Names Functions;
  /// Of those, and of the functions that it only declares, the plain functions
  /// that take a number or a struct.
  Names Launchers;
  Names DeclaredLaunchers;
  /// Its macros, types and functions of any kind.
  Names Defined;
  /// The names in its bodies, initial values and macros.
  Names Mentioned;
  /// Of those, the ones that are called, or whose address is taken.
  Names Called;
  /// The strings that may name a kernel, and the files that strings name.
  Names Quoted;
  /// The members that it fills with a property of the device.
  Names DeviceMembers;
};

Outline outlineCxx(Tokens All);
/// Only Mentioned and Quoted.
Outline outlinePython(Tokens All);

/// What shows that a file asks about its device.
llvm::ArrayRef<llvm::StringLiteral> deviceQueryWords();

} // namespace warplint::scan

#endif
