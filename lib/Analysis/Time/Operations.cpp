#include "Time/Operations.h"

#include "Prepare/Builtins.h"
#include "warplint/Hardware/Rates.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace warplint {
namespace {

struct RoutineRow {
  StringLiteral Name;
  double Single, SingleSpecial;
  double Double, DoubleFp64, DoubleSpecial;
  double Fast, FastSpecial;
};
constexpr RoutineRow Routines[] = {
#define ROUTINE(...) {__VA_ARGS__},
#include "Time/Routines.def"
};

const RoutineRow *findRoutine(StringRef Name) {
  const StringRef Relative =
      StringSwitch<StringRef>(Name)
          .Cases({"div", "fdivide", "fdiv", "ddiv", "rcp", "frcp", "recip"},
                 "divide")
          .Cases({"fsqrt", "dsqrt"}, "sqrt")
          .Cases({"exp10", "expm1"}, "exp")
          .Case("ex2", "exp2")
          .Cases({"log2", "log10", "log1p", "lg2"}, "log")
          .Cases({"cos", "sincos", "sinpi", "cospi"}, "sin")
          .Cases({"sinh", "cosh"}, "tanh")
          .Case("powr", "pow")
          .Cases({"erfc", "erfinv", "normcdf"}, "erf")
          .Cases({"asin", "atan", "asinh", "acosh", "atanh"}, "acos")
          .Case("remainder", "fmod")
          .Case("tgamma", "lgamma")
          .Default(Name);
  const RoutineRow *Found = find_if(
      Routines, [&](const RoutineRow &Row) { return Row.Name == Relative; });
  return Found == std::end(Routines) ? nullptr : Found;
}

/// "exp" of `__nv_fast_expf`, `llvm.exp.f32` and `_Z10native_expf`, perhaps
/// with an `f` still behind it.
StringRef stemOf(StringRef Name) {
  if (size_t Length = 0;
      Name.consume_front("_Z") && !Name.consumeInteger(10, Length))
    Name = Name.take_front(Length);
  for (StringRef Prefix : {"__nv_", "__ocml_", "llvm.", "nvvm.", "amdgcn.",
                           "warplint.", "pure.", "fast_", "native_", "half_"})
    Name.consume_front(Prefix);
  return Name.take_front(Name.find_first_of("._"));
}

bool isExactFloat(const Value *V) {
  const APFloat *Constant = nullptr;
  return isa<FPExtInst>(V) ||
         (match(V, m_APFloat(Constant)) &&
          ConstantFP::isValueValidForType(Type::getFloatTy(V->getContext()),
                                          *Constant));
}

/// Whether one operation on floats that were widened gives what it would in
/// single precision, as in `x * 0.5`. The compiler then narrows it.
bool isNarrowed(const Instruction &I) {
  if (isa<FPTruncInst>(I))
    return isa<BinaryOperator>(I.getOperand(0)) &&
           isNarrowed(*cast<Instruction>(I.getOperand(0)));
  if (isa<FPExtInst>(I))
    return all_of(I.users(), [](const User *Each) {
      return !isa<CastInst>(Each) && isNarrowed(*cast<Instruction>(Each));
    });
  return (isa<FCmpInst>(I) || (isa<BinaryOperator>(I) &&
                               all_of(I.users(), IsaPred<FPTruncInst>))) &&
         all_of(I.operand_values(), isExactFloat);
}

/// Whether its one user takes it in: a product into a sum, or two sums into
/// one.
bool isFused(const Instruction &I) {
  const auto *User =
      I.hasOneUse() ? dyn_cast<BinaryOperator>(I.user_back()) : nullptr;
  if (!User || User->getParent() != I.getParent())
    return false;
  // Of two products, only the first.
  const auto *First = dyn_cast<Instruction>(User->getOperand(0));
  if (First && First != &I && First->getOpcode() == I.getOpcode())
    return false;
  if (I.getOpcode() == Instruction::FMul)
    return is_contained({Instruction::FAdd, Instruction::FSub},
                        User->getOpcode());
  if (I.isBitwiseLogicOp())
    return User->isBitwiseLogicOp() &&
           none_of(I.operand_values(), [](const Value *V) {
             return isa<Instruction>(V) &&
                    cast<Instruction>(V)->isBitwiseLogicOp();
           });
  return User->getOpcode() == Instruction::Add &&
         is_contained({Instruction::Mul, Instruction::Shl}, I.getOpcode());
}

class Coster {
public:
  Coster(const Instruction &I, const OperationOptions &Options)
      : I(I), Options(Options),
        IsDouble(involvesDouble(I) && !Options.InSinglePrecision &&
                 !isNarrowed(I)) {}

