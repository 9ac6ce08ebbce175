// Follows the kernels that a host compiles at run time and looks up by name:
// through OpenCL, CUDA's driver API and HIP's modules. Every call succeeds.
//
// A program is one text: the files that were opened for it, its source and its
// options, with a Separator between them. How a file's bytes reach the source
// is not followed, since there are too many ways.

#include "Launches/HostInterpreter.h"

#include "warplint/Core/FileKinds.h"
#include "warplint/Support/TextFiles.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace warplint::host {
namespace {

constexpr llvm::StringLiteral Separator = "\x1E";
constexpr int64_t MaxArguments = 64;
/// The Allocation of a `__local` argument, whose Bytes are 0 if unknown.
constexpr unsigned LocalMemory = UINT_MAX;

/// The `#define` lines that \p Source begins with.
void addLeadingMacros(StringRef Source, ProgramBuild &Build) {
  for (StringRef Line : llvm::split(Source, '\n')) {
    Line = Line.trim();
    if (Line.empty() || Line.starts_with("#pragma"))
      continue;
    if (!Line.consume_front("#define ") || Line.ends_with("\\"))
      return;
    const auto [Name, Body] = llvm::getToken(Line);
    if (Line.contains(Hole))
      Build.IsPartial = true;
    else if (Name.contains('(') == Name.contains(')'))
      Build.Flags.push_back(("-D" + Name + "=" + Body.trim()).str());
  }
}

std::optional<ProgramBuild> decodeProgram(StringRef Text) {
  SmallVector<StringRef> Parts;
  Text.split(Parts, Separator);
  if (Parts.size() != 3)
    return std::nullopt;
  ProgramBuild Build;
  for (const StringRef File : llvm::split(Parts[0], '\n'))
    if (!File.empty() && !File.contains(Hole))
      Build.Files.push_back(File.str());
  addLeadingMacros(Parts[1], Build);
  for (std::string &Word : splitWords(Parts[2])) {
    if (!StringRef(Word).contains(Hole)) {
      Build.Flags.push_back(std::move(Word));
      continue;
    }
    Build.IsPartial = true;
    if (!Build.Flags.empty() &&
        llvm::is_contained({"-D", "-I"}, Build.Flags.back()))
      Build.Flags.pop_back();
  }
  return Build;
}

} // namespace

Value HostInterpreter::elementAt(Value Pointer, int64_t Index) {
  return Pool.map(Pool.under(Pointer, Mem.Path), [&](Value Leaf) {
    Scalar First = Pool.scalar(Leaf);
    if (First.Is != Scalar::Address || First.Number + Index >= First.End)
      return Unknown;
    if (const QualType Type(First.Pointee, 0); Type->isArrayType())
      return elementAt(Mem.firstElement(Leaf, Type), Index);
    First.Number += Index;
    return Mem.loadScalar(Pool.leaf(First));
  });
}

void HostInterpreter::noteOpenedFiles(ArrayRef<Argument> Arguments) {
  if (OpenedFiles == Unknown)
    return;
  for (const Argument &Each : Arguments) {
    if (!Each.Type->isPointerType() &&
        Mem.modelOf(Each.Type.getNonReferenceType()) != Modelled::Text)
      continue;
    forEachLeaf(textOf(Each), [&](Value Leaf) {
      const StringRef Text = Pool.asText(Leaf);
      const StringRef Path = Text.substr(Text.rfind(Hole) + 1);
      if (Path.contains(' ') || llvm::sys::path::stem(Path).empty() ||
          (!mayHoldOpenCL(Path) && !languageOfName(Path)))
        return;
      Mem.storeText(OpenedFiles,
                    Pool.map(Mem.textAt(OpenedFiles), [&](Value Old) {
                      const std::string Line = (Path + "\n").str();
                      return Pool.asText(Old).contains(Line)
                                 ? Old
                                 : Mem.concatenate(Old, Pool.text(Line));
                    }));
    });
  }
}

