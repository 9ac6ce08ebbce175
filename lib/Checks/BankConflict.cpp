// bank-conflict: lanes that need different words of one bank take turns.

#include "Layout/Advice.h"
#include "Phrases.h"
#include "Traffic.h"
#include "warplint/Hardware/Memory.h"
#include "warplint/Hardware/Sizes.h"

#include <set>

namespace warplint {
namespace {

/// The lanes that need different words of the busiest bank.
struct Collision {
  uint64_t Lanes = 0;
  std::vector<int64_t> Words;
};

Collision findCollision(const Access &A, const Target &GPU) {
  const LaneOffsets &Offsets = A.WorstRequest->Offsets;
  // Wide accesses are served a few lanes at a time, and only those collide.
  const LaneGroups Groups =
      sharedLaneGroups(GPU, A.Instruction, A.WidthBytes, Offsets);
  const unsigned NumBanks = sharedBanks(GPU, A.Instruction, A.WidthBytes);
  std::map<std::pair<size_t, int64_t>, Collision> Banks;
  for (auto [Lane, Offset] : llvm::enumerate(Offsets)) {
    if (!Offset)
      continue;
    const int64_t Word = *Offset / WordBytes;
    const size_t Group =
        llvm::find_if(Groups,
                      [Bit = uint64_t{1} << Lane](uint64_t Lanes) {
                        return (Lanes & Bit) != 0;
                      }) -
        Groups.begin();
    Collision &Bank = Banks[{Group, Word & (NumBanks - 1)}];
    if (A.Instruction == MemoryInstruction::Atomic ||
        !llvm::is_contained(Bank.Words, Word)) {
      Bank.Lanes |= uint64_t{1} << Lane;
      Bank.Words.push_back(Word);
    }
  }
  return llvm::max_element(Banks,
                           [](const auto &X, const auto &Y) {
                             return X.second.Words.size() <
                                    Y.second.Words.size();
                           })
      ->second;
}

/// Whether the compiler has cut the access down to the part that is used, which
/// takes no more passes than the whole element would with no conflict.
bool isOnlyNarrowed(const Check &C, const Access &A) {
  const auto Written =
      llvm::find_if(C.Facts.Accesses, [&](const AccessExpr &Expr) {
        return Expr.Where == A.Where && Expr.Bytes > A.WidthBytes;
      });
  if (Written == C.Facts.Accesses.end() || Written->Bytes > WidestAccessBytes)
    return false;
  double Passes = 0;
  for (const Access &Part : C.Kernel.Accesses)
    if (Part.Where == A.Where && Part.InlinedAt == A.InlinedAt &&
        Part.Op == A.Op)
      Passes +=
          Part.Transactions.value_or(0) * Part.Detail.Weight / A.Detail.Weight;
  return Passes <=
         A.Detail.ActiveLanes * Written->Bytes / (C.GPU.NumBanks * WordBytes);
}

void noteDeclaration(Check &C, Candidate &Found, const Access &A) {
  const auto Array = llvm::find_if(C.Facts.SharedArrays, [&](const auto &S) {
    return S.Symbol == A.Detail.ArraySymbol;
  });
  if (Array == C.Facts.SharedArrays.end())
    return;
  Found.Array = Array->Where;
  if (Array->Extents.size() < 2 || !Array->LastExtent)
    return;
  const uint64_t RowBytes = Array->Extents.back() * Array->ElementBytes;
  Found.note(fmt::format("rows are {} apart{}", inBytes(RowBytes),
                         RowBytes % (C.GPU.NumBanks * WordBytes) == 0
                             ? ", so every row starts in the same bank"
                             : ""),
             Array->LastExtent);
}

} // namespace

void checkBankConflict(Check &C) {
  for (const SlowAccesses &Cause : findSlowAccesses(C.Kernel, Space::Shared)) {
    const Access &A = Cause.worst();
    if (isOnlyNarrowed(C, A))
      continue;
    const Witness &Worst = *A.WorstRequest;
    const std::string Degree =
        decimal(static_cast<double>(Worst.Transactions) / Worst.Ideal);
    const std::string Mean = decimal(*A.factor());
    Candidate &Found = C.report(
        A, fmt::format("{}{}-way bank conflict when {} {}{}",
                       Mean == Degree ? "" : "up to ", Degree, gerundOf(A.Op),
                       targetOf(A),
                       Mean == Degree ? "" : " (" + Mean + "-way on average)"));
    Found.Cost = Cause.Excess;

    const Collision Bank = findCollision(A, C.GPU);
    const bool OneWord =
        std::set(Bank.Words.begin(), Bank.Words.end()).size() == 1;
    Found.Label =
        OneWord ? fmt::format("{} lanes {} one word in turn", Bank.Words.size(),
                              verbOf(A.Op))
                : fmt::format("{0} lanes {1} {0} different words of one bank",
                              Bank.Words.size(), verbOf(A.Op));
    noteDeclaration(C, Found, A);
    Cause.noteOthers(C, Found);
    Found.note(fmt::format("{}, {} {} {}, taking {} passes instead of {}",
                           momentOf(Worst), listLanes(Bank.Lanes), verbOf(A.Op),
                           OneWord ? fmt::format("word {}", Bank.Words[0])
                                   : "words " + listNumbers(Bank.Words),
                           Worst.Transactions, Worst.Ideal));
    if (Worst.Ideal > 1)
      Found.note(whySeveralPasses(A.WidthBytes, Worst.Ideal));
    if (!A.Detail.LaneStride.empty() && !OneWord)
      Found.note(describeStride(A.Detail.LaneStride));

    const double Share = C.shareOfTraffic(Cause.Excess);
    const bool Costly =
        Share >= C.threshold(Threshold::ConflictShare) ||
        (*A.factor() >= C.threshold(Threshold::ConflictDegree) &&
         Share >= C.threshold(Threshold::LeastTrafficShare));
    Found.Saved = Cause.Saved;
    C.preferThresholds(Found,
                       {Threshold::ConflictShare, Threshold::ConflictDegree,
                        Threshold::LeastTrafficShare},
                       Costly);
    // An unknown stride may as well be odd, and then there is no conflict.
    if (A.Detail.StrideUnknown || A.Detail.LanesUnknown)
      Found.lower();
    else
      Found.LayoutAdvice = adviseOnLayout(C, A);
  }
}

} // namespace warplint
