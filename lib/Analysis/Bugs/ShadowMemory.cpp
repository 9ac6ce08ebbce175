// The cells, and what each access does to them. Races.cpp judges the pairs.

#include "Bugs/ShadowMemory.h"

#include "warplint/Hardware/Sizes.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace warplint {

using Located = Addresses::Located;

ShadowMemory::ShadowMemory(const PathTrace &Path, Addresses &Places,
                           HazardLog &Log)
    : Path(Path), Places(Places), Log(Log) {
  Grain.fill(WidestAccessBytes);
  if (Path.How.Block.count() > Path.GPU.MaxThreadsPerBlock)
    AlwaysFilled.insert(NoObject);
  survey();
}

void ShadowMemory::survey() {
  const MemoryObjects &Objects = Path.Code.Objects;
  std::vector<bool> WasRun(Path.Ops.List.size());
  bool HasAssumed = false;
  std::vector<std::tuple<ObjectId, Space, int64_t>> Widths;
  for (EventId Id = 0; Id < Path.Events.Path.size(); ++Id) {
    HasAssumed |= Path[Id].Is == PathEvent::Kind::Assumption;
    const Operation *Op = Path.operationOf(Id);
    if (!Op || !Op->Access)
      continue;
    const AccessFacts &Facts = *Op->Access;
    const ObjectId Object = Path.valueOf(Id, Facts.Address)->Object;
    if (Facts.Op != AccessOp::Load)
      Written.insert(Object);
    if (!WasRun[Path[Id].Id] && !isBulk(Facts.Instruction))
      Widths.emplace_back(Object,
                          Object >= 0 ? Objects[Object].Memory : Space::Global,
                          Facts.AlignBytes);
    WasRun[Path[Id].Id] = true;
  }
  for (const auto &[Object, Memory, Bytes] : Widths)
    if (Memory != Space::Global || Written.contains(Object))
      Grain[static_cast<size_t>(Memory)] =
          std::min(Grain[static_cast<size_t>(Memory)], Bytes);

  const auto Fill = [&](const Value *Address, Space Memory) {
    if (const ObjectId Id = Objects.trace(Address); Id >= 0)
      return void(AlwaysFilled.insert(Places.canonical(Id)));
    for (ObjectId Id = 0; Id < Objects.size(); ++Id)
      if (Objects[Id].Memory == Memory)
        AlwaysFilled.insert(Id);
  };
  for (auto [Index, Op] : enumerate(Path.Ops.List))
    // Another path, or another block, may make this store.
    if (Op.Access && Op.Access->Initializes &&
        ((HasAssumed && !WasRun[Index]) || Op.Access->Distributed))
      Fill(Op.Access->Address,
           Op.Access->Distributed ? Space::Shared : Op.Access->Memory);
    else if (Op.Is == Operation::Kind::Unknown)
      AlwaysFilled.insert(NoObject);
    else if (Op.Is == Operation::Kind::Sync &&
             Op.Sync.Op == SyncOp::TensorMemoryAlloc)
      Fill(Op.Sync.Subject, Space::Shared);
  for (const Instruction &I : instructions(Path.Code.Kernel))
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && is_contained({Builtin::Harmless, Builtin::Opaque},
                             classifyCall(*Call).Kind))
      for (const Value *Operand : Call->args())
        if (Operand->getType()->isPointerTy() && Objects.trace(Operand) >= 0) {
          Fill(Operand, Space::Generic);
          if (isa<MemIntrinsic>(Call) &&
              Objects[Objects.trace(Operand)].Memory == Space::Shared)
            Log.leaveOpen(Topic::Bounds, I,
                          "a copy or fill of this length is not followed");
        }
  for (ObjectId Id = 0; Id < Objects.size(); ++Id)
    if (Objects[Id].Escapes)
      AlwaysFilled.insert(Id);
}

void ShadowMemory::replay(unsigned Run) {
  IsWhole = all_of(Path.Runs[Run],
                   [](const WarpRange &Warp) { return Warp.Present != 0; });
  OnChip.clear();
  LastWrite.clear();
  LastPage = nullptr;
  Filled = AlwaysFilled;
  Data.reset();
  if (Path.Ops.FollowsData && IsWhole)
    Data.emplace(Path, Log);
  // What a part of a block fails to synchronise is nobody's fault.
  HazardLog Ignored = Log.emptyCopy();
  Sync.emplace(Path, Run, IsWhole ? Log : Ignored);
  Sync->replay([&](EventId Id) { visit(Id); });
  Sync.reset();
}

