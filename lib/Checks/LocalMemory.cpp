// local-memory: a variable that cannot be kept in registers.

#include "Check.h"
#include "Phrases.h"

namespace warplint {
namespace {

using Cause = LocalVariable::Cause;

struct Wording {
  std::string_view Reason;
  std::string_view Label;
  std::string_view Advice;
};

Wording wordingFor(Cause Why) {
  switch (Why) {
  case Cause::RunTimeIndex:
    return {"it is indexed at run time",
            "registers cannot be indexed, and this index is not a constant",
            "make every index a constant: give its loops constant bounds and "
            "`#pragma unroll`, and pick an element by comparing each index"};
  case Cause::ChosenAddress:
    return {"its address is chosen at run time",
            "this goes through a pointer that may or may not point to it",
            "always pass its address, with a flag beside it, or choose between "
            "values and not between addresses"};
  case Cause::AddressEscapes:
    return {"its address escapes", "this needs its address",
            "pass it by value, or let the function that takes it be inlined"};
  case Cause::Volatile:
  case Cause::Other:
    break;
  }
  return {"it is volatile", "every access must go to memory",
          "remove `volatile`: nothing else can see this variable"};
}

} // namespace

void checkLocalMemory(Check &C) {
  // A compiler's own figure overrules our analysis.
  if (C.Kernel.LocalBytes.value_or(0) == 0)
    return;
  double All = 0;
  for (const Access &A : C.Kernel.Accesses)
    All += A.Detail.Weight;
  for (const LocalVariable &Variable : C.Kernel.Locals) {
    // Those of several scopes that one helper indexes are one finding.
    const auto IsAlike = [&](const LocalVariable &Other) {
      return Other.Name == Variable.Name && Other.Where == Variable.Where &&
             Other.Why == Variable.Why && Other.Bytes == Variable.Bytes;
    };
    if (&*llvm::find_if(C.Kernel.Locals, IsAlike) != &Variable)
      continue;
    const size_t NumAlike = llvm::count_if(C.Kernel.Locals, IsAlike);

    // Through a pointer, an access bears another name; so count those too.
    double Own = 0;
    Work Saved;
    for (const Access &A : C.Kernel.Accesses) {
      if (A.Memory != Space::Local ||
          (A.Variable != Variable.Name &&
           llvm::any_of(C.Kernel.Locals, [&](const LocalVariable &Other) {
             return Other.Name == A.Variable;
           })))
        continue;
      Own += A.Detail.Weight;
      Saved += A.Detail.Excess;
    }

    const Wording Say = wordingFor(Variable.Why);
    Candidate &Found =
        C.report(Variable.Where.value_or(C.Kernel.Where),
                 fmt::format("`{}` lives in {} because {}", Variable.Name,
                             C.Kernel.Lang == Language::OpenCL
                                 ? "off-chip private memory"
                                 : "local memory",
                             Say.Reason));
    // Released fingerprints hold Clang's name.
    Found.Subject = Variable.Key.ends_with("#agg") ? "agg" : Variable.Key;
    std::erase(Found.Subject, '#');
    Found.Cause.clear();
    Found.RestsOnLaunch = false;
    Found.Label = Say.Label;
    Found.Cost = Own;
    Found.Measure = static_cast<double>(Variable.Bytes);
    const double Share = All > 0 ? Own / All : 0;
    std::string Size = fmt::format("it takes {} for each {}",
                                   inBytes(Variable.Bytes), C.Say.Thread);
    if (Share > 0)
      Size += fmt::format(", and about {:.0f}% of the memory accesses of `{}`",
                          100 * Share, C.Kernel.Name);
    Found.note(std::move(Size));
    if (NumAlike > 1)
      Found.note(fmt::format(
          "the same holds for {} of this name",
          counted(NumAlike - 1, "other variable", "other variables")));
    Found.advise(std::string(Say.Advice));
    // More than this would not fit in registers anyway.
    const bool Fits = Variable.Bytes <= C.threshold(Threshold::LocalBytes);
    Found.Saved = Saved;
    C.preferThresholds(Found, {Threshold::LocalShare},
                       Share >= C.threshold(Threshold::LocalShare));
    if (!Fits)
      Found.lower();
  }
}

} // namespace warplint