  std::optional<Work> run() const {
    if (const auto *Call = dyn_cast<CallBase>(&I))
      return call(*Call);
    if (isa<CastInst>(I))
      return conversion();
    if (I.isIntDivRem())
      return integerDivision();
    if (I.getOpcode() == Instruction::FDiv ||
        I.getOpcode() == Instruction::FRem) {
      const APFloat *Divisor = nullptr;
      return match(I.getOperand(1), m_APFloat(Divisor)) &&
                     Divisor->getExactInverse(nullptr)
                 ? real(1)
                 : routine(*findRoutine("divide"), Options.FastMath);
    }
    if (isFused(I))
      return Work{.Flops = I.getOpcode() == Instruction::FMul
                               ? 1.0 * Options.WarpLanes
                               : 0};
    if (isa<FCmpInst>(I))
      return IsDouble ? real(0) : integer(1);
    if (isa<BinaryOperator>(I) && I.getType()->isFPOrFPVectorTy())
      return real(1);
    if (!isa<BinaryOperator, ICmpInst, SelectInst, GetElementPtrInst>(I))
      return Work();
    // A product goes to the other pipe, and a sum to whichever is free.
    Work Cost = integer(isWide() ? 2 : 1);
    if (I.getOpcode() == Instruction::Mul || isa<GetElementPtrInst>(I))
      return Work{.Instructions = isWide() ? 3.0 : 1.0,
                  .ChainCycles = Cost.ChainCycles};
    Cost.Integer /= I.getOpcode() == Instruction::Add ? 2 : 1;
    return Cost;
  }

private:
  bool isWide() const {
    return I.getOperand(isa<SelectInst>(I) ? 1 : 0)
               ->getType()
               ->getScalarSizeInBits() > 32;
  }

  static Work integer(double Count) {
    return {.Instructions = Count,
            .Integer = Count,
            .ChainCycles = Count * cycles::Arithmetic};
  }

  Work real(double Flops) const {
    Work Cost{.Instructions = 1,
              .Flops = Flops * Options.WarpLanes,
              .ChainCycles = (IsDouble ? 2 : 1) * cycles::Arithmetic};
    (IsDouble ? Cost.Fp64 : Cost.Fp32) = 1;
    return Cost;
  }

  /// About half of a routine's instructions wait for the one before.
  static Work expansion(double Instructions, double Special, double Fp64 = 0) {
    constexpr double SpecialCycles = 18;
    return {.Instructions = Instructions,
            .Fp64 = Fp64,
            .Special = Special,
            .ChainCycles = (Instructions / 2 * cycles::Arithmetic) +
                           (Special * SpecialCycles)};
  }

  Work routine(const RoutineRow &Row, bool IsFast) const {
    Work Cost = IsDouble
                    ? expansion(Row.Double, Row.DoubleSpecial, Row.DoubleFp64)
                : IsFast ? expansion(Row.Fast, Row.FastSpecial)
                         : expansion(Row.Single, Row.SingleSpecial);
    Cost.Flops = Options.WarpLanes;
    return Cost;
  }

  Work conversion() const {
    if (!isa<FPExtInst, FPTruncInst, FPToSIInst, FPToUIInst, SIToFPInst,
             UIToFPInst>(I))
      return {};
    if (IsDouble)
      return expansion(1, 1, 1);
    if (isa<FPExtInst, FPTruncInst>(I))
      return involvesDouble(I) ? Work() : integer(1);
    return isa<FPToSIInst, FPToUIInst>(I) ? expansion(1, 1) : integer(1);
  }

