#include "Resources/Region.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace warplint {

using Kind = Dataflow::Kind;

Region::Region(const Dataflow &Flow, ArrayRef<StepId> Steps,
               ArrayRef<Visitor> Visitors, ArrayRef<double> Shares)
    : Visitors(Visitors), Shares(Shares), Flow(Flow) {
  for (StepId Id : Steps)
    add(Id);
}

void Region::add(StepId Id) {
  const Dataflow::Step &S = Flow.Steps[Id];
  const unsigned Own = Nodes.size();
  Nodes.push_back({&S});
  auto Await = [&](unsigned Earlier, bool ForResult) {
    Nodes[Earlier].Followers.emplace_back(Own, ForResult);
    ++Nodes[Own].NumAwaited;
  };
  for (WordId Word : S.Reads)
    if (const auto Made = Index.find(Flow.Words[Word].Definition);
        Made != Index.end())
      Await(Made->second, true);
  Index[Id] = Own;
  // No access overtakes a write that may be to the same place.
  for (Memory Space : {Memory::Global, Memory::Shared, Memory::Local}) {
    if (S.Touches != Space && S.Touches != Memory::Any)
      continue;
    Writes &Seen = Written[static_cast<unsigned>(Space)];
    const bool IsApart =
        Seen.Last && S.Base && Nodes[*Seen.Last].Does->Base == S.Base;
    const std::optional<unsigned> Elsewhere =
        IsApart ? Seen.LastElsewhere : Seen.Last;
    if (const auto Earlier = S.Is == Kind::Effect ? Seen.Last : Elsewhere)
      Await(*Earlier, false);
    if (S.Is == Kind::Effect)
      Seen = {Own, Elsewhere};
  }
}

double Region::peak() const {
  // A routine needs its scratch registers for part of its time.
  constexpr double ScratchShare = 0.5;
  DenseMap<WordId, Cycle> LastRead;
  std::vector<std::pair<Cycle, double>> Changes;
  for (const Node &Each : Nodes) {
    for (WordId Word : Each.Does->Reads)
      if (Each.Does->Is != Kind::Merge ||
          Flow.Blocks[Each.Does->Block].Loop != Each.Does->Block)
        LastRead[Word] = std::max(LastRead[Word], Each.Issue + Each.Holds);
    if (Each.Works != 0) {
      Changes.emplace_back(Each.Issue, Each.Does->Scratch * ScratchShare);
      Changes.emplace_back(Each.Issue + Each.Works,
                           Each.Does->Scratch * -ScratchShare);
    }
  }
  for (auto [Word, Stays] : Visitors) {
    const auto Made = Index.find(Flow.Words[Word].Definition);
    const Cycle From = Made == Index.end() ? 0 : Nodes[Made->second].Issue;
    Changes.emplace_back(From, Shares[Word]);
    if (const auto Read = LastRead.find(Word); !Stays && Read != LastRead.end())
      Changes.emplace_back(std::max(From, Read->second), -Shares[Word]);
  }
  llvm::sort(Changes);
  double Live = 0;
  double Most = 0;
  for (auto [When, Change] : Changes)
    Most = std::max(Most, Live += Change);
  return Most;
}

void forEachRegion(const Dataflow &Flow, const Survivors &Left,
                   ArrayRef<double> Shares,
                   function_ref<void(Region &, double Passing)> Visit) {
  auto RegionOf = [&](Position At) -> size_t {
    return upper_bound(Flow.Regions, At) - Flow.Regions.begin() - 1;
  };
  const size_t Count = Flow.Regions.size();
  std::vector<std::vector<StepId>> Members(Count);
  for (StepId Id : Left.Steps)
    Members[RegionOf(Flow.Steps[Id].At)].push_back(Id);

  std::vector<std::vector<Region::Visitor>> Visitors(Count);
  // The changes, from region to region, in what is live throughout.
  std::vector<double> Passing(Count + 1);
  auto Note = [&](size_t In, WordId Word, bool Stays) {
    if (Visitors[In].empty() || Visitors[In].back().Word != Word)
      Visitors[In].push_back({Word});
    Visitors[In].back().Stays |= Stays;
  };
  for (const Stretch &Each : Left.Stretches) {
    const size_t First = RegionOf(Each.From);
    const size_t Last = RegionOf(Each.To);
    Note(First, Each.Word, First != Last);
    if (First == Last)
      continue;
    Passing[First + 1] += Shares[Each.Word];
    Passing[Last] -= Shares[Each.Word];
    if (Each.To != Flow.Regions[Last])
      Note(Last, Each.Word, false);
  }

  double Through = 0;
  for (size_t In = 0; In < Count; ++In) {
    Through += Passing[In];
    llvm::sort(Members[In], [&](StepId A, StepId B) {
      return std::pair(Flow.Steps[A].At, A) < std::pair(Flow.Steps[B].At, B);
    });
    Region Own(Flow, Members[In], Visitors[In], Shares);
    Visit(Own, Through);
  }
}

} // namespace warplint
