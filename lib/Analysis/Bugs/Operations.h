// What the search for bugs needs to know of each instruction, whatever the
// launch, and which values it has the executor record there.

#ifndef WARPLINT_ANALYSIS_BUGS_OPERATIONS_H
#define WARPLINT_ANALYSIS_BUGS_OPERATIONS_H

#include "Execute/AddressForm.h"
#include "Execute/Program.h"
#include "Prepare/Evidence.h"
#include "warplint/Hardware/Target.h"

namespace warplint {

/// An index into a dimension, other than the first, of an array.
struct Subscript {
  const llvm::Value *Index = nullptr;
  int64_t Extent = 0;
  int64_t StrideBytes = 0;
};

struct AccessFacts : MarkedAccess {
  /// Null for a marker, whose data we do not know.
  const llvm::Value *Stored = nullptr;
  /// What the hardware asks of the address.
  unsigned AlignBytes = 1;
  /// It is an atomic, or the plain load with which one is prepared.
  bool IsAtomic = false;
  /// It loads a flag, as in a loop that waits for the value to change.
  bool ReadsFlag = false;
  /// It ends some time after it is issued.
  bool IsAsync = false;
  /// What it leaves in memory does not depend on what was there.
  bool Initializes = false;
  /// It is the store of `a[i] += x`.
  bool Updates = false;
  /// Nothing uses its value.
  bool IsUnused = false;
  /// Whatever data its indices come from, it stays in its array.
  bool StaysInside = false;
  llvm::SmallVector<Subscript, 0> Subscripts;
  /// The address as a sum, if it may come from data that each lane loads.
  AddressForm Parts;
};

/// A product that becomes part of an address, by way of a 32-bit integer.
struct ProductFacts {
  /// The extension or truncation.
  const llvm::Instruction *Conversion = nullptr;
  int64_t Limit = 0;
  /// What it is if the launch does not say how large the product gets.
  std::optional<Hazard::Kind> Otherwise;
};

struct Operation {
  enum class Kind {
    /// Only its value matters.
    Value,
    Access,
    Barrier,
    /// A shuffle, a vote, `__syncwarp` or their like.
    WarpCall,
    /// A marker of emitSync().
    Sync,
    Product,
    /// A shift of 32 bits by a distance that depends on the thread.
    LaneShift,
    Evidence,
    /// Code that is not modelled, which may write or synchronise.
    Unknown
  };

  Kind Is = Kind::Value;
  const llvm::Instruction *I = nullptr;
  CallMeaning Call;
  /// The one that Is names.
  std::unique_ptr<AccessFacts> Access;
  MarkedSync Sync;
  ProductFacts Product;
};

class Operations {
public:
  /// With \p FollowsData every instruction is an operation, so that a reader
  /// can follow what is stored back to what was loaded.
  Operations(llvm::Function &Kernel, const KernelDecl &Decl, const Target &GPU,
             bool FollowsData);

  /// By watch.
  std::vector<Operation> List;
  const bool FollowsData;
  const Program Code;

private:
  std::vector<Watch> plan(const Program &Begun, const Target &GPU);
};

/// Nothing unless \p I reads or writes memory that the search follows.
std::unique_ptr<AccessFacts> describeAccess(const llvm::Instruction &I,
                                            const Program &Code);

/// Nothing unless \p I is a product that may outgrow its 32 bits.
std::optional<ProductFacts> describeProduct(const llvm::Instruction &I,
                                            const Program &Code);

} // namespace warplint

#endif
