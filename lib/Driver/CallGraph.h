// Who calls and uses what, in the front end's IR.

#ifndef WARPLINT_DRIVER_CALLGRAPH_H
#define WARPLINT_DRIVER_CALLGRAPH_H

#include <string>
#include <vector>

namespace llvm {
class CallBase;
class Function;
class GlobalValue;
} // namespace llvm

namespace warplint {

/// \p Root, and all that it calls directly, however deeply.
std::vector<const llvm::Function *>
functionsReachedFrom(const llvm::Function &Root);

/// The names of the functions that refer to \p Used, by way of any others.
std::vector<std::string> functionsUsing(const llvm::GlobalValue &Used);

/// The text of a call's inline assembly, or the name of its callee.
std::string calleeText(const llvm::CallBase &Call);

} // namespace warplint

#endif
