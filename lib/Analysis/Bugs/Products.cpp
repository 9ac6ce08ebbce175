// Products that become part of an address by way of 32 bits.
//
// Where the launch gives the factors, the product is worked out. Elsewhere the
// evidence is the author's own: a 64-bit variable that takes a 32-bit product,
// or a 64-bit size whose product goes into an `int`.

#include "Bugs/Readers.h"
#include "Prepare/VariableNames.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/KnownBits.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr size_t MostVisited = 48;

bool isSum(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && is_contained<unsigned>(
                  {Instruction::Add, Instruction::Sub, Instruction::PHI},
                  I->getOpcode());
}

bool isProduct(const Value *V) {
  const auto *I = dyn_cast<Instruction>(V);
  return I && (I->getOpcode() == Instruction::Mul ||
               (I->getOpcode() == Instruction::Shl &&
                isa<ConstantInt>(I->getOperand(1))));
}

/// The first user that satisfies \p Holds, through sums and products.
const Instruction *findUse(const Instruction &From,
                           function_ref<bool(const Instruction &)> Holds) {
  SmallSetVector<const Instruction *, 16> Reached;
  Reached.insert(&From);
  for (size_t Next = 0; Next < Reached.size() && Next < MostVisited; ++Next)
    for (const User *By : Reached[Next]->users()) {
      const auto *I = cast<Instruction>(By);
      if (Holds(*I))
        return I;
      if (isSum(I) || isProduct(I))
        Reached.insert(I);
    }
  return nullptr;
}

bool indexesGlobalMemory(const Instruction &From, const Program &Code) {
  return findUse(From, [&](const Instruction &I) {
    if (isa<SExtInst, ZExtInst>(I))
      return indexesGlobalMemory(I, Code);
    const ObjectId Id =
        isa<GetElementPtrInst>(I) ? Code.Objects.trace(&I) : MixedObjects;
    return Id == NoObject ||
           (Id >= 0 && Code.Objects[Id].Memory == Space::Global);
  });
}

/// Whether \p V is a 64-bit argument or loaded value, give or take sums and
/// products.
bool hasWideSource(const Value *V, unsigned Depth = 0) {
  constexpr unsigned MostDepth = 4;
  if (isa<Argument, LoadInst>(V))
    return true;
  return Depth < MostDepth && (isSum(V) || isProduct(V)) &&
         any_of(
             cast<User>(V)->operand_values(),
             [&](const Value *Each) { return hasWideSource(Each, Depth + 1); });
}

/// Whether nothing but sums and products make \p V from registers and loads.
bool isUnbounded(const Value *V, unsigned Depth = 0) {
  constexpr unsigned MostDepth = 4;
  if (isa<Constant, Argument, LoadInst, CallBase>(V))
    return true;
  return Depth < MostDepth && !isa<PHINode>(V) &&
         (isSum(V) || isProduct(V) || isa<CastInst>(V)) &&
         all_of(
             cast<User>(V)->operand_values(),
             [&](const Value *Each) { return isUnbounded(Each, Depth + 1); });
}

/// Whether the author asked for the 64 bits, and not the language's rules.
bool isWidenedOnPurpose(const Instruction &Wide) {
  if (Wide.getName().starts_with("idx"))
    return false;
  return holdsVariable(Wide) ||
         all_of(Wide.users(), IsaPred<GetElementPtrInst>);
}

/// Whether \p Wide is added to a 64-bit product, which is then the large part.
bool joinsWideProduct(const Instruction &Wide) {
  return findUse(Wide, [&](const Instruction &I) {
    return isProduct(&I) ||
           (isSum(&I) && any_of(I.operand_values(), isProduct));
  });
}

std::optional<Hazard::Kind> judgeWidening(const Instruction &Product,
                                          const Instruction &Wide,
                                          const Program &Code) {
  using D = Dependence;
  const unsigned Left = Code.Sources.of(Product.getOperand(0));
  const unsigned Right = Code.Sources.of(Product.getOperand(1));
  // `n - quotient * size` is a remainder.
  if (!isWidenedOnPurpose(Wide) || all_of(Product.uses(), [](const Use &Each) {
        return isa<SubOperator>(Each.getUser()) && Each.getOperandNo() == 1;
      }))
    return std::nullopt;
  const auto IsRowTimesSize = [](unsigned Row, unsigned Size) {
    return (Row & (D::Block | D::Memory)) != 0 &&
           (Size & (D::Argument | D::Memory)) != 0;
  };
  // Rows of this many elements wrap within a million blocks.
  constexpr int64_t LongRow = 2048;
  const auto IsLong = [&](const Value *V) {
    const auto *Known = dyn_cast<ConstantInt>(V);
    return Known && Known->getSExtValue() >= LongRow &&
           all_of(Product.operand_values(),
                  [](const Value *Each) { return isUnbounded(Each); });
  };
  return (IsRowTimesSize(Left, Right) || IsRowTimesSize(Right, Left) ||
          any_of(Product.operand_values(), IsLong)) &&
                 !joinsWideProduct(Wide)
             ? Hazard::Kind::WidenedLate
             : Hazard::Kind::WidenedLateHarmlessly;
}

} // namespace

