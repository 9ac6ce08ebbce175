#include "PlausibleBlocks.h"

#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace warplint {
namespace {

using Extents = std::array<unsigned, 3>;

/// The axis of the thread index that \p Index is, give or take a halo.
std::optional<unsigned> axisOf(const Value *Index) {
  constexpr uint64_t WidestHalo = 4;
  while (const auto *I = dyn_cast<Instruction>(Index)) {
    if (const auto *Call = dyn_cast<CallBase>(I)) {
      const CallMeaning Meaning = classifyCall(*Call);
      if (Meaning.Kind == Builtin::ThreadIndex)
        return Meaning.Detail;
    }
    const auto *Halo = I->getOpcode() == Instruction::Add
                           ? dyn_cast<ConstantInt>(I->getOperand(1))
                           : nullptr;
    if (!isa<CastInst>(I) && (!Halo || Halo->getValue().ugt(WidestHalo)))
      break;
    Index = I->getOperand(0);
  }
  return std::nullopt;
}

/// The extents of shared arrays that thread indices run over; 0 for none.
Extents impliedExtents(const Program &Code) {
  Extents Result{};
  for (const Instruction &I : instructions(Code.Kernel)) {
    const auto *Element = dyn_cast<GetElementPtrInst>(&I);
    const auto *Array =
        Element ? dyn_cast<ArrayType>(Element->getSourceElementType())
                : nullptr;
    if (!Array || Element->getNumIndices() != 2 || Array->getNumElements() < 2)
      continue;
    const std::optional<unsigned> Axis = axisOf(Element->getOperand(2));
    const ObjectId Id = Axis ? Code.Objects.trace(Element) : NoObject;
    if (Id < 0 || Code.Objects[Id].Memory != Space::Shared)
      continue;
    // Leave out padding and halos: 33 and 34 mean 32, but 24 means 24.
    unsigned Extent = Array->getNumElements();
    if (Extent % 8 != 0)
      Extent = Extent < 8 ? llvm::bit_floor(Extent) : Extent - (Extent % 8);
    Result[*Axis] =
        Result[*Axis] == 0 ? Extent : std::min(Result[*Axis], Extent);
  }
  return Result;
}

bool reads(const Value *V, Builtin Kind, unsigned Axis) {
  const auto *Call = dyn_cast<CallBase>(V);
  return Call && classifyCall(*Call).Kind == Kind &&
         classifyCall(*Call).Detail == Axis;
}

/// Whether \p By is the start of `(z * blockDim.y + y) * blockDim.x + x`, which
/// a library computes for blocks of any shape.
bool onlyRanks(const User *By) {
  using namespace PatternMatch;
  const auto IsPlane = [](const Value *V) {
    const Value *A = nullptr;
    const Value *B = nullptr;
    return match(V, m_Mul(m_Value(A), m_Value(B))) &&
           ((reads(A, Builtin::ThreadIndex, 2) &&
             reads(B, Builtin::BlockSize, 1)) ||
            (reads(B, Builtin::ThreadIndex, 2) &&
             reads(A, Builtin::BlockSize, 1)));
  };
  return IsPlane(By) || (match(By, m_Add(m_Value(), m_Value())) &&
                         any_of(By->operands(), IsPlane));
}

/// Whether the kernel reads y only for `y * blockDim.x`, as a helper does that
/// serves blocks of any shape.
bool onlyRanksRows(const Program &Code) {
  return all_of(instructions(Code.Kernel), [](const Instruction &I) {
    return !reads(&I, Builtin::ThreadIndex, 1) ||
           all_of(I.users(), [](const User *By) {
             return Operator::getOpcode(By) == Instruction::Mul &&
                    any_of(By->operands(), [](const Value *Factor) {
                      return reads(Factor, Builtin::BlockSize, 0);
                    });
           });
  });
}

/// The axes along which the kernel tells its threads apart.
SmallVector<unsigned, 3> axesInUse(const Program &Code,
                                   const KernelContext &Context) {
  unsigned Read = 0;
  for (const Instruction &I : instructions(Code.Kernel))
    for (unsigned Axis = 0; Axis < 3; ++Axis)
      if (reads(&I, Builtin::ThreadIndex, Axis) &&
          !all_of(I.users(), onlyRanks))
        Read |= 1U << Axis;
  // A global ID alone, beside a local one, numbers rows or batches.
  if ((Read & Context.LocalIdsRead) != 0)
    Read &= Context.LocalIdsRead;
  SmallVector<unsigned, 3> Axes;
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if ((Read >> Axis & 1) != 0)
      Axes.push_back(Axis);
  return Axes;
}

/// Whether the kernel tells the lanes of a warp apart, or has them meet.
bool worksInWarps(const Program &Code) {
  return any_of(instructions(Code.Kernel), [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const CallMeaning Meaning = Call ? classifyCall(*Call) : CallMeaning();
    return Meaning.Kind == Builtin::LaneIndex || Meaning.HasMask;
  });
}

} // namespace

std::vector<Dim3> findPlausibleBlocks(const Program &Code,
                                      const KernelContext &Context,
                                      Dim3 Known) {
  SmallVector<unsigned, 3> Axes = axesInUse(Code, Context);
  // Then x is the lane, and the axes that it reads number the warps.
  if (!Axes.empty() && Axes.front() != 0 && Known.X == 0 &&
      worksInWarps(Code)) {
    Known.X = Context.GPU.WarpLanes;
    Axes.insert(Axes.begin(), 0);
  }
  erase_if(Axes, [&](unsigned Axis) { return Known[Axis] == 1; });
  if (Axes.empty())
    Axes = {0};
  const std::optional<unsigned> Bound = Code.Decl.MaxThreadsPerBlock;
  const unsigned Most =
      std::clamp(Bound.value_or(UINT_MAX), 1U, Context.GPU.MaxThreadsPerBlock);
  // For the axes in use.
  std::vector<Extents> Usual =
      Axes.size() == 3   ? std::vector<Extents>{{8, 8, 4}, {32, 4, 2}}
      : Axes.size() == 2 ? std::vector<Extents>{{16, 16}, {32, 8}}
      : Bound            ? std::vector<Extents>{{Most}, {128}}
                         : std::vector<Extents>{{256}, {128}};
  if (Axes == SmallVector<unsigned, 3>{0, 1} && onlyRanksRows(Code))
    Usual.push_back({256, 1});

  Extents Implied = impliedExtents(Code);
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Implied[Axis] = Known[Axis] != 0        ? Known[Axis]
                    : Implied[Axis] <= Most ? Implied[Axis]
                                            : 0;
  std::vector<Dim3> Result;
  for (const Extents &Sizes : Usual) {
    Extents Shape = {std::max(Known.X, 1U), std::max(Known.Y, 1U),
                     std::max(Known.Z, 1U)};
    for (auto [Axis, Size] : zip(Axes, Sizes))
      Shape[Axis] = Implied[Axis] != 0 ? Implied[Axis] : Size;
    if (Axes.size() == 2 && Implied[Axes[0]] != 0 && Implied[Axes[1]] == 0)
      Shape[Axes[1]] = std::max(256 / Shape[Axes[0]], 1U);
    for (unsigned Axis = 3; Axis-- > 0;)
      while (Known[Axis] == 0 && Shape[Axis] > 1 &&
             Dim3{Shape[0], Shape[1], Shape[2]}.count() > Most)
        Shape[Axis] /= 2;
    const Dim3 Block{Shape[0], Shape[1], Shape[2]};
    if (!is_contained(Result, Block))
      Result.push_back(Block);
  }
  return Result;
}

} // namespace warplint
