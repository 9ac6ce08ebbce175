// Accesses merge if their addresses differ by a constant, they fill an aligned
// window of up to 16 bytes, and nothing between them may touch the same memory.
// What differs between the spaces is how alignment is known. In global memory
// only a type gives it, so the fields of a float4 merge and `a[2*i]`,
// `a[2*i+1]` do not. In shared memory ptxas chooses the addresses itself, so
// those two merge as well.

#include "Execute/Requests.h"

#include "AddressSpaces.h"
#include "Execute/AddressForm.h"
#include "Execute/Aliasing.h"
#include "Execute/LoopRequests.h"
#include "Prepare/Builtins.h"
#include "warplint/Hardware/Sizes.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace warplint {
namespace {

/// Addresses are `Residue` past a multiple of `Bytes`, at offset 0.
struct Alignment {
  int64_t Bytes = 1;
  int64_t Residue = 0;
};

/// A load or store that may merge.
struct Candidate {
  size_t Index = 0;
  int64_t Offset = 0;
  int64_t AlignBytes = 1;
};

/// Loads, or stores, whose addresses differ only by constants.
struct Chain {
  std::map<const Value *, int64_t> Terms;
  bool IsStore = false;
  Space Memory = Space::Global;
  const Value *Object = nullptr;
  std::vector<Candidate> Members;
};

class Planner {
public:
  Planner(const Function &Kernel, const MemoryObjects &Objects,
          const LoopInfo &Loops, const DominatorTree &Dominators)
      : Layout(Kernel.getDataLayout()), Objects(Objects), Loops(Loops),
        Dominators(Dominators) {
    for (const BasicBlock &Block : Kernel) {
      for (const Instruction &I : Block)
        visit(I);
      closeChains([](const Chain &) { return true; });
    }
    erase_if(Requests, [](const Request &R) { return R.Members.empty(); });
  }

  std::vector<Request> Requests;

private:
  void visit(const Instruction &I) {
    if (isa<LoadInst, StoreInst>(I))
      return visitPlain(I);
    if (isa<AtomicRMWInst, AtomicCmpXchgInst>(I)) {
      const auto *Update = dyn_cast<AtomicRMWInst>(&I);
      const bool Counts =
          Update && Update->getOperation() == AtomicRMWInst::Add &&
          Update->use_empty() &&
          PatternMatch::match(Update->getValOperand(), PatternMatch::m_One());
      addRequest(I, I.getOperand(0),
                 Counts ? MemoryInstruction::AtomicIncrement
                        : MemoryInstruction::Atomic,
                 Layout.getTypeStoreSize(I.getOperand(1)->getType()));
    } else if (const auto *Call = dyn_cast<CallBase>(&I);
               Call && classifyCall(*Call).Kind == Builtin::Access) {
      const MarkedAccess Marked = readAccess(*Call);
      Request &Made =
          addRequest(I, Marked.Address, Marked.Instruction, Marked.WidthBytes);
      Made.Predicate = Marked.Predicate;
      Made.NumLanes = Marked.NumLanes;
      Made.Memory = Marked.Memory;
      Made.Op = Marked.Op.value_or(Made.Op);
      Made.Bytes = Marked.Bytes;
      Made.Distributed = Marked.Distributed;
    }
    if (ordersMemory(I))
      closeChains([](const Chain &) { return true; });
  }

  Request &addRequest(const Instruction &I, const Value *Address,
                      MemoryInstruction Kind, unsigned WidthBytes) {
    return Requests.emplace_back(Request{.Members = {&I},
                                         .Address = Address,
                                         .Instruction = Kind,
                                         .Op = opOf(Kind),
                                         .WidthBytes = WidthBytes,
                                         .Memory = addressSpaceOf(*Address)});
  }

  void visitPlain(const Instruction &I) {
    const Value *Address = getLoadStorePointerOperand(&I);
    const ObjectId Object = Objects.trace(Address);
    if (Object >= 0 && Objects[Object].IsArguments)
      return;
    if (repeatsPrevious(I)) {
      for (Request &Made : reverse(Requests)) {
        if (!is_contained(Made.Members, I.getPrevNode()))
          break;
        Made.Members.push_back(&I);
      }
      return;
    }
    const bool IsStore = isa<StoreInst>(I);
    const Space Memory = Object >= 0 ? Objects[Object].Memory : Space::Global;
    AddressForm Form;
    Form.add(Address, 1, Layout);
    const Value *Base = getUnderlyingObject(Address, 0);
    closeChains([&](const Chain &C) {
      // Merging that rests on a type is done early, where offsets are compared.
      const bool Apart = C.Terms == Form.Terms &&
                         (C.IsStore == IsStore || Memory != Space::Shared ||
                          alignmentByType(C) > widthOf(C.Members[0]));
      return C.Memory == Memory && (IsStore || C.IsStore) && !Apart &&
             mayOverlap(C.Object, Base);
    });

    Type *Data = getLoadStoreType(&I);
    const uint64_t Align = getLoadStoreAlignment(&I).value();
    const uint64_t Padded = Layout.getTypeAllocSize(Data);
    const uint64_t Bytes =
        Align >= Padded ? Padded : Layout.getTypeStoreSize(Data);
    const uint64_t Piece =
        std::min<uint64_t>({Align, Bytes & -Bytes, WidestAccessBytes});
    for (uint64_t Shift = 0; Shift < Bytes; Shift += Piece) {
      addRequest(I, Address,
                 IsStore ? MemoryInstruction::Store : MemoryInstruction::Load,
                 Piece)
          .ShiftBytes = Shift;
      if (I.isVolatile() || I.isAtomic() || Piece == WidestAccessBytes ||
          (Memory != Space::Shared && Memory != Space::Global))
        continue;
      auto Found = find_if(Chains, [&](const Chain &C) {
        return C.IsStore == IsStore && C.Terms == Form.Terms;
      });
      if (Found == Chains.end())
        Found =
            Chains.insert(Chains.end(), {Form.Terms, IsStore, Memory, Base});
      Found->Members.push_back({Requests.size() - 1,
                                wrappingAdd(Form.Offset, Shift),
                                static_cast<int64_t>(MinAlign(Align, Shift))});
    }
  }