/// `clCreateProgramWithSource(context, count, strings, ...)`
Value HostInterpreter::createProgram(ArrayRef<Argument> Arguments) {
  constexpr size_t MostSourceBytes = 1024;
  Value Source = Pool.text("");
  for (int64_t I = 0;
       I < std::min(Pool.asInteger(valueOf(Arguments[1])).value_or(0),
                    MaxArguments);
       ++I)
    Source = Mem.concatenate(Source,
                             Mem.textAt(elementAt(valueOf(Arguments[2]), I)));
  const Value Program = Mem.allocateText();
  Mem.storeText(
      Program,
      Pool.combine(
          Mem.textAt(OpenedFiles), Source, [&](Value Files, Value Text) {
            StringRef Start = Pool.asText(Text);
            if (Start.size() > MostSourceBytes)
              Start = Start.take_front(MostSourceBytes).rsplit('\n').first;
            return Pool.text(
                (Pool.asText(Files) + Separator + Start + Separator).str());
          }));
  Mem.freeze(Program);
  Mem.storeText(OpenedFiles, Pool.text(""));
  return Program;
}

Value HostInterpreter::createKernel(Value Program, Value Name) {
  const QualType Cells = Context.getConstantArrayType(
      Context.VoidPtrTy, llvm::APInt(32, MaxArguments), nullptr,
      ArraySizeModifier::Normal, 0);
  const Value Build = Mem.textAt(Program);
  const Value Kernel = Pool.map(Name, [&](Value Leaf) {
    if (Pool.asText(Leaf).contains(Hole))
      return Unknown;
    Handles.push_back({Pool.asText(Leaf).str(), Build});
    Scalar Address = Pool.scalar(Mem.firstElement(Mem.allocate(Cells), Cells));
    Address.Allocation = Handles.size();
    return Pool.leaf(Address);
  });
  forEachLeaf(Kernel, [&](Value Leaf) {
    forEachBuild(Leaf,
                 [&](const Launched &What) { Found.Created.insert(What); });
  });
  return Kernel;
}

void HostInterpreter::forEachBuild(
    Value Handle, llvm::function_ref<void(const Launched &)> Visit) {
  const Scalar Address = Pool.scalar(Handle);
  if (Address.Is != Scalar::Address || Address.Allocation == 0)
    return;
  const std::string Name = Handles[Address.Allocation - 1].Name;
  forEachLeaf(Handles[Address.Allocation - 1].Build, [&](Value Build) {
    Visit({nullptr, Name, decodeProgram(Pool.asText(Build))});
  });
}

/// `clSetKernelArg(kernel, index, size, pointer)`
void HostInterpreter::setKernelArgument(ArrayRef<Argument> Arguments) {
  const Value Kernel = valueOf(Arguments[0]);
  const Value Index = valueOf(Arguments[1]);
  const Value Given = Pool.combine(
      valueOf(Arguments[3]), valueOf(Arguments[2]),
      [&](Value Pointer, Value Size) {
        return Pointer != False
                   ? Mem.loadScalar(Pointer)
                   : Pool.leaf({.Is = Scalar::Buffer,
                                .Allocation = LocalMemory,
                                .Bytes = Pool.asInteger(Size).value_or(0)});
      });
  for (const Value Leaf : Pool.leaves(Kernel))
    if (const Scalar Address = Pool.scalar(Leaf);
        Address.Is == Scalar::Address && Address.Allocation != 0)
      for (const Value Each : Pool.leaves(Index)) {
        int64_t &Count = Handles[Address.Allocation - 1].NumArguments;
        Count = std::clamp(Pool.asInteger(Each).value_or(0) + 1, Count,
                           MaxArguments);
      }
  Mem.store(Mem.advance(Kernel, Context.VoidPtrTy, Index), Context.VoidPtrTy,
            Given);
}

