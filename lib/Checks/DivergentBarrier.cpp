// divergent-barrier: threads that wait for others which never arrive.

#include "Check.h"
#include "Phrases.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint {
namespace {

using Cause = MissedSync::Cause;
using Instead = MissedSync::Instead;

std::string describeCondition(const Check &C, const MissedSync &Missed) {
  const std::string_view Thread = C.Say.Thread;
  if (Missed.Why == Cause::LoadedData)
    return fmt::format("this depends on data that each {} loads for itself",
                       Thread);
  if (Missed.Why == Cause::Unseen)
    return "this comes from code that warplint cannot see";
  const std::string Who = Missed.Why == Cause::WarpsDisagree ? "whole warps"
                          : Missed.Why == Cause::BlocksDisagree
                              ? "whole blocks"
                              : fmt::format("{}s", Thread);
  const std::string_view May = Missed.wasSeen() ? "" : "may ";
  return Missed.InLoopExit
             ? fmt::format("{} {}leave the loop in different iterations", Who,
                           May)
             : fmt::format("{} {}disagree on this", Who, May);
}

std::string headline(const Check &C, const MissedSync &Missed) {
  const bool Sure = Missed.wasSeen();
  if (Missed.Scope == SyncScope::Warp && C.Kernel.Lang != Language::OpenCL)
    return fmt::format("the mask of this call names lanes that {} not reach it",
                       Sure ? "do" : "may");
  const ConditionExpr *Guard = C.conditionAt(Missed.Condition);
  const bool Returns =
      Missed.Others == Instead::Return && Guard && Guard->GuardsReturn;
  return fmt::format("some {}s of the {} {} this {}", C.Say.Thread,
                     Missed.Scope == SyncScope::Warp      ? "sub-group"
                     : Missed.Scope == SyncScope::Grid    ? "grid"
                     : Missed.Scope == SyncScope::Cluster ? "cluster"
                                                          : C.Say.Block,
                     Returns ? (Sure ? "return before" : "may return before")
                     : Sure  ? "do not reach"
                             : "may not reach",
                     Missed.Scope == SyncScope::Warp ? "call" : "barrier");
}

void noteWitness(const Check &C, const MissedSync &Missed, Candidate &Found) {
  std::vector<std::string> Values;
  for (const auto &[Name, Value] : Missed.WithArguments)
    Values.push_back(fmt::format("{} = {}", Name, Value));
  // The fields of a struct of parameters would fill the screen.
  if (constexpr size_t MostValues = 10; Values.size() > MostValues + 1) {
    Values[MostValues] = fmt::format("and {} more", Values.size() - MostValues);
    Values.resize(MostValues + 1);
  }
  std::string When = Values.empty() ? "" : " with " + llvm::join(Values, ", ");
  if (const std::optional<Dim3> &Index = Missed.InBlock)
    When += fmt::format(" in {} ({}, {}, {})", C.Say.Block, Index->X, Index->Y,
                        Index->Z);
  if (!When.empty())
    Found.note("this happens" + When);
}

/// An error needs a witness. The rest are bugs under an assumption that we
/// name.
void weigh(const Check &C, const MissedSync &Missed, Candidate &Found) {
  const bool IsOpenCL = C.Kernel.Lang == Language::OpenCL;
  const bool Exits = Missed.Others == Instead::Return;
  if (Exits && IsOpenCL) {
    Found.note(
        "OpenCL leaves this undefined, even for work-items that have returned");
  } else if (Exits && Missed.Scope != SyncScope::Grid) {
    Found.note("today's hardware does not wait for threads that have exited");
    return Found.lower();
  }
  if (Missed.Why == Cause::Unseen)
    return Found.lower();
  if (Missed.Why == Cause::Unfollowed) {
    Found.note(
        Missed.ComeInOtherIterations
            ? "all get here in the end, which is safe only if the compiler has "
              "them wait after the loop"
            : "assumes that they do disagree, which warplint cannot work out");
    Found.Level = Severity::Warning;
  } else if (Missed.Why == Cause::Boundary ||
             (Missed.Why == Cause::UnknownOperand &&
              (Exits || Missed.Scope == SyncScope::Warp))) {
    Found.note(
        Missed.Scope == SyncScope::Grid
            ? "it is safe if the whole grid goes one way"
            : fmt::format("it is safe if the bound falls between two {}s",
                          Missed.Scope != SyncScope::Warp ? C.Say.Block
                          : IsOpenCL                      ? "sub-group"
                                                          : "warp"));
    // Lanes that wait for nobody get to their end, and then the call goes on.
    const bool MayHang = Missed.Scope != SyncScope::Warp || IsOpenCL ||
                         Missed.Others == Instead::Wait;
    Found.Level = MayHang ? Severity::Warning : Severity::Note;
  } else if (Missed.LacksWitness) {
    Found.note("assumes that some arguments lead here; we found none");
    Found.Level = Severity::Warning;
  }
}

} // namespace

void checkDivergentBarrier(Check &C) {
  for (const MissedSync &Missed : C.Kernel.MissedSyncs) {
    const bool HasMask =
        Missed.Scope == SyncScope::Warp && C.Kernel.Lang != Language::OpenCL;
    Candidate &Found = C.report(Missed.Where, headline(C, Missed));
    Found.Cause = C.textOf(Missed.Condition);
    const Dim3 &Block = C.Kernel.Launched->Block;
    Found.HoldsForAnyShape = Missed.SplitsFirstPair && Block.count() == Block.X;
    Found.note(describeCondition(C, Missed), Missed.Condition);
    C.noteChain(Found, Missed.Condition);
    C.noteCallers(Found, Missed.InlinedAt);
    if (Missed.Split)
      Found.note(describeSplit(*Missed.Split));
    noteWitness(C, Missed, Found);
    weigh(C, Missed, Found);
    Found.advise(HasMask ? "move the call out of the branch, or take its mask "
                           "from a `__ballot_sync` before the branch"
                         : fmt::format("let every {} reach the barrier, and "
                                       "guard only the work around it",
                                       C.Say.Thread));
    // The barriers behind one condition are one mistake.
    if (llvm::any_of(llvm::drop_end(C.Found), [&](auto &F) {
          return F.Notes.front() == Found.Notes.front() &&
                 F.Message == Found.Message && F.Level == Found.Level;
        }))
      C.Found.pop_back();
  }
}

} // namespace warplint
