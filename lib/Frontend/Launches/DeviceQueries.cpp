// Answers the host's questions about its device, from the target.

#include "Launches/HostInterpreter.h"

#include "Launches/DeviceProperties.h"

#include "clang/AST/ASTContext.h"

using namespace clang;

namespace warplint::host {

std::optional<Value> HostInterpreter::deviceProperty(const FieldDecl &Member) {
  const Answer Numbers = Asked && isDeviceProperty(Member)
                             ? propertyOf(Asked->GPU, Member.getName())
                             : Answer();
  if (Numbers.empty())
    return std::nullopt;
  Found.AskedDevice = true;
  const Value Object = Mem.allocate(Member.getType());
  const int64_t *Next = Numbers.begin();
  forEachScalar("", Object, Member.getType(),
                [&](const std::string &, Value Address, QualType Type) {
                  if (Next != Numbers.end())
                    Mem.store(Address, Type, Pool.integer(*Next++));
                });
  return Object;
}

Value HostInterpreter::deviceAttribute(Value Attribute) {
  return Pool.map(Attribute, [&](Value Leaf) {
    const Answer Numbers =
        Asked ? attributeOf(Asked->GPU, Pool.asInteger(Leaf).value_or(0))
              : Answer();
    Found.AskedDevice |= !Numbers.empty();
    return Numbers.empty() ? Unknown : Pool.integer(Numbers.front());
  });
}

/// `...MaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared)` and
/// `...MaxPotentialBlockSize(&grid, &threads, kernel, shared, limit)`.
bool HostInterpreter::queryOccupancy(StringRef Name,
                                     ArrayRef<Argument> Arguments) {
  Name.consume_back("WithFlags");
  const bool ChoosesBlock = Name == "cudaOccupancyMaxPotentialBlockSize";
  if (Arguments.size() < (ChoosesBlock ? 5U : 4U) || !Asked->UseOf ||
      (!ChoosesBlock &&
       (!Asked->TellsResidentBlocks ||
        Name != "cudaOccupancyMaxActiveBlocksPerMultiprocessor")))
    return false;
  const Target &GPU = Asked->GPU;
  const auto Store = [&](size_t Index, Value V) {
    Mem.store(valueOf(Arguments[Index]), Context.IntTy, V);
  };
  const Value Threads = valueOf(Arguments[ChoosesBlock ? 4 : 2]);
  const Value Shared = valueOf(Arguments[3]);
  forEachLeaf(valueOf(Arguments[ChoosesBlock ? 2 : 1]), [&](Value Kernel) {
    const FunctionDecl *Function = Pool.scalar(Kernel).Callee;
    const auto Use = Function ? Asked->UseOf(Function) : std::nullopt;
    Found.AskedDevice |= Use.has_value();
    const auto Compute =
        [&](llvm::function_ref<int64_t(unsigned, uint64_t)> Result) {
          return Pool.combine(Threads, Shared, [&](Value A, Value B) {
            const int64_t Count = Pool.asInteger(A).value_or(-1);
            const int64_t Bytes = Pool.asInteger(B).value_or(-1);
            const int64_t Number =
                Use && Count >= 0 && Bytes >= 0 ? Result(Count, Bytes) : 0;
            return Number == 0 ? Unknown : Pool.integer(Number);
          });
        };
    if (!ChoosesBlock)
      return Store(0, Compute([&](unsigned Count, uint64_t Bytes) {
                     return Count == 0 ? 0
                                       : residentBlocksOf(GPU, Use->first,
                                                          Count, Bytes);
                   }));
    const auto Largest = [&](unsigned Limit, uint64_t Bytes) {
      const auto Best = fullestBlocksOf(
          GPU, Use->first,
          Limit == 0 ? Use->second : std::min(Limit, Use->second), Bytes);
      return Best.empty() ? 0 : Best.back();
    };
    Store(1, Compute(Largest));
    Store(0, Compute([&](unsigned Limit, uint64_t Bytes) -> int64_t {
            const unsigned Block = Largest(Limit, Bytes);
            return Block == 0
                       ? 0
                       : propertyOf(GPU, "multiProcessorCount").front() *
                             residentBlocksOf(GPU, Use->first, Block, Bytes);
          }));
  });
  return true;
}

std::optional<Value>
HostInterpreter::queryDevice(const FunctionDecl *Callee,
                             ArrayRef<Argument> Arguments) {
  const StringRef Name = plainNameOf(Callee);
  if (Name.contains("OccupancyMaxActiveBlocksPerMultiprocessor") &&
      Arguments.size() >= 4)
    for (const Argument &Size : Arguments.slice(2, 2))
      for (const Value Leaf : Pool.leaves(valueOf(Size)))
        if (const std::optional<int64_t> Number = Pool.asInteger(Leaf))
          Math.noteCompared(*Number);
  if (!Asked)
    return std::nullopt;
  if (queryOccupancy(Name, Arguments))
    return Unknown;
  if (const auto *Call = dyn_cast_or_null<CallExpr>(Top->Calling);
      Call && isAttributeQuery(*Call) && Arguments.size() == 3) {
    Mem.store(valueOf(Arguments[0]), Context.IntTy,
              deviceAttribute(valueOf(Arguments[1])));
    return Unknown;
  }
  // Both end with the parameter, the room, the result and its size.
  if ((Name != "clGetDeviceInfo" && Name != "clGetKernelWorkGroupInfo") ||
      Arguments.size() < 5)
    return std::nullopt;
  Arguments = Arguments.take_back(4);
  const Answer Numbers = openCLInfoOf(
      Asked->GPU, Pool.asInteger(valueOf(Arguments[0])).value_or(0));
  const Scalar Result = Pool.scalar(valueOf(Arguments[2]));
  if (Numbers.empty() || Result.Is != Scalar::Address)
    return std::nullopt;
  Found.AskedDevice = true;
  const QualType Whole(Result.Pointee, 0);
  const QualType Type = Context.getBaseElementType(Whole);
  if (!Type->isIntegerType())
    return std::nullopt;
  const Value First = Whole->isArrayType()
                          ? Mem.firstElement(Pool.leaf(Result), Whole)
                          : Pool.leaf(Result);
  for (const auto [Index, Number] : llvm::enumerate(Numbers))
    Mem.store(Mem.advance(First, Type, Pool.integer(Index)), Type,
              Pool.integer(Number));
  Mem.forgetObject(valueOf(Arguments[3]));
  return False;
}

} // namespace warplint::host