  int64_t widthOf(const Candidate &Member) const {
    return Requests[Member.Index].WidthBytes;
  }

  int64_t alignmentByType(const Chain &C) const {
    int64_t Bytes = 1;
    for (const Candidate &Member : C.Members)
      if (!isa<Constant>(Requests[Member.Index].Address))
        Bytes = std::max(Bytes, Member.AlignBytes);
    return Bytes;
  }

  template <typename Fn> void closeChains(Fn Ends) {
    // Long unrolled code would otherwise compare each access with every other.
    constexpr size_t MostChains = 128;
    const Chain *Oldest = Chains.size() > MostChains ? Chains.data() : nullptr;
    SmallVector<size_t> Ended;
    for (auto [Index, C] : enumerate(Chains))
      if (&C == Oldest || Ends(C))
        Ended.push_back(Index);
    for (size_t Index : reverse(Ended)) {
      merge(Chains[Index]);
      Chains.erase(Chains.begin() + Index);
    }
  }

  /// What ptxas can tell of a shared address from its arithmetic.
  Alignment sharedAlignment(const std::map<const Value *, int64_t> &Terms,
                            unsigned Depth = 0) const {
    Alignment Result{WidestAccessBytes, 0};
    for (auto [V, Factor] : Terms) {
      Alignment Part;
      if (const ObjectId Id = Objects.find(V);
          Id >= 0 && isa<GlobalVariable>(V))
        Part = {WidestAccessBytes,
                static_cast<int64_t>(Objects[Id].SharedOffset)};
      else if (isa<PHINode, SelectInst>(V) && Depth < 2)
        Part = choiceAlignment(*cast<Instruction>(V), Depth);
      else if (V->getType()->isIntegerTy())
        Part.Bytes =
            int64_t{1} << std::min(
                computeKnownBits(V, Layout).countMinTrailingZeros(), 4U);
      Result.Bytes = MinAlign(Result.Bytes, wrappingMul(Factor, Part.Bytes));
      Result.Residue =
          wrappingAdd(Result.Residue, wrappingMul(Factor, Part.Residue));
    }
    return Result;
  }

  /// Of a phi, ignoring its own earlier value, or of a select.
  Alignment choiceAlignment(const Instruction &Choice, unsigned Depth) const {
    int64_t Bytes = WidestAccessBytes;
    for (const Value *Option :
         drop_begin(Choice.operands(), isa<SelectInst>(Choice) ? 1 : 0)) {
      AddressForm Form;
      Form.add(Option, 1, Layout);
      Form.Terms.erase(&Choice);
      const Alignment Part = sharedAlignment(Form.Terms, Depth + 1);
      Bytes = MinAlign(MinAlign(Bytes, Part.Bytes),
                       wrappingAdd(Part.Residue, Form.Offset));
    }
    return {Bytes, 0};
  }

  void merge(Chain &C) {
    if (C.Members.size() == 1)
      return mergeIterations(C);
    Alignment Known;
    if (C.Memory == Space::Shared)
      Known = sharedAlignment(C.Terms);
    // ptxas joins no more than four.
    Known.Bytes = std::min(Known.Bytes, 4 * widthOf(C.Members[0]));
    for (const Candidate &Member : C.Members)
      if (Member.AlignBytes > Known.Bytes)
        Known = {Member.AlignBytes, wrappingSub(0, Member.Offset)};

    for (int64_t Width = std::min<int64_t>(Known.Bytes, WidestAccessBytes);
         Width > 1; Width /= 2) {
      std::map<int64_t, std::vector<Candidate>> Windows;
      for (const Candidate &Member : C.Members)
        Windows[wrappingSub(Member.Offset,
                            wrappingAdd(Member.Offset, Known.Residue) &
                                (Width - 1))]
            .push_back(Member);
      C.Members.clear();
      for (auto &[Start, Members] : Windows)
        if (!mergeWindow(C, Start, Width, Members))
          append_range(C.Members, Members);
    }
  }

