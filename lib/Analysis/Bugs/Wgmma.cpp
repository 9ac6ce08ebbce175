#include "Bugs/Wgmma.h"

#include "Bugs/HazardLog.h"
#include "Prepare/Ptx/Table.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;

namespace warplint {
namespace {

struct WgmmaStep {
  enum class Kind { Multiply, Fence, Commit, Wait };
  Kind Is = Kind::Multiply;
  /// The groups that a wait leaves in flight.
  int64_t Pending = 0;
};
using Steps = DenseMap<const Instruction *, SmallVector<WgmmaStep, 1>>;

Steps findSteps(const Function &Kernel) {
  using enum WgmmaStep::Kind;
  Steps Found;
  ptx::CallReader Reader;
  for (const Instruction &I : instructions(Kernel)) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const ptx::Code *Text = Call ? Reader.codeOf(*Call) : nullptr;
    if (!Text)
      continue;
    for (const ptx::Statement &Each : Text->Statements) {
      if (!Each.has("wgmma"))
        continue;
      WgmmaStep &Made = Found[&I].emplace_back();
      Made.Is = Each.has("fence")          ? Fence
                : Each.has("commit_group") ? Commit
                : Each.has("wait_group")   ? Wait
                                           : Multiply;
      if (Made.Is != Wait)
        continue;
      Made.Pending =
          Each.Operands.empty() ? 0 : Each.Operands[0].Parts[0].Constant;
      if (const auto *Given =
              Call->arg_size() == 1
                  ? dyn_cast<ConstantInt>(Call->getArgOperand(0))
                  : nullptr)
        Made.Pending = Given->getSExtValue();
    }
  }
  return Found;
}

/// Whether \p I only moves registers about, as no instruction need do.
bool onlyRenames(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  const auto *Assembly =
      Call ? dyn_cast<InlineAsm>(Call->getCalledOperand()) : nullptr;
  return Assembly ? Assembly->getAsmString().trim().empty()
                  : isa<PHINode, BitCastInst, ExtractValueInst, InsertValueInst,
                        ExtractElementInst, InsertElementInst, FreezeInst>(I);
}

/// The instructions, other than `wgmma`, that use the result of \p Multiply.
SmallPtrSet<const Instruction *, 16> usersOf(const Instruction &Multiply,
                                             const Steps &All) {
  SmallPtrSet<const Instruction *, 16> Users;
  SmallSetVector<const Instruction *, 32> Names;
  Names.insert(&Multiply);
  for (size_t Next = 0; Next < Names.size(); ++Next)
    for (const User *By : Names[Next]->users()) {
      const auto *I = cast<Instruction>(By);
      if (onlyRenames(*I))
        Names.insert(I);
      else if (!All.contains(I) && !readEvidence(*I))
        Users.insert(I);
    }
  return Users;
}

/// The first of \p Users that some way from \p Multiply reaches before a wait
/// for it. A way ends at a branch to a wait that it may pass by, since what
/// decides that branch is not followed.
const Instruction *
findEarlyUse(const Instruction &Multiply, const Steps &All,
             const SmallPtrSetImpl<const Instruction *> &Users) {
  constexpr int64_t MostCommits = 8;
  const auto WaitsForAll = [&](const BasicBlock *Block) {
    return Block->getSinglePredecessor() &&
           any_of(*Block, [&](const Instruction &I) {
             return any_of(All.lookup(&I), [](const WgmmaStep &Each) {
               return Each.Is == WgmmaStep::Kind::Wait && Each.Pending == 0;
             });
           });
  };
  SetVector<std::pair<const Instruction *, int64_t>> Starts;
  Starts.insert({&Multiply, 0});
  for (size_t Next = 0; Next < Starts.size(); ++Next) {
    auto [I, NumCommits] = Starts[Next];
    const BasicBlock *Block = I->getParent();
    bool IsDone = false;
    for (; I && !IsDone; I = I->getNextNode()) {
      if (Users.contains(I))
        return I;
      if (const auto Own = All.find(I); Own != All.end())
        for (const WgmmaStep &Each : Own->second) {
          NumCommits +=
              Each.Is == WgmmaStep::Kind::Commit && NumCommits < MostCommits
                  ? 1
                  : 0;
          IsDone |=
              Each.Is == WgmmaStep::Kind::Wait && NumCommits > Each.Pending;
        }
    }
    if (!IsDone && (Block->getSingleSuccessor() ||
                    none_of(successors(Block), WaitsForAll)))
      for (const BasicBlock *After : successors(Block))
        Starts.insert({&After->front(), NumCommits});
  }
  return nullptr;
}

/// A `wgmma` that no fence comes before, on any way from the kernel's start.
const Instruction *findUnfenced(const Function &Kernel, const Steps &All) {
  SmallPtrSet<const BasicBlock *, 16> AfterFence;
  SmallVector<const BasicBlock *> Work;
  for (const auto &[I, Own] : All)
    if (any_of(Own, [](const WgmmaStep &Each) {
          return Each.Is == WgmmaStep::Kind::Fence;
        }))
      append_range(Work, successors(I->getParent()));
  while (!Work.empty())
    if (const BasicBlock *Block = Work.pop_back_val();
        AfterFence.insert(Block).second)
      append_range(Work, successors(Block));
  for (const BasicBlock &Block : Kernel) {
    bool IsFenced = AfterFence.contains(&Block);
    for (const Instruction &I : Block)
      for (const WgmmaStep &Each : All.lookup(&I)) {
        IsFenced |= Each.Is == WgmmaStep::Kind::Fence;
        if (Each.Is == WgmmaStep::Kind::Multiply && !IsFenced)
          return &I;
      }
  }
  return nullptr;
}

} // namespace

std::vector<Hazard> findWgmmaHazards(const Function &Kernel,
                                     const KernelContext &Context) {
  constexpr unsigned Hopper = 90;
  const Steps All =
      Context.GPU.Capability == Hopper ? findSteps(Kernel) : Steps();
  if (All.empty())
    return {};
  SourceMap Sources(Context.Facts, Context.Decl);
  const auto PartyOf = [&](const Instruction &I) {
    return partyAt(I, AccessOp::Load, Sources);
  };
  std::vector<Hazard> Found;
  if (const Instruction *First = findUnfenced(Kernel, All))
    Found.push_back({.Is = Hazard::Kind::MissingFence, .At = PartyOf(*First)});
  for (const Instruction &I : instructions(Kernel)) {
    if (I.use_empty() || !All.contains(&I))
      continue;
    const auto Users = usersOf(I, All);
    const Instruction *Early =
        Users.empty() ? nullptr : findEarlyUse(I, All, Users);
    if (!Early)
      continue;
    Hazard &Made =
        Found.emplace_back(Hazard{.Is = Hazard::Kind::AccumulatorInFlight,
                                  .At = PartyOf(*Early),
                                  .Other = PartyOf(I)});
    if (Early->getParent() != I.getParent())
      Made.Premises.push_back({"the branches between them can go this way"});
    break;
  }
  return Found;
}

} // namespace warplint