void ShadowMemory::forgetWrittenIn(const Loop &L) {
  for (const Operation &Op : Path.Ops.List)
    if (Op.Access && Op.Access->Initializes && L.contains(Op.I))
      Filled.insert(
          Places.canonical(Path.Code.Objects.trace(Op.Access->Address)));
}

void ShadowMemory::visit(EventId Id) {
  const PathEvent &Event = Path[Id];
  const Operation *Op = Path.operationOf(Id);
  if (Event.Is == PathEvent::Kind::Skip)
    forgetWrittenIn(
        *Path.Code.Loops.getLoopFor(Path.Code.Blocks[Event.Id].Source));
  if (!Op || !Op->Access) {
    Log.WantsData |=
        Op && Op->Is == Operation::Kind::Evidence && isa<FreezeInst>(Op->I);
    return Data ? Data->visit(Id) : void();
  }
  const AccessFacts &Facts = *Op->Access;
  const ObjectId Object = Path.valueOf(Id, Facts.Address)->Object;
  const bool IsOnChip =
      Object >= 0 && is_contained({Space::Shared, Space::Local},
                                  Path.Code.Objects[Object].Memory);
  const bool IsFollowed =
      IsOnChip ? IsWhole
               : Written.contains(Object) && !isBulk(Facts.Instruction);
  if (!IsFollowed && !Data)
    return;
  const Located &At = Places.locate(Id);
  if (At.Is != Located::Kind::Known || !At.Bytes)
    noteUnknown(Id, Facts, At);
  forEachLane(At.Active, [&](unsigned L) {
    Touch Now{Facts,
              At,
              {Id, static_cast<uint8_t>(L), At.Is == Located::Kind::Guessed,
               Sync->mayFollowOtherBlocks()}};
    if (Facts.Op != AccessOp::Load)
      Now.Stored = identityOfStore({Id, L}, Facts, At.Memory);
    if (IsFollowed && At.Is != Located::Kind::Unknown &&
        Places.isInside(At.Spots[L], At.Bytes.value_or(1)))
      touch(Now);
    else if (Data && Facts.Op != AccessOp::Store)
      Data->setResult({Id, L}, loaded(Now, {}));
  });
  if (Facts.Op != AccessOp::Load && At.Active != 0)
    LastWrite[Places.canonical(At.Object)] = {
        Id, static_cast<uint8_t>(firstLane(At.Active))};
}

void ShadowMemory::noteUnknown(EventId Id, const AccessFacts &Facts,
                               const Located &At) {
  const ObjectId Object = Places.canonical(At.Object);
  if (At.Active == 0 || !IsWhole ||
      (Facts.Instruction == MemoryInstruction::MatrixOperand &&
       At.Is == Located::Kind::Known))
    return;
  if (Facts.Initializes && At.Memory != Space::Global)
    Filled.insert(Object);
  if (At.Memory == Space::Local || At.Memory == Space::Constant ||
      At.Is == Located::Kind::Known)
    return;
  const Mark Last = LastWrite.lookup(Object);
  const bool MayMeetWrite =
      Last &&
      !(Facts.IsAtomic && Path.operationOf(Last.Event)->Access->IsAtomic) &&
      Sync->precedence(Last.moment(), {Id, Last.Lane + 1U}, At.Memory) !=
          Precedence::Before;
  if (Facts.Distributed)
    Log.leaveOpen(Topic::Race, *Path[Id].At,
                  "it reaches another block's shared memory");
  else if (MayMeetWrite || (Facts.Op == AccessOp::Store && !Facts.IsAtomic))
    Log.leaveOpen(Topic::Race, *Path[Id].At,
                  "its address depends on loaded data, or was not followed");
}