/// \p Arguments are the number of dimensions, and the pointers to the offset,
/// the global size and the local size.
void HostInterpreter::readRange(ArrayRef<Argument> Arguments, Shape &Into) {
  const Value NumAxes = valueOf(Arguments[0]);
  const auto Extent = [&](size_t Pointer, int64_t Axis, Value Beyond) {
    return Pool.map(NumAxes, [&](Value Leaf) {
      const std::optional<int64_t> Count = Pool.asInteger(Leaf);
      return !Count          ? Unknown
             : Axis < *Count ? elementAt(valueOf(Arguments[Pointer]), Axis)
                             : Beyond;
    });
  };
  for (int64_t Axis = 0; Axis < 3; ++Axis) {
    Into.Block[Axis] = Extent(3, Axis, True);
    const Value Global = Extent(2, Axis, True);
    if (Into.IsRuntimesChoice)
      Into.Block[Axis] = Pool.map(
          Global, [](Value Leaf) { return Leaf == True ? True : Unknown; });
    const Value Groups =
        Pool.combine(Global, Into.Block[Axis], [&](Value A, Value B) {
          const int64_t Items = Pool.asInteger(A).value_or(0);
          const int64_t Size = Pool.asInteger(B).value_or(0);
          return Items > 0 && Size > 0 && Items % Size == 0 &&
                         Items / Size <= UINT32_MAX
                     ? Pool.integer(Items / Size)
                     : Unknown;
        });
    // A grid with an offset is not the one that the analysis would run.
    const Value StartsAtZero =
        Pool.either(Pool.where(valueOf(Arguments[1]), False),
                    Pool.where(Extent(1, Axis, False), False));
    Into.Grid[Axis] = Pool.select(StartsAtZero, Groups, Unknown);
  }
}

/// The arguments are in \p Array, or else were set one by one.
void HostInterpreter::launchHandle(Value Kernel, const Shape &Given,
                                   std::optional<Value> Array) {
  const Expr *Call = Top->Calling;
  forEachLeaf(Kernel, [&](Value Leaf) {
    forEachBuild(Leaf, [&](const Launched &What) {
      Shape Whole = Given;
      const Scalar List = Pool.scalar(Array.value_or(Unknown));
      const int64_t Count =
          Array ? List.End - List.Begin
                : Handles[Pool.scalar(Leaf).Allocation - 1].NumArguments;
      for (int64_t I = 0; I < Count; ++I) {
        const Value Held =
            Array ? Mem.loadScalar(elementAt(*Array, I)) : elementAt(Leaf, I);
        const std::string Name = placeholderFor(I);
        const auto IsLocal = [&](Value Each) {
          return Pool.scalar(Each).Allocation == LocalMemory;
        };
        if (llvm::none_of(Pool.leaves(Held), IsLocal)) {
          Whole.Arguments[Name] = Whole.Pointers[Name] = Held;
          continue;
        }
        Whole.Arguments[Name + LocalSuffix] = True;
        const Value Bytes = Pool.map(Held, [&](Value Each) {
          return IsLocal(Each) && Pool.scalar(Each).Bytes != 0
                     ? Pool.integer(Pool.scalar(Each).Bytes)
                     : Unknown;
        });
        Whole.SharedBytes =
            Math.apply(BO_Add, Whole.SharedBytes, Bytes, Context.LongTy);
      }
      record(What, Call, Whole);
    });
  });
}

