// Holds each access against the size of its array, and its address against its
// width.

#include "Bugs/Readers.h"
#include "Prepare/VariableNames.h"
#include "Values/Arithmetic.h"

#include "llvm/IR/GlobalVariable.h"

using namespace llvm;

namespace warplint {
namespace {

using Located = Addresses::Located;

/// Whether the size or data that leads here may be what keeps \p Index in
/// range.
bool isInDoubt(const PathTrace &Path, EventId Id, bool IsSure,
               const Value *Index, HazardLog &Log) {
  const bool IsTried =
      Log.Trial && (Path.Code.Sources.of(Index) & Dependence::Argument) != 0;
  if (IsSure && !IsTried && !Path.mayBeLimited(Id, Index))
    return false;
  Log.leaveOpen(
      Topic::Bounds, *Path[Id].At,
      IsSure ? "it stays in bounds only if an unknown size is small enough"
             : "it stays in bounds only if the data keeps some threads away");
  return true;
}

void checkOverrun(const PathTrace &Path, EventId Id, HazardLog &Log) {
  const Evidence Seen = *readEvidence(*Path[Id].At);
  if (Seen.Is < Evidence::Kind::OverrunLoad ||
      isInDoubt(Path, Id, Path[Id].IsSure, Path[Id].At->getOperand(0), Log))
    return;
  Hazard *Found = Log.add(Path, Hazard::Kind::OutOfBounds,
                          {Id, firstLane(Path[Id].Active)});
  if (!Found)
    return;
  const std::string Name = sourceNameOf(Seen.Variable);
  const int64_t Stride = std::max<int64_t>(Seen.ElementBytes, 1);
  Found->At.Op = Seen.Is == Evidence::Kind::OverrunStore ? AccessOp::Store
                                                         : AccessOp::Load;
  Found->Memory = Space::Local;
  Found->Touched = {Name, Name, divideFloorSigned(Seen.OffsetBytes, Stride),
                    Seen.VariableBytes / Stride};
  Found->Value = Seen.OffsetBytes;
  Found->Limit = Seen.VariableBytes;
}

/// Whether every value of the unknowns in it keeps an address inside \p Own.
bool alwaysFits(const PathTrace &Path, EventId Id, const Located &At,
                const Extent &Own) {
  const WarpValue &Address =
      *Path.valueOf(Id, Path.operationOf(Id)->Access->Address);
  const Arithmetic Math(const_cast<SymbolTable &>(Path.symbols()), At.Active);
  return At.Is == Located::Kind::Known && At.Bytes &&
         lanesWhere(At.Active, [&](unsigned L) {
           return !Math.rangeOf(Address, L)
                       .within(Own.Begin, Own.End - *At.Bytes);
         }) == 0;
}

void checkRows(const PathTrace &Path, Addresses &Places, EventId Id,
               HazardLog &Log) {
  const Located &At = Places.locate(Id);
  for (const Subscript &Each : Path.operationOf(Id)->Access->Subscripts) {
    const Lanes *Index = Path.numbersOf(Id, Each.Index);
    const LaneMask Outside = lanesWhere(Index ? At.Active : 0, [&](unsigned L) {
      return (*Index)[L] < 0 || (*Index)[L] >= Each.Extent;
    });
    if (Outside == 0 || isInDoubt(Path, Id, At.IsSure, Each.Index, Log))
      continue;
    const unsigned Lane = firstLane(Outside);
    if (Hazard *Found = Log.add(Path, Hazard::Kind::RowOverrun, {Id, Lane})) {
      Spot Row = At.Is == Located::Kind::Known ? At.Spots[Lane]
                                               : Spot{0, 0, At.Object, true};
      Row.Offset -= (*Index)[Lane] * Each.StrideBytes;
      Found->Memory = At.Memory;
      Found->Touched = Places.elementAt(Row, Each.StrideBytes);
      if (Found->Touched.Extent != Each.Extent || Found->Touched.Index != 0)
        Found->Touched.Row = Found->Touched.Variable + "[...]";
      Found->Touched.Index = (*Index)[Lane];
      Found->Touched.Extent = Each.Extent;
    }
  }
}

} // namespace

void checkBounds(const PathTrace &Path, Addresses &Places, EventId Id,
                 HazardLog &Log) {
  const AccessFacts *Facts = Path.operationOf(Id)->Access.get();
  if (!Facts)
    return checkOverrun(Path, Id, Log);
  const Located &At = Places.locate(Id);
  if (At.Active == 0 || At.Object < 0 || Facts->IsUnused || Facts->StaysInside)
    return;
  const std::optional<Extent> &Own = Places.extentOf(At.Object);
  // Only the first block of a grid that is not known surely exists.
  const bool MayNotRun = !Path.How.Grid && Path[Id].Run != 0;
  if (MayNotRun &&
      (At.Memory == Space::Global || !Own || At.Is != Located::Kind::Known ||
       At.Spots[firstLane(At.Active)].IsSymbolic))
    return;
  if (At.Is != Located::Kind::Known ||
      At.Spots[firstLane(At.Active)].IsSymbolic) {
    if (Own && !alwaysFits(Path, Id, At, *Own))
      Log.leaveOpen(
          Topic::Bounds, *Path[Id].At,
          At.Is == Located::Kind::Known
              ? "its index depends on a value that is not known"
              : "its index depends on loaded data, or was not followed");
    return checkRows(Path, Places, Id, Log);
  }
  if (!Own && At.Memory == Space::Shared)
    Log.leaveOpen(Topic::Bounds, *Path[Id].At,
                  "the launch's shared memory size is not known");

  // A copy with a source size may read less than its width.
  const int64_t Bytes =
      Facts->Predicate && At.Memory == Space::Global ? 1 : At.Bytes.value_or(1);
  const LaneMask Outside = lanesWhere(At.Active, [&](unsigned L) {
    return !Places.isInside(At.Spots[L], Bytes);
  });
  if (Outside == 0)
    return MayNotRun ? void() : checkRows(Path, Places, Id, Log);
  if (isInDoubt(Path, Id, At.IsSure, Facts->Address, Log))
    return;
  const unsigned Lane = firstLane(Outside);
  Hazard *Found = Log.add(Path, Hazard::Kind::OutOfBounds, {Id, Lane});
  if (!Found)
    return;
  Spot First = At.Spots[Lane];
  const int64_t Begin = Own ? Own->Begin : Places.startOf(At.Object);
  if (Own && First.Offset >= Begin)
    First.Offset = std::max(First.Offset, Own->End);
  Found->Memory = At.Memory;
  Found->Touched = Places.elementAt(First, Bytes);
  Found->Value = First.Offset - Begin;
  Found->Limit = Own ? Own->End - Begin : 0;
  Found->IsSizedByLaunch = !Own || Own->IsSizedByLaunch;
  if (MayNotRun)
    Found->Premises.push_back({"the grid has this block"});
}

void checkAlignment(const PathTrace &Path, Addresses &Places, EventId Id,
                    HazardLog &Log) {
  const AccessFacts &Facts = *Path.operationOf(Id)->Access;
  const Located &At = Places.locate(Id);
  const int64_t Needed = Facts.AlignBytes;
  // AMD's hardware splits what is not aligned.
  if (Needed == 1 || At.Is != Located::Kind::Known || At.Active == 0 ||
      !At.IsSure || Facts.IsUnused || Path.GPU.Amd)
    return;
  const WarpValue &Address = *Path.valueOf(Id, Facts.Address);
  const MemoryObject *Object =
      At.Object >= 0 ? &Path.Code.Objects[At.Object] : nullptr;
  // A constant may make up for an unknown that is not aligned. Two lanes with
  // the same unknown cannot both be right if they disagree.
  const bool IsAbsolute = all_of(Address.Terms, [&](const Term &T) {
    return lanesWhere(At.Active, [&](unsigned L) {
             return productOfMultiples(T.Factor[L],
                                       Path.symbols()[T.Id].Multiple) %
                        Needed !=
                    0;
           }) == 0;
  });
  const int64_t Start = Object ? Places.startOf(At.Object) : 0;
  const bool IsPlaced =
      Object && At.Memory == Space::Global && Places.extentOf(At.Object);
  const int64_t Shift = IsPlaced ? -Places.extentOf(At.Object)->Begin : 0;
  const Spot &Leader = At.Spots[firstLane(At.Active)];
  const auto Disagrees = [&](unsigned L) {
    return At.Spots[L].Region == Leader.Region &&
           (At.Spots[L].Offset - Leader.Offset) % Needed != 0;
  };
  // We only guess where an array lies, and code may round that address up.
  LaneMask Wrong = lanesWhere(IsAbsolute ? At.Active : 0, [&](unsigned L) {
    const int64_t Offset = At.Spots[L].Offset + Shift;
    return Offset % Needed != 0 && (Offset - Start) % Needed != 0;
  });
  if (Wrong == 0)
    Wrong = lanesWhere(At.Active, Disagrees);
  if (Wrong == 0 || (Log.Trial && (Path.Code.Sources.of(Facts.Address) &
                                   Dependence::Argument) != 0))
    return;
  const unsigned Lane = firstLane(Wrong);
  if (Hazard *Found = Log.add(Path, Hazard::Kind::Misaligned, {Id, Lane})) {
    Found->Memory = At.Memory;
    Found->Touched = Places.elementAt(At.Spots[Lane], Facts.WidthBytes);
    Found->Value = At.Spots[Lane].Offset + Shift -
                   (IsAbsolute ? Start : Leader.Offset + Shift);
    Found->Limit = Needed;
    Found->WidthBytes = At.Bytes.value_or(0);
  }
}

} // namespace warplint