Datum ShadowMemory::identityOfStore(Moment At, const AccessFacts &Facts,
                                    Space Memory) {
  const PathEvent &Event = Path[At.Event];
  if (Data && Facts.Instruction == MemoryInstruction::AsyncCopy) {
    // The marker of its source comes just before it.
    const Instruction *Source = Event.At->getPrevNode();
    while (Source &&
           !(isa<CallBase>(Source) &&
             classifyCall(*cast<CallBase>(Source)).Kind == Builtin::Access))
      Source = Source->getPrevNode();
    return Source ? Data->valueOf(At, Source) : Datum();
  }
  if (Data)
    return Data->store(At, Facts, Memory);
  if (isa_and_present<Constant>(Facts.Stored))
    return {hash_value(Facts.Stored) | 1};
  if (!Facts.Stored || (Path.Code.Sources.of(Facts.Stored) &
                        (Dependence::Thread | Dependence::ThreadChoice)) != 0)
    return {};
  return {hash_combine(Event.At, Event.Run, Event.Turns) | 1};
}

ShadowMemory::Cell &ShadowMemory::cellAt(Space Memory, uint64_t Region,
                                         int64_t Index) {
  const std::tuple Key(Memory, Region, divideFloorSigned(Index, PageCells));
  if (!LastPage || Key != LastKey) {
    std::unique_ptr<Page> &Found =
        (Memory == Space::Shared || Memory == Space::Local
             ? OnChip
             : Global)[{Region, std::get<2>(Key)}];
    if (!Found)
      Found = std::make_unique<Page>();
    LastKey = Key;
    LastPage = Found.get();
  }
  return (*LastPage)[mod(Index, PageCells)];
}

void ShadowMemory::touch(const Touch &Now) {
  const Spot &At = Now.At.Spots[Now.Own.Lane];
  const Space Memory = Now.At.Memory;
  const int64_t Size = Grain[static_cast<size_t>(Memory)];
  const int64_t First = divideFloorSigned(At.Offset, Size);
  constexpr int64_t MostBytes = 256 << 10;
  const int64_t Count =
      divideCeilSigned(At.Offset + std::clamp<int64_t>(Now.At.Bytes.value_or(1),
                                                       1, MostBytes),
                       Size) -
      First;
  const uint64_t Region =
      Memory != Space::Local
          ? At.Region
          : uint64_t{hash_combine(At.Region, At.Object,
                                  Path[Now.Own.Event].Warp, Now.Own.Lane)};
  // A store at an unknown offset may be to any cell.
  if (Now.Facts.Initializes && At.IsSymbolic && Memory != Space::Global)
    Filled.insert(Places.canonical(At.Object));

  SmallVector<const Cell *, 8> Cells;
  if (Now.Facts.Op != AccessOp::Store) {
    for (int64_t I = 0; I < Count; ++I)
      Cells.push_back(&cellAt(Memory, Region, First + I));
    const Datum Result = loaded(Now, Cells);
    if (Data)
      Data->setResult(Now.Own.moment(), Result);
  }
  for (int64_t I = 0; I < Count; ++I) {
    Spot Own = At;
    Own.Offset += I * Size;
    if (Now.Facts.Op == AccessOp::Load) {
      read(*const_cast<Cell *>(Cells[I]), Now, Own);
      continue;
    }
    Datum Content = Now.Stored;
    Content.Identity += Content.Identity != 0 ? 2 * I : 0;
    write(cellAt(Memory, Region, First + I), Now, Own, Content);
  }
}

