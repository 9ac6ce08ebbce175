#include "Execute/Trace.h"

#include "warplint/Support/Assert.h"

namespace warplint {

void Trace::erase(const Mark &From, const Mark &To) {
  auto Erase = [](auto &Events, size_t First, size_t Last) {
    WARPLINT_ASSERT(First <= Last && Last <= Events.size(),
                    "no event was erased since the marks were made");
    Events.erase(Events.begin() + First, Events.begin() + Last);
  };
  Erase(Accesses, From.Accesses, To.Accesses);
  Erase(Branches, From.Branches, To.Branches);
  Erase(Issued, From.Issued, To.Issued);
  Erase(Syncs, From.Syncs, To.Syncs);
  Erase(SyncOps, From.SyncOps, To.SyncOps);
  Erase(Subscripts, From.Subscripts, To.Subscripts);
}

void Trace::scale(const Mark &From, const Mark &To, const ExecutionCount &By) {
  auto Scale = [&](ExecutionCount &Count) {
    Count = {Count.Weight * By.Weight, Count.Counted && By.Counted,
             Count.Sampled || By.Sampled, Count.Guessed || By.Guessed};
  };
  for (size_t I = From.Accesses; I < To.Accesses; ++I)
    Scale(Accesses[I].Count);
  for (size_t I = From.Issued; I < To.Issued; ++I)
    Scale(Issued[I].Count);
  for (size_t I = From.Syncs; I < To.Syncs; ++I)
    Scale(Syncs[I].Count);
  for (size_t I = From.SyncOps; I < To.SyncOps; ++I)
    Scale(SyncOps[I].Count);
}

void Trace::assumeOfMasks(const Mark &From, llvm::StringRef Text) {
  Text = phrase(Text);
  for (AccessEvent &Event : llvm::drop_begin(Accesses, From.Accesses))
    if (Event.MaskPhrase.empty())
      Event.MaskPhrase = Text;
}

} // namespace warplint
