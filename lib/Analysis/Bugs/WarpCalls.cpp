// Holds warp calls against their masks, and against the size of the warp.

#include "Bugs/Readers.h"
#include "Execute/WarpEvaluator.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr unsigned HalfWave = 32;

/// The distance or lane, and the operand that holds the width.
std::pair<const Lanes *, const Lanes *> operandsOf(const PathTrace &Path,
                                                   EventId Id) {
  const auto &Call = *cast<CallBase>(Path[Id].At);
  return {Path.numbersOf(Id, Call.getArgOperand(Call.arg_size() - 2)),
          Path.numbersOf(Id, Call.getArgOperand(Call.arg_size() - 1))};
}

/// Whether the kernel cuts its threads into groups of \p Size.
bool countsInGroupsOf(const Program &Code, uint64_t Size) {
  using namespace PatternMatch;
  return any_of(instructions(Code.Kernel), [&](const Instruction &I) {
    return (Code.Sources.of(&I) & (Dependence::Thread | Dependence::Memory)) !=
               0 &&
           (Code.Sources.of(&I) & Dependence::Memory) == 0 &&
           (match(&I, m_IRem(m_Value(), m_SpecificInt(Size))) ||
            match(&I, m_IDiv(m_Value(), m_SpecificInt(Size))) ||
            match(&I, m_And(m_Value(), m_SpecificInt(Size - 1))) ||
            match(&I, m_Shr(m_Value(), m_SpecificInt(Log2_64(Size)))));
  });
}

/// Whether some use keeps the low half of \p Mask, and none takes the high one.
bool losesUpperLanes(const Instruction &Mask) {
  return Mask.getType()->isIntegerTy(64) && !Mask.use_empty() &&
         any_of(Mask.users(), IsaPred<TruncInst>) &&
         none_of(Mask.users(), [](const User *By) {
           return cast<Instruction>(By)->isShift();
         });
}

class WarpReader {
public:
  WarpReader(const PathTrace &Path, const WarpRange &Warp, HazardLog &Log)
      : Path(Path), Log(Log), HasUpperLanes((Warp.Present >> HalfWave) != 0) {}

  void read(EventId Id) {
    const Operation &Op = *Path.operationOf(Id);
    if (Op.Is == Operation::Kind::LaneShift)
      return checkShift(Id);
    if (Op.Call.HasMask)
      checkMask(Id);
    if (Op.Call.Kind == Builtin::Shuffle)
      checkShuffle(Id);
    else if ((Path[Id].Active >> HalfWave) != 0 && losesUpperLanes(*Op.I))
      report(Hazard::Kind::TruncatedMask, Id, HalfWave, 0);
  }

  /// A reduction from 16 down leaves two results in a wave of 64.
  void finish() {
    constexpr uint64_t Ladder = HalfWave - 1;
    if (HasUpperLanes && Distances == Ladder && !treatsHalvesApart())
      report(Hazard::Kind::HalfWaveReduction, Widest, 0, HalfWave / 2);
  }

private:
  void report(Hazard::Kind Is, EventId Id, unsigned Lane, int64_t Value,
              std::optional<int64_t> Limit = std::nullopt) {
    if (Hazard *Found = Log.add(Path, Is, {Id, Lane})) {
      Found->Value = Value;
      Found->Limit = Limit.value_or(Path.GPU.WarpLanes);
    }
  }

  bool treatsHalvesApart() {
    if (!Halves)
      Halves =
          Path.How.Block.X == HalfWave || countsInGroupsOf(Path.Code, HalfWave);
    return *Halves;
  }

  void checkMask(EventId Id) {
    const Lanes *Masks = Path.numbersOf(Id, Path[Id].At->getOperand(0));
    if (!Masks)
      return;
    const LaneMask All = firstLanes(Path.GPU.WarpLanes);
    const LaneMask Outside = lanesWhere(
        Path[Id].Active, [&](unsigned L) { return !hasLane((*Masks)[L], L); });
    if (Outside == 0)
      return;
    if (!Path[Id].IsSure)
      return Log.leaveOpen(
          Topic::Masks, *Path[Id].At,
          "the data must keep the lanes away that its mask leaves out");
    const unsigned Lane = firstLane(Outside);
    const LaneMask Mask = (*Masks)[Lane] & All;
    report(Mask == firstLanes(HalfWave) ? Hazard::Kind::NarrowMask
                                        : Hazard::Kind::OutsideMask,
           Id, Lane, Lane, static_cast<int64_t>(Mask));
  }

