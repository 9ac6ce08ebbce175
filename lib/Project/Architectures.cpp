#include "Architectures.h"

#include "warplint/Hardware/AmdTarget.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint {
namespace {

using llvm::StringRef;

/// The oldest that nvcc 13 builds for.
constexpr unsigned OldestOfAll = 75;
/// The oldest that has an `a` target.
constexpr unsigned FirstSpecificCapability = 90;

bool isKeyword(StringRef Name) {
  return Name == "native" || Name == "all" || Name == "all-major";
}

Architecture preprocessedAs(const Target &GPU, StringRef Name) {
  Architecture Arch{GPU, GPU.Capability};
  unsigned Capability = 0;
  if (Name.consume_front_insensitive("sm_") &&
      !Name.consumeInteger(10, Capability)) {
    Arch.Capability = Capability;
    Arch.Suffix = Name.lower();
  } else if (!GPU.Amd && GPU.Capability >= FirstSpecificCapability) {
    // A card runs all the instructions of its chip.
    if (!GPU.CardName.empty() || Name.ends_with_insensitive("a"))
      Arch.Suffix = "a";
    else if (Name.ends_with_insensitive("f"))
      Arch.Suffix = "f";
  }
  return Arch;
}

} // namespace

std::vector<Architecture>
resolveArchitectures(llvm::ArrayRef<FlagArch> Named,
                     std::vector<std::string> &Remarks, Language Lang) {
  std::vector<Architecture> Found;
  auto Add = [&](const Target &GPU, StringRef Name) {
    const Architecture New = preprocessedAs(GPU, Name);
    if (llvm::none_of(Found, [&](const Architecture &Earlier) {
          return Earlier.GPU.Name == GPU.Name &&
                 Earlier.GPU.CardName == GPU.CardName &&
                 Earlier.Capability == New.Capability &&
                 Earlier.Suffix == New.Suffix;
        }))
      Found.push_back(New);
  };

  std::vector<std::string> Missed;
  for (const auto &[Name, Virtual] : Named) {
    if (Name == "all" || Name == "all-major") {
      for (const Target &GPU : allTargets())
        if (GPU.Name.starts_with("sm_") && GPU.Capability >= OldestOfAll &&
            (Name == "all" || GPU.Capability == OldestOfAll ||
             GPU.Capability % 10 == 0))
          Add(GPU, "");
    } else if (Name == "native") {
      Missed.emplace_back("'native' means the build machine's GPU");
    } else if (std::optional<Target> GPU =
                   expectedToOptional(findTarget(Name))) {
      Add(*GPU, Virtual.empty() ? Name : Virtual);
      if (GPU->Amd && !GPU->Amd->ModelledOn.empty())
        Remarks.push_back(
            "the code is compiled for " + std::string(GPU->Name) +
            ", and its memory and limits are taken to be those of " +
            std::string(GPU->Amd->ModelledOn));
    } else {
      Missed.push_back("'" + Name + "' is not modelled");
    }
  }

  const bool IsForAmd = llvm::any_of(Named, [&](const FlagArch &Arch) {
    return Arch.Name.starts_with("gfx") ||
           (Lang == Language::Hip && Arch.Name == "native");
  });
  const StringRef DefaultArch = IsForAmd ? DefaultAmdArch : "sm_80";
  const bool NeedsDefault = Found.empty();
  if (NeedsDefault) {
    Add(cantFail(findTarget(DefaultArch)), "");
    Found.back().IsDefault = true;
  }
  const std::string Remedy =
      NeedsDefault
          ? ", so " + DefaultArch.str() + " is analysed; --arch names another"
          : ", so it is left out";
  for (const std::string &Why : Missed)
    (NeedsDefault ? Found.back().Remarks : Remarks)
        .push_back(("the architecture " + llvm::Twine(Why) + Remedy).str());
  return Found;
}

llvm::Error checkArchitectures(llvm::ArrayRef<FlagArch> Named) {
  for (const FlagArch &Arch : Named)
    if (!isKeyword(Arch.Name))
      if (llvm::Expected<Target> GPU = findTarget(Arch.Name); !GPU)
        return GPU.takeError();
  return llvm::Error::success();
}

} // namespace warplint
