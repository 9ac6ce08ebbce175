// A list scheduler. In each cycle it issues the first step whose operands have
// arrived. So later loads overtake the users of earlier ones, and independent
// chains are interleaved, and both keep more words live.

#include "Resources/Schedule.h"

#include "llvm/ADT/STLExtras.h"

#include <queue>

using namespace llvm;

namespace warplint {
namespace {

using Kind = Dataflow::Kind;
using Step = Dataflow::Step;
using Cycle = Region::Cycle;
using Node = Region::Node;
template <typename T>
using LeastFirst = std::priority_queue<T, std::vector<T>, std::greater<>>;

// Typical latencies, in cycles.
constexpr Cycle OfArithmetic = 4;
constexpr Cycle OfSharedMemory = 24;
constexpr Cycle OfGlobalMemory = 200;
/// How long before it is needed arithmetic may be issued.
constexpr Cycle Lead = 12;
/// An access reads its operands some time after it is issued. So as not to wait
/// for that, ptxas leaves their registers alone for this many instructions.
constexpr Cycle AfterGlobalLoad = 6;
constexpr Cycle AfterOtherAccess = 16;

/// The cycles for which a step keeps the warp from issuing another.
Cycle costOf(const Step &S) {
  constexpr Cycle InstructionsPerScratch = 3;
  return S.Is == Kind::Merge ? 0 : 1 + (S.Scratch * InstructionsPerScratch);
}

Cycle latencyOf(const Step &S) {
  if (S.Is == Kind::Arithmetic || S.Is == Kind::Merge || S.NumWords == 0)
    return costOf(S) * OfArithmetic;
  // Shuffles take about as long as shared memory.
  return is_contained({Memory::Shared, Memory::Bank},
                      S.Touches.value_or(Memory::Shared))
             ? OfSharedMemory
             : OfGlobalMemory;
}

void issueAll(MutableArrayRef<Node> Nodes) {
  // By the cycle at which their operands arrive, and in the source's order.
  LeastFirst<std::pair<Cycle, unsigned>> Waiting;
  LeastFirst<unsigned> Ready;
  for (auto [At, Each] : enumerate(Nodes))
    if (Each.NumAwaited == 0)
      Ready.push(At);
  for (Cycle Now = 1; !Waiting.empty() || !Ready.empty();) {
    if (Ready.empty())
      Now = std::max(Now, Waiting.top().first);
    for (; !Waiting.empty() && Waiting.top().first <= Now; Waiting.pop())
      Ready.push(Waiting.top().second);
    Node &Chosen = Nodes[Ready.top()];
    Ready.pop();
    Chosen.Issue = Now;
    for (auto [Next, ForResult] : Chosen.Followers) {
      Node &Follower = Nodes[Next];
      Follower.Issue = std::max(
          Follower.Issue, Now + (ForResult ? latencyOf(*Chosen.Does) : 0));
      if (--Follower.NumAwaited == 0)
        Waiting.emplace(Follower.Issue, Next);
    }
    Now += costOf(*Chosen.Does);
  }
}

/// Arithmetic that frees few registers waits until its result is wanted.
void delayArithmetic(MutableArrayRef<Node> Nodes) {
  for (Node &Each : reverse(Nodes)) {
    const Step &S = *Each.Does;
    if (S.Is != Kind::Arithmetic || Each.Followers.empty() ||
        S.Reads.size() > S.NumWords + 1)
      continue;
    Cycle Wanted = UINT64_MAX;
    for (auto [Next, ForResult] : Each.Followers)
      Wanted = std::min(Wanted, Nodes[Next].Issue);
    if (const Cycle Ahead = latencyOf(S) + Lead; Wanted > Each.Issue + Ahead)
      Each.Issue = Wanted - Ahead;
  }
}

/// Registers are assigned to the instructions as they stand in a line, however
/// long the warp waits between them.
void countInstructions(MutableArrayRef<Node> Nodes) {
  // A routine is longer than its cost, since a run skips its slow path.
  constexpr Cycle LengthPerScratch = 4;
  constexpr Cycle InterleavedRoutines = 3;
  SmallVector<Node *> Order(make_pointer_range(Nodes));
  llvm::sort(Order, [](const Node *A, const Node *B) {
    return std::tie(A->Issue, A) < std::tie(B->Issue, B);
  });
  Cycle Now = 1;
  for (Node *Each : Order) {
    const Step &S = *Each->Does;
    Each->Issue = Now;
    Each->Works = S.Scratch != 0 ? InterleavedRoutines * costOf(S) : 0;
    if (S.Touches)
      Each->Holds = S.Is == Kind::Load && latencyOf(S) == OfGlobalMemory
                        ? AfterGlobalLoad
                        : AfterOtherAccess;
    Now += S.Is == Kind::Merge ? 0 : 1 + (S.Scratch * LengthPerScratch);
  }
}

} // namespace

void scheduleForMaxParallelism(Region &Code) {
  issueAll(Code.Nodes);
  delayArithmetic(Code.Nodes);
  countInstructions(Code.Nodes);
}

} // namespace warplint
