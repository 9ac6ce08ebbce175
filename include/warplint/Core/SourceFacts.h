// What the front end read in the source and IR does not keep: declarations,
// launches, and the ranges and text of expressions.

#ifndef WARPLINT_CORE_SOURCEFACTS_H
#define WARPLINT_CORE_SOURCEFACTS_H

#include "warplint/Core/Launch.h"
#include "warplint/Support/Names.h"
#include "warplint/Support/Span.h"

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace warplint {

enum class Language { Cuda, OpenCL, Hip };
template <> struct Names<Language> {
  static constexpr std::string_view List[] = {"cuda", "opencl", "hip"};
};

/// How much of a kernel or a file was analysed. A file is never Skipped.
enum class Status { Ok, Partial, Skipped, Failed };
template <> struct Names<Status> {
  static constexpr std::string_view List[] = {"ok", "partial", "skipped",
                                              "failed"};
};

/// An integer, bool, enum, float or pointer that a kernel receives: a
/// parameter, or a field or element of one.
struct ParameterSlot {
  /// The key in ArgumentValues.
  std::string Name;
  unsigned ParameterIndex = 0;
  uint64_t OffsetBytes = 0;
  unsigned SizeBytes = 0;
  /// Or a bool or an enum.
  bool IsInteger = false;
};

/// One way in which host code launches a kernel. What may vary is left out.
struct LaunchSite {
  Span Where;
  std::optional<Dim3> Block;
  std::optional<Dim3> Grid;
  std::optional<uint64_t> DynamicSharedBytes = 0;
  ArgumentValues Arguments;
  /// As in Launch.
  std::optional<ClusterShape> Cluster;
  Dim3 KnownExtents{0, 0, 0};
  HostChecks Checked;
  std::vector<TensorMapArgument> TensorMaps;
  std::vector<BufferArgument> Buffers;
  std::optional<SharedOptIn> OptIn;
  bool IsRuntimesChoice = false;

  bool operator==(const LaunchSite &) const = default;
};

/// A `// warplint: ...` comment above a kernel.
struct Directive {
  /// The range of Text.
  Span Where;
  /// What follows the colon.
  std::string Text;
};

/// A kernel, or one instantiation of a kernel template.
struct KernelDecl {
  /// Unqualified, with no template arguments.
  std::string Name;
  /// "ns::transpose<float, 32>(float*, float const*, int)".
  std::string Signature;
  /// The function's name in the IR module; empty for an uninstantiated
  /// template.
  std::string Mangled;
  /// The name in the definition.
  Span Where;
  Language Lang = Language::Cuda;
  /// Skipped and Failed kernels have no IR, and Reason says why.
  Status State = Status::Ok;
  std::string Reason;
  /// It does not compile. Unless the user surely meant it to, it is Skipped.
  bool IsBroken = false;

  std::vector<ParameterSlot> Parameters;
  std::vector<LaunchSite> Launches;
  std::vector<Directive> Directives;
  /// The user's files that define a macro, a constant, a type or an index
  /// function that it uses.
  std::set<std::string> DefiningFiles;

  /// From `reqd_work_group_size` or `__block_size__`.
  std::optional<Dim3> RequiredBlock;
  /// From `__cluster_dims__` or `__block_size__`.
  std::optional<ClusterShape> RequiredCluster;
  /// Its launches count clusters and not blocks, as `__block_size__` asks.
  bool GridCountsClusters = false;
  /// From `__launch_bounds__`.
  std::optional<unsigned> MaxThreadsPerBlock;
  std::optional<unsigned> MinBlocksPerSM;
  std::optional<unsigned> MaxBlocksPerCluster;
  /// From `__maxnreg__`.
  std::optional<unsigned> MaxRegisters;
  /// The attribute that gave one of the above.
  std::optional<Span> AttributeWhere;
};

/// An expression in device code that may read or write memory.
struct AccessExpr {
  /// The position that Clang gives the load or store in the IR.
  Span Anchor;
  bool IsStore = false;
  /// The lvalue: `tile[x][y]`, `p->next`, `*q`; or a call such as `atomicAdd`.
  Span Where;
  /// Its source text on one line.
  std::string Text;
  /// The variable or field at its root, as written there: "tile", "cloud.x".
  std::string Variable;
  /// The size of the lvalue; 0 for a call.
  unsigned Bytes = 0;
  /// The library function that makes the access; empty if there is none.
  std::string Callee;
};

/// A variable through which a condition depends on the thread ID.
struct DependenceStep {
  std::string Name;
  /// The expression that gives it its value, and that expression's text.
  Span Where;
  std::string Text;
};

/// The condition of an `if`, loop, `switch` or `?:` in device code, or a `&&`
/// or `||` outside any of those.
struct ConditionExpr {
  /// The keyword or operator, where Clang may place the branch.
  Span Anchor;
  Span Where;
  std::string Text;
  /// From the variable in the condition back to the one that reads the thread
  /// ID. Empty if the condition reads it itself, or no chain was found.
  std::vector<DependenceStep> Chain;
  /// A `return` statement stands under it.
  bool GuardsReturn = false;
  /// The whole statement, if it is an `if` that a `break` stands under.
  std::optional<Span> BreakingIf;
};

/// An array in shared (`__local`) memory.
struct SharedArray {
  std::string Name;
  /// The global variable's name in the IR module.
  std::string Symbol;
  /// The name in the declaration.
  Span Where;
  unsigned ElementBytes = 0;
  /// Outermost first; empty for an `extern` array or a scalar.
  std::vector<uint64_t> Extents;
  /// The text between the last pair of brackets, unless a macro or a typedef
  /// spells the brackets.
  std::optional<Span> LastExtent;
  /// Whether `+ 1` can follow that text with no parentheses.
  bool LastExtentIsSimple = true;

  /// An element named by a subscript for every extent.
  struct Use {
    /// The text between each pair of brackets, outermost first.
    std::vector<Span> Indices;
    /// Whether its indices may be written twice: no side effects, no macro
    /// that spells the brackets.
    bool Rewritable = true;
    /// For each index: it is one name, which no macro stands for.
    std::vector<bool> IsPlainName;
    /// A constant picks the row, and no constant the column, as where a flat
    /// index runs over all rows.
    bool HasFixedRow = false;
  };
  std::vector<Use> Uses;
  /// The first use that sees the layout: `sizeof`, a cast, a decay to a flat
  /// pointer, or an element's address that may be used to reach another.
  std::optional<Span> LayoutSeenAt;
  /// Why another file or configuration may build it in another way, as a
  /// clause. Empty if we found no reason.
  std::string VariesBecause;
};

/// An expression of floats that is computed in double precision, though the
/// source never asks for that.
struct PromotedExpr {
  Span Where;
  std::string Text;
  /// The first literal, constant or call that makes it so, and its text.
  Span Cause;
  std::string CauseText;
  /// Its literals, if an `f` after each is all that it needs.
  std::vector<Span> Literals;
};

struct SourceFacts {
  /// The files that are the user's: not our headers, a toolkit's or the
  /// system's. Spelled as in the IR's debug locations.
  std::set<std::string> UserFiles;
  std::vector<AccessExpr> Accesses;
  std::vector<ConditionExpr> Conditions;
  std::vector<SharedArray> SharedArrays;
  std::vector<PromotedExpr> Promotions;
  /// Those of device code that another may be put before. Outer ones come
  /// first.
  std::vector<Span> Statements;
};

} // namespace warplint

#endif
