// Take `sum[row] += a[k]`, where every iteration uses one address. The load is
// made once if no other store may touch that address, since the stored value is
// still in a register. The store is made once if no other access at all may, as
// with `__restrict__`.

#include "Execute/LoopRequests.h"

#include "Execute/AddressForm.h"
#include "Execute/Aliasing.h"
#include "Values/Lanes.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

/// The bytes that a request touches.
struct Reach {
  Reach(Request &Planned, const MemoryObjects &Objects)
      : Planned(&Planned), Base(getUnderlyingObject(Planned.Address, 0)) {
    Form.add(Planned.Address, 1, Planned.Members[0]->getDataLayout());
    Form.Offset = wrappingAdd(Form.Offset, Planned.ShiftBytes);
    if (const ObjectId Id = Objects.trace(Planned.Address); Id >= 0)
      Memory = Objects[Id].Memory;
  }

  bool isSameAs(const Reach &Other) const {
    return Form.Terms == Other.Form.Terms && Form.Offset == Other.Form.Offset &&
           Planned->WidthBytes == Other.Planned->WidthBytes;
  }
  bool mayTouch(const Reach &Other) const {
    if (Form.Terms == Other.Form.Terms) {
      const int64_t Gap = wrappingSub(Other.Form.Offset, Form.Offset);
      return Gap < Planned->WidthBytes &&
             Gap > -int64_t{Other.Planned->WidthBytes};
    }
    return (Memory == Other.Memory || Other.Memory == Space::Generic) &&
           mayOverlap(Base, Other.Base);
  }
  bool writes() const { return Planned->Op != AccessOp::Load; }
  const BasicBlock *block() const { return Planned->Members[0]->getParent(); }

  Request *Planned;
  const Value *Base;
  AddressForm Form;
  Space Memory = Space::Generic;
};

/// The bytes that each iteration adds to the address, if that is a constant.
std::optional<int64_t> strideOf(const Reach &Own, const Loop &L) {
  int64_t Stride = 0;
  for (auto [V, Factor] : Own.Form.Terms) {
    if (isInvariant(L, V))
      continue;
    const auto *Phi = dyn_cast<PHINode>(V);
    if (!Phi || Phi->getParent() != L.getHeader())
      return std::nullopt;
    AddressForm Next;
    Next.add(Phi->getIncomingValueForBlock(L.getLoopLatch()), 1,
             Phi->getDataLayout());
    if (Next.Terms != std::map<const Value *, int64_t>{{Phi, 1}})
      return std::nullopt;
    Stride = wrappingAdd(Stride, wrappingMul(Factor, Next.Offset));
  }
  return Stride;
}

class LoopPlanner {
public:
  LoopPlanner(const Loop &L, ArrayRef<Reach> All,
              const DominatorTree &Dominators)
      : L(L), Dominators(Dominators) {
    for (const Reach &Each : All)
      if (L.contains(Each.block()))
        Inside.push_back(&Each);
      else if (Each.writes() && Each.block() == L.getLoopPreheader())
        StoresBefore.push_back(&Each);
    for (const BasicBlock *Block : L.blocks())
      IsOrdered |= any_of(*Block, ordersMemory);
  }

  /// Returns whether the request is never made.
  bool plan(const Reach &Own) const {
    Request &Planned = *Own.Planned;
    const std::optional<int64_t> Stride = strideOf(Own, L);
    Planned.WalksRange =
        Stride && *Stride != 0 && AbsoluteValue(*Stride) < SectorBytes;
    if (Stride != 0 || IsOrdered || !alwaysRuns(Own) || !isPlain(Planned) ||
        Own.Memory == Space::Generic || Own.Memory == Space::Local)
      return false;

    bool IsPinned = false;
    bool HasPartner = false;
    for (const Reach *Other : Inside) {
      if (Own.isSameAs(*Other) && alwaysRuns(*Other) &&
          isPlain(*Other->Planned))
        HasPartner |= Other->writes() != Own.writes();
      else
        IsPinned |= (Own.writes() || Other->writes()) && Own.mayTouch(*Other);
    }
    Planned.Accumulates = IsPinned && HasPartner && Own.Memory == Space::Global;
    if (IsPinned)
      return false;
    Planned.MovedOutOf = &L;
    if (Own.writes())
      return false;
    for (const Reach *Earlier : reverse(StoresBefore))
      if (Own.mayTouch(*Earlier))
        return HasPartner && Own.isSameAs(*Earlier);
    return false;
  }

private:
  bool alwaysRuns(const Reach &Each) const {
    return Dominators.dominates(Each.block(), L.getLoopLatch());
  }

  static bool isPlain(const Request &Planned) {
    const Instruction &I = *Planned.Members[0];
    return isa<LoadInst, StoreInst>(I) && !I.isVolatile() && !I.isAtomic();
  }

  const Loop &L;
  const DominatorTree &Dominators;
  std::vector<const Reach *> Inside;
  std::vector<const Reach *> StoresBefore;
  bool IsOrdered = false;
};

} // namespace

void planLoopRequests(std::vector<Request> &Requests,
                      const MemoryObjects &Objects, const LoopInfo &Loops,
                      const DominatorTree &Dominators) {
  if (Loops.empty())
    return;
  std::vector<Reach> All;
  All.reserve(Requests.size());
  MapVector<const Loop *, std::vector<const Reach *>> ByLoop;
  for (Request &Planned : Requests) {
    const Reach &Own = All.emplace_back(Planned, Objects);
    if (const Loop *L = Loops.getLoopFor(Own.block()); L && L->getLoopLatch())
      ByLoop[L].push_back(&Own);
  }
  std::vector<Request *> Needless;
  for (const auto &[L, Own] : ByLoop) {
    const LoopPlanner Planner(*L, All, Dominators);
    for (const Reach *Each : Own)
      if (Planner.plan(*Each))
        Needless.push_back(Each->Planned);
  }
  for (Request *Planned : Needless)
    Planned->Members.clear();
  erase_if(Requests, [](const Request &R) { return R.Members.empty(); });
}

} // namespace warplint