Datum ShadowMemory::loaded(const Touch &Now, ArrayRef<const Cell *> Cells) {
  const Located &Where = Now.At;
  const Moment Reader = Now.Own.moment();
  const Spot &At = Where.Spots[Reader.Lane];
  const bool IsKnown = Where.Is == Located::Kind::Known;
  const bool IsOnChip =
      Where.Memory == Space::Shared || Where.Memory == Space::Local;
  const bool IsUnwritten =
      IsOnChip && IsKnown && Where.IsSure && !At.IsSymbolic && !Cells.empty() &&
      !Now.Facts.IsUnused &&
      Now.Facts.Instruction <= MemoryInstruction::Atomic &&
      !Now.Facts.IsCollective && !Now.Facts.Initializes &&
      none_of(Cells, [](const Cell *Each) { return Each->IsInitialized; });
  const bool IsUndefined = IsUnwritten &&
                           !Filled.contains(Places.canonical(At.Object)) &&
                           !Filled.contains(NoObject) && !Log.Trial &&
                           !Path.mayBeLimited(Reader.Event, Now.Facts.Address);
  if (IsUnwritten && !IsUndefined)
    Log.leaveOpen(Topic::Initialization, *Path[Reader.Event].At,
                  "what it reads is written only by stores that were not "
                  "followed, if at all");
  Log.WantsData |= IsUndefined;
  if (!Data)
    return {};
  if (IsUndefined)
    return {0, Data->undefined(Reader, {.Is = Hazard::Kind::Uninitialized,
                                        .Memory = Where.Memory,
                                        .Touched = Places.elementAt(
                                            At, Where.Bytes.value_or(1))})};
  if (Now.Facts.Op == AccessOp::Atomic)
    return {hash_combine(Reader.Event, Reader.Lane) | 1};
  if (!IsKnown)
    return {
        combineIdentities(Data->valueOf(Reader, Now.Facts.Address).Identity, 1),
        Data->valueOf(Reader, Now.Facts.Address).Undefined};
  if (Cells.empty() || !Cells[0]->Write)
    return {IsOnChip ? 0 : uint64_t{hash_combine(At.Region, At.Offset)} | 1};
  Datum Result = Cells[0]->Content;
  for (auto [Index, Each] : enumerate(Cells.drop_front())) {
    if (Each->Content.Identity !=
        Cells[0]->Content.Identity + (2 * (Index + 1)))
      Result.Identity =
          combineIdentities(Result.Identity, Each->Content.Identity);
    if (Each->Content.Undefined == 0)
      Result.Undefined = 0;
  }
  if (Filled.contains(Places.canonical(At.Object)) || Now.Facts.IsCollective)
    Result.Undefined = 0;
  return Result;
}

void ShadowMemory::read(Cell &Here, const Touch &Now, const Spot &At) {
  if (Now.At.Memory == Space::Local)
    return;
  if (!hasLane(Here.Rewriters, Path[Now.Own.Event].Warp))
    check(Here.Write, Now, At);
  for (const Mark &Each : Here.Updates)
    check(Each, Now, At);
  // The tensor cores read for a time that we do not follow.
  if (Now.Facts.Instruction != MemoryInstruction::MatrixOperand)
    remember(Here.Reads, Now);
}

void ShadowMemory::write(Cell &Here, const Touch &Now, const Spot &At,
                         Datum Content) {
  Here.IsInitialized |= Now.Facts.Initializes && !Now.Own.IsGuessed;
  const bool IsPlain = Now.Facts.Op == AccessOp::Store && !Now.Own.IsGuessed;
  if (IsPlain && Here.Write && Content.Identity != 0 &&
      Content.Identity == Here.Content.Identity) {
    Here.Rewriters |= 1U << Path[Now.Own.Event].Warp;
    return;
  }
  if (Now.At.Memory != Space::Local) {
    check(Here.Write, Now, At,
          IsPlain && (Content.Identity == 0 || Here.Content.Identity == 0));
    for (const Marks *Last : {&Here.Reads, &Here.Updates})
      for (const Mark &Each : *Last)
        check(Each, Now, At);
  }
  if (IsPlain) {
    Here = {.Write = Now.Own,
            .Reads = Here.Reads,
            .Updates = Here.Updates,
            .Content = Content,
            .IsInitialized = true};
    return;
  }
  if (Now.At.Memory != Space::Local)
    remember(Here.Updates, Now);
  Here.Rewriters = 0;
  Here.Content.Identity = hash_combine(Now.Own.Event, Now.Own.Lane) | 1;
  if (Now.Facts.Initializes)
    Here.Content.Undefined = 0;
}

void ShadowMemory::remember(Marks &Last, const Touch &Now) {
  if (Sync->trustIn(Path[Now.Own.Event].Warp) == Order::Trust::None)
    return;
  // Of two that may still race, keep the one from further away.
  const auto Distance = [&](const Mark &Other) {
    if (!Other || (Other.IsGuessed && !Now.Own.IsGuessed) ||
        comesBefore(Other, Now))
      return 0;
    const PathEvent &Theirs = Path[Other.Event];
    const PathEvent &Own = Path[Now.Own.Event];
    return Theirs.Run != Own.Run ? 3 : Theirs.Warp != Own.Warp ? 2 : 1;
  };
  if (Last[0] && Distance(Last[0]) > Distance(Last[1]))
    Last[1] = Last[0];
  Last[0] = Now.Own;
}

} // namespace warplint