  void checkShuffle(EventId Id) {
    const auto [Operand, Control] = operandsOf(Path, Id);
    if (!Operand || !Control)
      return;
    const LaneMask Active = Path[Id].Active;
    const auto Kind =
        static_cast<ShuffleKind>(Path.operationOf(Id)->Call.Detail);
    const int64_t Amount = (*Operand)[firstLane(Active)];
    const bool IsWhole = Control->isUniform() && ((*Control)[0] >> 8) == 0;
    if (Kind == ShuffleKind::Index) {
      // The upper half asks for a lane of its own "warp", and gets the lower's.
      const LaneMask Upper = Active & ~firstLanes(HalfWave);
      if (IsWhole && Upper != 0 && Operand->isUniform() && Amount < HalfWave &&
          treatsHalvesApart() &&
          !countsInGroupsOf(Path.Code, Path.GPU.WarpLanes))
        report(Hazard::Kind::HalfWaveBroadcast, Id, firstLane(Upper), Amount);
    } else if (Kind != ShuffleKind::Up && Operand->isUniform() &&
               Amount >= Path.GPU.WarpLanes && Amount <= 2 * HalfWave &&
               Path[Id].IsSure) {
      report(Hazard::Kind::ShuffleBeyondWarp, Id, firstLane(Active), Amount);
    } else if (IsWhole && Operand->isUniform() && isPowerOf2_64(Amount)) {
      Distances |= (Active >> HalfWave) != 0 ? Amount : 0;
      if (Amount == HalfWave / 2)
        Widest = Id;
    }
    if (const std::optional<Lanes> From =
            Path[Id].IsSure ? sourceLanesOf(Path, Id) : std::nullopt)
      Log.WantsData |=
          lanesWhere(Active, [&](unsigned L) {
            return !hasLane(Active & partnersOf(Path, Id, L), (*From)[L]);
          }) != 0;
  }

  /// `1u << lane`
  void checkShift(EventId Id) {
    const Lanes *By = Path.numbersOf(Id, Path[Id].At->getOperand(1));
    const LaneMask Beyond =
        lanesWhere(By ? Path[Id].Active : 0, [&](unsigned L) {
          return L >= HalfWave && std::cmp_equal((*By)[L], L);
        });
    if (Beyond != 0 && Path[Id].IsSure &&
        none_of(Path[Id].At->users(), IsaPred<SelectInst>))
      report(Hazard::Kind::NarrowShift, Id, firstLane(Beyond),
             firstLane(Beyond));
  }

  const PathTrace &Path;
  HazardLog &Log;
  const bool HasUpperLanes;
  std::optional<bool> Halves;
  /// The powers of two by which the whole wave has shuffled, and one by 16.
  uint64_t Distances = 0;
  EventId Widest = 0;
};

} // namespace

std::optional<Lanes> sourceLanesOf(const PathTrace &Path, EventId Id) {
  const auto [Operand, Control] = operandsOf(Path, Id);
  if (!Operand || !Control)
    return std::nullopt;
  const auto Kind = static_cast<ShuffleKind>(Path.operationOf(Id)->Call.Detail);
  return Lanes::generate(Path[Id].Active, [&](unsigned L) -> int64_t {
    return sourceLane(Kind, L, (*Operand)[L], (*Control)[L],
                      Path.GPU.WarpLanes);
  });
}

LaneMask partnersOf(const PathTrace &Path, EventId Id, unsigned Lane) {
  const Operation &Op = *Path.operationOf(Id);
  const Lanes *Masks =
      Op.Call.HasMask ? Path.numbersOf(Id, Op.I->getOperand(0)) : nullptr;
  // A lane outside its own mask is another fault, which is not told twice.
  return Masks && hasLane((*Masks)[Lane], Lane)
             ? (*Masks)[Lane] & Path.warpOf(Id).Present
             : Path[Id].Active;
}

LaneMask readableLanes(const PathTrace &Path, EventId Id, unsigned Lane) {
  const LaneMask Named = partnersOf(Path, Id, Lane);
  const WarpRange &Warp = Path.warpOf(Id);
  LaneMask Callers = Path[Id].Active;
  constexpr EventId Reach = 2000;
  for (EventId Other = std::max(Id, Warp.Begin + Reach) - Reach;
       Other < std::min(Warp.End, Id + Reach) && (Named & ~Callers) != 0;
       ++Other)
    if (const Operation *Op = Path.operationOf(Other);
        Op && Op->Call.Kind == Builtin::Shuffle &&
        (Path[Other].Active & Path[Id].Active) == 0)
      Callers |= Path[Other].Active;
  return Named & Callers;
}

void checkWarpCalls(const PathTrace &Path, const WarpRange &Warp,
                    HazardLog &Log) {
  WarpReader Reader(Path, Warp, Log);
  for (EventId Id = Warp.Begin; Id < Warp.End; ++Id)
    if (const Operation *Op = Path.operationOf(Id);
        Op && (Op->Is == Operation::Kind::WarpCall ||
               Op->Is == Operation::Kind::LaneShift))
      Reader.read(Id);
  Reader.finish();
}

} // namespace warplint