  bool mergeWindow(const Chain &C, int64_t Start, int64_t Width,
                   ArrayRef<Candidate> Members) {
    unsigned Covered = 0;
    for (const Candidate &Member : Members) {
      const unsigned Bytes = Requests[Member.Index].WidthBytes;
      if (Bytes >= Width)
        return false;
      Covered |= ((1U << Bytes) - 1) << (Member.Offset - Start);
    }
    // A load may fetch bytes that nothing uses; a store may not.
    const bool BothHalves = (Covered >> (Width / 2)) != 0 &&
                            (Covered & ((1U << (Width / 2)) - 1)) != 0;
    const int64_t Least = C.IsStore                   ? Width
                          : C.Memory == Space::Shared ? Width * 3 / 4
                                                      : 0;
    if (!BothHalves || llvm::popcount(Covered) < Least)
      return false;

    Request &Leader = Requests[Members.front().Index];
    Leader.ShiftBytes += Start - Members.front().Offset;
    Leader.WidthBytes = Width;
    for (const Candidate &Member : Members.drop_front())
      append_range(Leader.Members,
                   std::exchange(Requests[Member.Index].Members, {}));
    return true;
  }

  /// nvcc unrolls a small inner loop four times, and then a shared access that
  /// moves on by its own width has neighbours. Where the count is known only at
  /// run time, ptxas joins them in pairs.
  void mergeIterations(const Chain &C) {
    Request &Only = Requests[C.Members[0].Index];
    const BasicBlock *Block = Only.Members[0]->getParent();
    const Loop *L = Loops.getLoopFor(Block);
    if (C.Memory != Space::Shared || !L || !isUnrolled(*L, C) ||
        !Dominators.dominates(Block, L->getLoopLatch()))
      return;

    AddressForm First;
    First.Offset = C.Members[0].Offset;
    int64_t StepBytes = 0;
    for (auto [V, Factor] : C.Terms) {
      const auto *Phi = dyn_cast<PHINode>(V);
      if (!Phi || Phi->getParent() != L->getHeader()) {
        if (!isInvariant(*L, V))
          return;
        First.add(V, Factor, Layout);
        continue;
      }
      AddressForm Next;
      Next.add(Phi->getIncomingValueForBlock(L->getLoopLatch()), 1, Layout);
      if (Next.Terms != std::map<const Value *, int64_t>{{Phi, 1}})
        return;
      StepBytes = wrappingAdd(StepBytes, wrappingMul(Factor, Next.Offset));
      First.add(Phi->getIncomingValueForBlock(L->getLoopPreheader()), Factor,
                Layout);
    }
    const Alignment Known = sharedAlignment(First.Terms);
    const int64_t Width = std::min<int64_t>(
        MinAlign(Known.Bytes, wrappingAdd(Known.Residue, First.Offset)),
        (hasConstantBound(*L) ? 4 : 2) * Only.WidthBytes);
    if (StepBytes == Only.WidthBytes && Width > StepBytes) {
      Only.Iterations = Width / StepBytes;
      Only.WidthBytes = Width;
    }
  }

  static bool hasConstantBound(const Loop &L) {
    const auto *Test =
        dyn_cast<BranchInst>(L.getExitingBlock()->getTerminator());
    const auto *Compare =
        Test ? dyn_cast<ICmpInst>(Test->getCondition()) : nullptr;
    return Compare && any_of(Compare->operands(), IsaPred<Constant>);
  }

  /// Whether \p L is straight code that leaves the chain's array to the chain.
  bool isUnrolled(const Loop &L, const Chain &C) const {
    if (!L.isInnermost() || !L.isLoopSimplifyForm() || L.getNumBlocks() > 2 ||
        !L.getExitingBlock() ||
        getBooleanLoopAttribute(&L, "llvm.loop.unroll.disable"))
      return false;
    const Instruction *Own = Requests[C.Members[0].Index].Members[0];
    for (const BasicBlock *Block : L.blocks()) {
      for (const Instruction &I : *Block) {
        if (ordersMemory(I))
          return false;
        const Value *Address = getLoadStorePointerOperand(&I);
        if (!Address || &I == Own || (!C.IsStore && isa<LoadInst>(I)))
          continue;
        const ObjectId Object = Objects.trace(Address);
        if (Object >= 0 && Objects[Object].Memory == Space::Shared &&
            Address != getLoadStorePointerOperand(Own) &&
            mayOverlap(C.Object, getUnderlyingObject(Address, 0)))
          return false;
      }
    }
    return true;
  }

  const DataLayout &Layout;
  const MemoryObjects &Objects;
  const LoopInfo &Loops;
  const DominatorTree &Dominators;
  std::vector<Chain> Chains;
};

} // namespace

std::vector<Request> planRequests(const Function &Kernel,
                                  const MemoryObjects &Objects,
                                  const LoopInfo &Loops,
                                  const DominatorTree &Dominators) {
  std::vector<Request> Requests =
      std::move(Planner(Kernel, Objects, Loops, Dominators).Requests);
  planLoopRequests(Requests, Objects, Loops, Dominators);
  return Requests;
}

} // namespace warplint