std::optional<Value>
HostInterpreter::callNamedApi(const FunctionDecl *Callee,
                              ArrayRef<Argument> Arguments) {
  const NamedApi Api = namedApiOf(Callee);
  if (Api == NamedApi::None ||
      Arguments.size() < std::max<size_t>(Callee->getNumParams(),
                                          Api == NamedApi::GetFunction ? 3 : 0))
    return std::nullopt;
  const bool IsOpenCL = Callee->getName().starts_with("cl");
  const auto Succeed = [&](Value Result) {
    Mem.store(valueOf(Arguments.back()), Context.IntTy, False);
    return Result;
  };
  switch (Api) {
  case NamedApi::CreateProgram:
    return Succeed(createProgram(Arguments));
  case NamedApi::BuildProgram:
    if (IsOpenCL) {
      const Value Program = valueOf(Arguments[0]);
      Mem.storeText(
          Program,
          Pool.combine(Mem.textAt(Program), textOf(Arguments[3]),
                       [&](Value Old, Value Options) {
                         return Pool.text(
                             (Pool.asText(Old).rsplit(Separator).first +
                              Separator + Pool.asText(Options))
                                 .str());
                       }));
    } else {
      const std::optional<int64_t> Count =
          Pool.asInteger(valueOf(Arguments[1]));
      Value Text = Mem.concatenate(
          Mem.textAt(OpenedFiles),
          Pool.text((Separator + Separator + (Count ? "" : Hole)).str()));
      for (int64_t I = 0; I < std::min(Count.value_or(0), MaxArguments); ++I)
        Text = Mem.concatenate(Mem.concatenate(Text, Pool.text(" ")),
                               Mem.textAt(elementAt(valueOf(Arguments[2]), I)));
      Mem.storeText(LastProgram, Text);
      Mem.storeText(OpenedFiles, Pool.text(""));
    }
    return False;
  case NamedApi::CreateBuffer:
    ++NumAllocations;
    return Succeed(Pool.map(valueOf(Arguments[2]), [&](Value Size) {
      const int64_t Bytes = Pool.asInteger(Size).value_or(0);
      return Bytes > 0 ? Pool.leaf({.Is = Scalar::Buffer,
                                    .Allocation = NumAllocations,
                                    .Bytes = Bytes})
                       : Unknown;
    }));
  case NamedApi::CreateKernel:
    return Succeed(createKernel(valueOf(Arguments[0]), textOf(Arguments[1])));
  case NamedApi::GetFunction:
    Mem.store(valueOf(Arguments[0]), Context.VoidPtrTy,
              createKernel(LastProgram, textOf(Arguments[2])));
    return False;
  case NamedApi::SetArgument:
    setKernelArgument(Arguments);
    return False;
  case NamedApi::Enqueue: {
    const Value Local = valueOf(Arguments[5]);
    forEachLeaf(Pool.where(Local, False), [&](Value IsNull) {
      Shape Given{.SharedBytes = False, .IsRuntimesChoice = IsNull == True};
      readRange(Arguments.slice(2, 4), Given);
      launchHandle(valueOf(Arguments[1]), Given, std::nullopt);
    });
    return False;
  }
  case NamedApi::EnqueueTask:
    launchHandle(valueOf(Arguments[1]),
                 {{True, True, True}, {True, True, True}, False}, std::nullopt);
    return False;
  case NamedApi::LaunchFunction: {
    Shape Given{.SharedBytes = valueOf(Arguments[7])};
    for (size_t Axis = 0; Axis < 3; ++Axis) {
      Given.Grid[Axis] = valueOf(Arguments[1 + Axis]);
      Given.Block[Axis] = valueOf(Arguments[4 + Axis]);
    }
    launchHandle(valueOf(Arguments[0]), Given, valueOf(Arguments[9]));
    return False;
  }
  default:
    // It may write to its other pointers, but changes no kernel and no program.
    for (const Argument &Each : Arguments)
      if (const QualType To = Each.Type->getPointeeType();
          !To.isNull() && !To.isConstQualified() &&
          !(To->isRecordType() && To->isIncompleteType()))
        forEachLeaf(valueOf(Each),
                    [&](Value Object) { Mem.forgetObject(Object); });
    if (Callee->getReturnType()->isIntegerType())
      return False;
    return Arguments.empty() || !Arguments.back().Type->isPointerType() ||
                   !Arguments.back()
                        .Type->getPointeeType()
                        ->isSpecificBuiltinType(BuiltinType::Int)
               ? Unknown
               : Succeed(Unknown);
  }
}

} // namespace warplint::host
