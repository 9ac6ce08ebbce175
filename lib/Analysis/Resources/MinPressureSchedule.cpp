// A step waits until a store or the region's end needs it, unless it frees as
// many registers as it takes: then it goes as soon as it can.

#include "Resources/Schedule.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace warplint {
namespace {

using Kind = Dataflow::Kind;
using Node = Region::Node;

class Scheduler {
public:
  explicit Scheduler(Region &Code)
      : Nodes(Code.Nodes), Shares(Code.Shares), Awaited(Nodes.size()) {
    for (auto [Word, Stays] : Code.Visitors)
      if (Stays)
        Staying.insert(Word);
    for (auto [At, Each] : enumerate(Nodes)) {
      Each.Issue = 0;
      for (auto [Next, ForResult] : Each.Followers)
        Awaited[Next].push_back(At);
      for (WordId Word : Each.Does->Reads) {
        Reads[Word].By.push_back(At);
        ++Reads[Word].NumLeft;
      }
    }
  }

  void run() {
    for (auto [At, Each] : enumerate(Nodes))
      if (Each.Does->Is == Kind::Merge && Each.NumAwaited == 0)
        issue(At);
    for (auto [At, Each] : enumerate(Nodes))
      if (Each.Followers.empty() || Each.Does->Is == Kind::Effect)
        demand(At);
  }

private:
  /// Issues \p Goal after all that it awaits, depth first.
  void demand(unsigned Goal) {
    SmallVector<std::pair<unsigned, unsigned>> Path{{Goal, 0}};
    while (!Path.empty()) {
      const auto [At, NumSeen] = Path.back();
      if (Nodes[At].Issue != 0) {
        Path.pop_back();
      } else if (NumSeen < Awaited[At].size()) {
        ++Path.back().second;
        Path.emplace_back(Awaited[At][NumSeen], 0);
      } else {
        issue(At);
        while (!Candidates.empty())
          if (const unsigned Next = Candidates.pop_back_val();
              costsNothing(Nodes[Next]))
            issue(Next);
      }
    }
  }

  void issue(unsigned At) {
    Nodes[At].Issue = ++Now;
    for (WordId Word : Nodes[At].Does->Reads) {
      Readers &Own = Reads[Word];
      --Own.NumLeft;
      // The last reader may read it twice.
      if (Own.NumLeft == 1 || Own.NumLeft == 2)
        Candidates.append(Own.By);
    }
    for (auto [Next, ForResult] : Nodes[At].Followers)
      if (--Nodes[Next].NumAwaited == 0)
        Candidates.push_back(Next);
  }

  bool costsNothing(const Node &Each) const {
    const Dataflow::Step &S = *Each.Does;
    if (Each.Issue != 0 || Each.NumAwaited != 0 ||
        (S.Is == Kind::Effect && !S.Touches))
      return false;
    double Growth = 0;
    for (double Share : Shares.slice(S.FirstWord, S.NumWords))
      Growth += Share;
    for (WordId Word : S.Reads)
      if (const unsigned NumLeft = Reads.at(Word).NumLeft;
          !Staying.contains(Word) && NumLeft == count(S.Reads, Word))
        Growth -= Shares[Word] / NumLeft;
    return Growth <= 0;
  }

  struct Readers {
    SmallVector<unsigned, 2> By;
    unsigned NumLeft = 0;
  };

  const MutableArrayRef<Node> Nodes;
  const ArrayRef<double> Shares;
  std::vector<SmallVector<unsigned, 3>> Awaited;
  DenseMap<WordId, Readers> Reads;
  DenseSet<WordId> Staying;
  SmallVector<unsigned> Candidates;
  Region::Cycle Now = 0;
};

} // namespace

void scheduleForMinPressure(Region &Code) { Scheduler(Code).run(); }

} // namespace warplint