std::optional<ProductFacts> describeProduct(const Instruction &I,
                                            const Program &Code) {
  if (!isProduct(&I) || I.getName().starts_with(GroupStartName) ||
      (Code.Sources.of(&I) & (Dependence::Block | Dependence::Memory)) == 0)
    return std::nullopt;
  const bool IsWide = I.getType()->isIntegerTy(64);
  if (!IsWide && !I.getType()->isIntegerTy(32))
    return std::nullopt;
  const Instruction *Conversion = findUse(I, [&](const Instruction &By) {
    return (IsWide ? isa<TruncInst>(By) && By.getType()->isIntegerTy(32)
                   : isa<SExtInst, ZExtInst>(By)) &&
           indexesGlobalMemory(By, Code);
  });
  if (!Conversion)
    return std::nullopt;
  const DataLayout &Layout = I.getDataLayout();
  if (computeKnownBits(&I, Layout).countMaxActiveBits() < 32)
    return std::nullopt;
  ProductFacts Facts{Conversion,
                     isa<SExtInst>(Conversion) ? INT32_MAX : UINT32_MAX};
  if (!IsWide) {
    Facts.Otherwise = judgeWidening(I, *Conversion, Code);
    return Facts;
  }
  const Instruction *Widened = findUse(*Conversion, IsaPred<SExtInst>);
  if (Widened)
    Facts.Limit = INT32_MAX;
  // What is multiplied again in 64 bits is a coordinate, and not yet an offset.
  if (hasWideSource(&I) && !(Widened && joinsWideProduct(*Widened)))
    Facts.Otherwise = Hazard::Kind::Narrowed;
  return Facts;
}

void checkProduct(const PathTrace &Path, EventId Id, HazardLog &Log) {
  const Operation &Op = *Path.operationOf(Id);
  const PathEvent &Event = Path[Id];
  const Lanes *Left = Path.numbersOf(Id, Op.I->getOperand(0));
  const Lanes *Right = Path.numbersOf(Id, Op.I->getOperand(1));
  const auto Report = [&](Hazard::Kind Is, unsigned Lane, int64_t Product) {
    Hazard *Found = Log.add(Path, Is, {Id, Lane});
    if (!Found)
      return;
    // One product may serve several lines, and the fault is where it is cut.
    if (const Span Cut = Log.placeOf(*Op.Product.Conversion);
        Is == Hazard::Kind::Narrowed && Cut.Line != Found->At.Where.Line) {
      Found->At.Where = Cut;
      Found->At.InlinedAt.clear();
    }
    Found->Memory = Space::Global;
    Found->Value = Product;
    Found->Limit = Op.Product.Limit;
    if (holdsVariable(*Op.Product.Conversion))
      Found->Touched.Variable = sourceNameOf(stemOf(*Op.Product.Conversion));
    if (Is != Hazard::Kind::Overflow)
      Found->Premises.clear();
  };
  const bool HasAllBlocks =
      Path.How.Grid || (Path.Code.Sources.of(Op.I) & Dependence::Block) == 0;
  if (!Left || !Right || !HasAllBlocks) {
    // The launch has sized what the kernel can index.
    const bool IsSized = !Path.How.Buffers.empty() && Path.How.Grid;
    if (Op.Product.Otherwise && !IsSized)
      Report(*Op.Product.Otherwise, firstLane(Event.Active), 0);
    return;
  }
  forEachLane(Event.IsSure ? Event.Active : 0, [&](unsigned L) {
    const int64_t Factor = Op.I->getOpcode() == Instruction::Shl
                               ? int64_t{1}
                                     << std::min<int64_t>((*Right)[L], 62)
                               : (*Right)[L];
    int64_t Product = 0;
    if (!MulOverflow((*Left)[L], Factor, Product) && Product > Op.Product.Limit)
      Report(Hazard::Kind::Overflow, L, Product);
  });
}

} // namespace warplint
