// What the host interpreter knows of variables that outlive a call.

#include "Launches/HostInterpreter.h"

#include "Launches/DeviceProperties.h"
#include "Setup/SourceFiles.h"

#include "clang/AST/ASTContext.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::SaveAndRestore;

namespace warplint::host {

/// All at once, since a loop forgets only what is older than it.
void HostInterpreter::allocateGlobals(bool AtStart) {
  if (!Code.isLinked())
    return;
  OpenedFiles = Mem.allocateText();
  LastProgram = Mem.allocateText();
  Mem.storeText(OpenedFiles, Pool.text(""));
  for (const VarDecl *Var : Code.changedGlobals())
    if (const Value Object = Mem.allocate(Var->getType());
        Object != Unknown && !Var->getType()->isReferenceType())
      Globals[Var] = Object;
  if (!AtStart)
    return;
  for (const auto &[Var, Object] : Globals) {
    if (!Var->getDefinition() && !Var->getActingDefinition())
      continue;
    Frame Apart{&Var->getASTContext()};
    const SaveAndRestore InFrame(Top, &Apart);
    const Expr *Init = Var->getAnyInitializer();
    if (!Init || isa<CXXConstructExpr>(Init))
      Mem.zero(Object, Var->getType());
    initialise(Object, Var->getType(), Init);
  }
}

Value HostInterpreter::objectOf(const ValueDecl *Named) const {
  const auto *Var = dyn_cast<VarDecl>(Named);
  return Var && Var->isFileVarDecl() ? Globals.lookup(Code.link(Var))
                                     : Top->Variables.lookup(Named);
}

void HostInterpreter::forgetGlobalsOf(const FunctionDecl *Function) {
  if (Globals.empty())
    return;
  if (!Function) {
    for (const FunctionDecl *Any : llvm::to_vector(Mem.EscapedFunctions))
      if (Code.summary(Any))
        forgetGlobalsOf(Any);
    return;
  }
  if (const FunctionSummary *Summary = Code.summary(Function)) {
    for (const auto &[Var, IsChanged] : Code.globalsReachedBy(*Summary))
      if (IsChanged)
        Mem.forgetObject(Globals.lookup(Var));
      else
        Mem.expose(Globals.lookup(Var));
    return;
  }
  const SourceSpans &Spans = Code.spansOf(Function->getASTContext());
  if (!Spans.isUserFile(Function->getLocation()) || Function->isImplicit() ||
      StringRef(Spans.fileName(Function->getLocation()))
          .starts_with(BuiltinRoot))
    return;
  // A file that was not read may set the numbers that a header declares.
  for (const auto &[Var, Object] : Globals)
    if (Var->getType()->isIntegerType() && Var->isExternallyVisible() &&
        Var->getMostRecentDecl() != Var->getFirstDecl())
      Mem.forgetObject(Object);
}

Value HostInterpreter::soleValueOf(const SoleStores::Variable &Variable) {
  if (const auto [Known, IsNew] = SoleValues.try_emplace(&Variable, Unknown);
      !IsNew)
    return Known->second;
  std::optional<Value> Sole;
  if (Variable.Imported && Asked) {
    Found.AskedDevice = true;
    Sole = Pool.integer(*Variable.Imported);
  }
  const auto NameOf = [&](Value Leaf) {
    const Scalar Target = Pool.scalar(Leaf);
    return Target.Is == Scalar::Address && Target.Allocation != 0
               ? Handles[Target.Allocation - 1].Name
               : "";
  };
  for (const auto &[Source, Unit] : Variable.Stores) {
    Frame Apart{Unit};
    const SaveAndRestore InFrame(Top, &Apart);
    const SaveAndRestore Always(Mem.Path, True);
    const auto *Call = dyn_cast<CallExpr>(Source);
    const Value Whole = Call && isAttributeQuery(*Call)
                            ? deviceAttribute(rvalue(Call->getArg(1)))
                            : rvalue(Source);
    const Value Own = Pool.under(Whole, Mem.Path);
    // Other code may set a kernel's arguments.
    Mem.escape(Own);
    if (NameOf(Own).empty() ? !Pool.asInteger(Own) || (Sole && Sole != Own)
                            : Sole && NameOf(*Sole) != NameOf(Own))
      return Unknown;
    Sole = Own;
  }
  return SoleValues[&Variable] = Sole.value_or(Unknown);
}

Value HostInterpreter::withSoleValue(const SoleStores::Variable &Variable,
                                     Value Object, QualType Type) {
  const auto IsOpen = [&](Value Leaf) {
    return Pool.scalar(Leaf).Is <= Scalar::Symbol;
  };
  const Value Held = Mem.load(Object, Type);
  if (llvm::none_of(Pool.leaves(Held), IsOpen) ||
      soleValueOf(Variable) == Unknown)
    return Object;
  const Value Copy = Mem.allocate(Type);
  Mem.store(Copy, Type, Pool.map(Held, [&](Value Leaf) {
    return IsOpen(Leaf) ? soleValueOf(Variable) : Leaf;
  }));
  return Copy;
}

std::optional<int64_t>
HostInterpreter::deviceValueOf(const SoleStores::Variable &Variable) {
  return Pool.asInteger(soleValueOf(Variable));
}

} // namespace warplint::host