  Work integerDivision() const {
    if (match(I.getOperand(1), m_Power2()))
      return integer(
          is_contained({Instruction::UDiv, Instruction::URem}, I.getOpcode())
              ? 1
              : 3);
    if (isa<Constant>(I.getOperand(1)))
      return expansion(isWide() ? 16 : 4, 0);
    // The quotient and the remainder come from one division.
    if (is_contained({Instruction::SRem, Instruction::URem}, I.getOpcode()) &&
        !isa<Constant>(I.getOperand(0)) &&
        any_of(I.getOperand(0)->users(), [&](const User *Other) {
          return match(Other, m_IDiv(m_Specific(I.getOperand(0)),
                                     m_Specific(I.getOperand(1))));
        }))
      return integer(1);
    return expansion(24, 3);
  }

  std::optional<Work> matrixProduct(StringRef Name) const {
    static const Regex Shape("[m._]([0-9]+)[nx]([0-9]+)[kx]([0-9]+)");
    SmallVector<StringRef, 4> Parts;
    if (!Shape.match(Name, &Parts))
      return std::nullopt;
    double Flops = 2;
    for (StringRef Part : drop_begin(Parts))
      if (double Extent = 0; to_float(Part, Extent))
        Flops *= Extent;
    // The four warps of a warpgroup share one product.
    Flops /= Name.contains("wgmma") ? 4 : 1;
    const auto Has = [&](std::initializer_list<StringRef> Types) {
      return any_of(Types, [&](StringRef Type) { return Name.contains(Type); });
    };
    const double Slowdown =
        Has({"f64"})                                            ? 16
        : Has({"tf32", "xf32"})                                 ? 2
        : Has({"s8", "u8", "i8", "e4m3", "e5m2", "fp8", "bf8"}) ? 0.5
        : Has({"s4", "u4", "e2m1"})                             ? 0.25
                                                                : 1;
    return Work{.Instructions = 1,
                .TensorFlops = Flops * Slowdown,
                .Flops = Flops,
                .ChainCycles = cycles::Arithmetic};
  }

  std::optional<Work> call(const CallBase &Call) const {
    const StringRef Name = Call.getCalledOperand()->getName();
    switch (classifyCall(Call).Kind) {
    case Builtin::Shuffle:
    case Builtin::Reduction:
      return Work{.Instructions = 1,
                  .Wavefronts = 1,
                  .ChainCycles = cycles::SharedLoad};
    case Builtin::Barrier:
      return Work{.Instructions = 1, .ChainCycles = cycles::Barrier};
    case Builtin::LoadedData:
      return Name.contains("mma") || Name.contains("mfma") ? matrixProduct(Name)
                                                           : Work();
    case Builtin::ThreadIndex:
    case Builtin::BlockIndex:
    case Builtin::LaneIndex:
    case Builtin::Vote:
    case Builtin::Sync:
      return Work{.Instructions = 1, .ChainCycles = cycles::Arithmetic};
    case Builtin::Pure:
      return pureCall(Call, Name);
    default:
      return Work();
    }
  }

  Work pureCall(const CallBase &Call, StringRef Name) const {
    StringRef Stem = stemOf(Name);
    if (Stem.starts_with("element") || Stem.starts_with("fabs") ||
        Stem == "expect" || Stem == "assume")
      return {};
    if (Stem == "fma" || Stem == "fmaf" || Stem == "fmuladd")
      return real(2);
    const RoutineRow *Row = findRoutine(Stem);
    if (!Row && Stem.consume_back("f"))
      Row = findRoutine(Stem);
    if (!Row)
      return IsDouble ? real(0) : integer(1);
    if (all_of(Call.args(), IsaPred<Constant>))
      return {};
    if (Row->Name == "pow" && match(Call.getArgOperand(1), m_SpecificFP(2)))
      return real(1);
    return routine(*Row, Options.FastMath || Name.contains("fast_") ||
                             Name.contains("approx") ||
                             Name.contains("native_"));
  }

  const Instruction &I;
  const OperationOptions &Options;
  const bool IsDouble;
};

} // namespace

bool involvesDouble(const Instruction &I) {
  const auto IsDouble = [](const Value *V) {
    return V->getType()->getScalarType()->isDoubleTy();
  };
  return IsDouble(&I) || any_of(I.operand_values(), IsDouble);
}

std::optional<Work> costOfOperation(const Instruction &I,
                                    const OperationOptions &Options) {
  return Coster(I, Options).run();
}

} // namespace warplint
