// The flags that a Python extension's setup.py gives its CUDA files.

#include "SetupScript.h"

#include "FlagTable.h"
#include "TranslateFlags.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Hardware/Target.h"
#include "warplint/Support/Folders.h"
#include "warplint/Support/PathPatterns.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/SourceText.h"
#include "warplint/Support/TextFiles.h"

#include "clang/Basic/CharInfo.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

using llvm::StringRef;
using python::Extension;
using python::Word;
using Words = std::vector<std::string>;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

constexpr uint64_t MaxScriptBytes = 1 << 20;

/// What `CUDAExtension` gives nvcc before the script's own flags.
constexpr const char *TorchFlags[] = {
    "-D__CUDA_NO_HALF_OPERATORS__", "-D__CUDA_NO_HALF_CONVERSIONS__",
    "-D__CUDA_NO_BFLOAT16_CONVERSIONS__", "-D__CUDA_NO_HALF2_OPERATORS__",
    "-D__CUDACC_RELAXED_CONSTEXPR__"};

bool hasComputed(llvm::ArrayRef<Word> List) {
  return llvm::is_contained(List, Word());
}

bool lists(const Extension &Built, StringRef Source, StringRef Folder) {
  return llvm::any_of(Built.Sources, [&](const Word &Each) {
    const std::string Path = absolutePath(Each.Text, Folder);
    const std::optional<StringRef> Pattern = pathUnder(Path, Folder);
    return Path == Source ||
           (Pattern && Pattern->contains('*') &&
            PathPatterns{Folder.str(), {("/" + *Pattern).str()}}.verdict(
                Source, /*IsFolder=*/false) == true);
  });
}

struct Match {
  const Extension *Built = nullptr;
  /// The extension names the file, or a pattern that fits it.
  bool IsListed = false;
};

Match extensionFor(StringRef Source, llvm::ArrayRef<Extension> All,
                   StringRef Folder) {
  for (const bool IsOptional : {false, true})
    for (const Extension &Each : All)
      if (Each.IsOptional == IsOptional && lists(Each, Source, Folder))
        return {&Each, /*IsListed=*/true};
  // The rest is a guess, made only inside the project and if there is no
  // choice.
  if (pathUnder(projectAround(path::parent_path(Source)), Folder))
    return {};
  const Extension *Only = nullptr;
  for (const Extension &Each : All)
    if (isHeaderName(Source) || hasComputed(Each.Sources)) {
      if (Only && Only->Flags != Each.Flags)
        return {};
      Only = &Each;
    }
  return {Only};
}

/// Translates the words that are at least as certain as \p Least. A flag that
/// is wrong, or lacks its value, costs no other.
CompilerFlags translate(llvm::ArrayRef<Word> List, Word::Certainty Least,
                        StringRef Folder) {
  Words Usable;
  while (!List.empty()) {
    const std::optional<FlagMatch> Flag =
        matchFlag(List.front().Text, Dialect::Either);
    const llvm::ArrayRef<Word> Taken =
        List.take_front(Flag && Flag->TakesNextWord ? 2 : 1);
    List = List.drop_front(Taken.size());
    // The language server would not see a change in a file of options.
    if (!Flag || Flag->Does == Effect::OptionsFile ||
        llvm::any_of(Taken, [&](const Word &Each) {
          return Each.Is > Least || StringRef(Each.Text).contains('@');
        }))
      continue;
    Words Whole;
    for (const Word &Each : Taken)
      Whole.push_back(Each.Text);
    if (expectedToOptional(translateFlags(Whole, Dialect::Either, Folder)))
      llvm::append_range(Usable, Whole);
  }
  return expectedToOptional(translateFlags(Usable, Dialect::Either, Folder))
      .value_or(CompilerFlags());
}

/// Scripts write `-gencode arch=...` as one string too, which works because the
/// command passes through a shell.
std::vector<Word> splitFlags(llvm::ArrayRef<Word> List) {
  std::vector<Word> Split;
  for (const Word &Each : List) {
    const auto [Name, Value] = StringRef(Each.Text).split(' ');
    const std::optional<FlagMatch> Flag = matchFlag(Name, Dialect::Either);
    if (Value.empty() || !Flag || !Flag->TakesNextWord)
      Split.push_back(Each);
    else
      Split.insert(Split.end(),
                   {{Each.Is, Name.str()}, {Each.Is, Value.trim().str()}});
  }
  return Split;
}

/// The name that \p Flag defines or undefines. Empty if it is no valid one.
StringRef macroOf(StringRef Flag) {
  if (!Flag.consume_front("-D") && !Flag.consume_front("-U"))
    return "";
  const StringRef Name = Flag.split('=').first;
  return clang::isValidAsciiIdentifier(Name) ? Name : "";
}

/// "8.0;9.0a+PTX".
std::vector<FlagArch> archsInList(StringRef List) {
  llvm::SmallVector<StringRef> Items;
  llvm::SplitString(List, Items, "; ");
  std::vector<FlagArch> Archs;
  for (StringRef Item : Items) {
    const auto [Major, Minor] = Item.split('+').first.split('.');
    Archs.push_back({("sm_" + Major + Minor).str()});
  }
  return Archs;
}

/// A package lists every GPU that it may meet, and each costs an analysis. Of a
/// long list we take the one nearest to the default. If it spans the default we
/// take none, and each kernel gets what its instructions need.
std::vector<FlagArch> chooseArchs(llvm::ArrayRef<FlagArch> Named,
                                  bool IsListed) {
  constexpr size_t MostArchs = 2;
  constexpr unsigned Default = 80;
  std::multimap<unsigned, FlagArch> Modelled;
  for (const FlagArch &Arch : Named)
    if (const std::optional<Target> GPU =
            expectedToOptional(findTarget(Arch.Name));
        GPU && !GPU->Amd)
      Modelled.emplace(GPU->Capability, Arch);
  if (Modelled.empty() || (IsListed && Modelled.size() <= MostArchs)) {
    const auto All = llvm::make_second_range(Modelled);
    return {All.begin(), All.end()};
  }
  if (Modelled.begin()->first > Default)
    return {Modelled.begin()->second};
  if (Modelled.rbegin()->first < Default)
    return {Modelled.rbegin()->second};
  return {};
}

/// What an extension adds to a file's flags, and the words for it.
class Contribution {
public:
  Contribution(const Match &Found, StringRef Folder)
      : Found(Found), Folder(Folder), Flags(splitFlags(Found.Built->Flags)),
        Certain(translate(Flags, Word::Certain, Folder)),
        Possible(translate(Flags, Word::Conditional, Folder)) {}

  void addBeneath(CompilerFlags &Stronger) {
    CompilerFlags Merged;
    addMacros(Merged, Stronger);
    addSettings(Merged, Stronger);
    Merged.overlay(Stronger);
    addFolders(Merged);
    Stronger = std::move(Merged);
  }

  std::string describe(StringRef Script) const {
    std::string Text = ("read " + Script + " without running it, and took " +
                        (Taken.empty() ? "no flag" : llvm::join(Taken, " ")))
                           .str();
    if (TookTorchFlags)
      Text += ", with the macros that CUDAExtension adds";
    if (!LeftOut.empty())
      Text += "; left out " + llvm::join(LeftOut, " ") +
              ", whose condition is unknown";
    if (hasComputed(Flags))
      Text += "; left out the flags that it computes";
    return Text;
  }

private:
  static void note(Words &List, const std::string &Flag) {
    if (!llvm::is_contained(List, Flag))
      List.push_back(Flag);
  }

  void addMacros(CompilerFlags &Merged, const CompilerFlags &Stronger) {
    // They forbid code, so they are wrong if a -U among the unknown lifts one.
    TookTorchFlags =
        Found.Built->IsTorch && Found.IsListed && !hasComputed(Flags);
    if (TookTorchFlags)
      for (StringRef Flag : TorchFlags)
        if (!llvm::is_contained(Possible.Clang, ("-U" + Flag.substr(2)).str()))
          Merged.Clang.push_back(Flag.str());
    for (const std::string &Flag : Certain.Clang)
      if (!macroOf(Flag).empty() &&
          llvm::none_of(Stronger.Clang, [&](StringRef Other) {
            return macroOf(Other) == macroOf(Flag);
          })) {
        Merged.Clang.push_back(Flag);
        // nvcc's own macros, and the lifting of PyTorch's, would drown the
        // rest.
        if (!StringRef(Flag).substr(2).starts_with("__CUDA"))
          note(Taken, Flag);
      }
    for (const std::string &Flag : Possible.Clang)
      if (Flag.starts_with("-D") && !Flag.starts_with("-D__CUDA") &&
          !llvm::is_contained(Certain.Clang, Flag))
        note(LeftOut, Flag);
  }

  void addSettings(CompilerFlags &Merged, const CompilerFlags &Stronger) {
    // PyTorch, and our stand-in, need C++17 whatever an old script says.
    if (StringRef Year = StringRef(Possible.Standard).take_back(2);
        llvm::is_contained({"17", "20", "2a", "23"}, Year) &&
        Stronger.Standard.empty()) {
      Merged.Standard = ("c++" + Year).str();
      note(Taken, "-std=" + Merged.Standard);
    }
    if (Stronger.Archs.empty())
      Merged.Archs = chooseArchs(Possible.Archs.empty()
                                     ? archsInList(Found.Built->ArchList)
                                     : Possible.Archs,
                                 Found.IsListed);
    for (const FlagArch &Arch : Merged.Archs)
      note(Taken, "-arch=" + Arch.Name);
    if (Certain.MaxRegisters && !Stronger.MaxRegisters) {
      Merged.MaxRegisters = Certain.MaxRegisters;
      note(Taken, "-maxrregcount=" + std::to_string(*Certain.MaxRegisters));
    }
    if (Certain.FastMath == true && !Stronger.FastMath) {
      Merged.FastMath = true;
      note(Taken, "--use_fast_math");
    }
    Merged.Relocatable = Certain.Relocatable;
  }

  /// Even a folder under a condition: it can only supply a missing header.
  void addFolders(CompilerFlags &Merged) {
    for (const auto &[Flag, Folders] : {std::pair("-I", Possible.includeDirs()),
                                        {"-isystem", Possible.systemDirs()}})
      for (const std::string &Each : Folders) {
        if (!fs::is_directory(Each))
          continue;
        Merged.Clang.insert(Merged.Clang.end(), {Flag, Each});
        // Reports are saved and compared, so they name no folder above this.
        note(Taken,
             Flag + (Each == Folder ? "."
                                    : pathUnder(Each, Folder)
                                          .value_or("(outside its folder)")
                                          .str()));
      }
  }

  Match Found;
  StringRef Folder;
  std::vector<Word> Flags;
  CompilerFlags Certain;
  CompilerFlags Possible;
  Words Taken;
  Words LeftOut;
  bool TookTorchFlags = false;
};

/// As seen from the folder of \p Source: "../setup.py".
std::string nameFrom(StringRef Source, StringRef Script) {
  std::string Name;
  for (size_t I = Script.count('/'); I < Source.count('/'); ++I)
    Name += "../";
  return Name + path::filename(Script).str();
}

} // namespace

Words SetupScripts::around(StringRef Source) {
  Words Paths;
  for (StringRef Folder = path::parent_path(Source); !Folder.empty();
       Folder = path::parent_path(Folder)) {
    if (std::string Path = absolutePath("setup.py", Folder);
        fs::is_regular_file(Path))
      Paths.push_back(std::move(Path));
    // A submodule's `.git` is a file, and the project above may build it.
    if (fs::is_directory(Folder + "/.git"))
      break;
  }
  return Paths;
}

const SetupScripts::Script &SetupScripts::load(const std::string &Path) {
  auto [Entry, IsNew] = Scripts.try_emplace(Path);
  Script &Read = Entry->second;
  uint64_t Bytes = 0;
  if (!IsNew || fs::file_size(Path, Bytes) || Bytes > MaxScriptBytes)
    return Read;
  std::string Text = expectedToOptional(readText(Path)).value_or("");
  if (!StringRef(Text).contains("Extension"))
    return Read;
  endLinesWithFeeds(Text);
  std::erase(Text, '\r');
  if (llvm::Error Problem =
          python::findExtensions(Text, Path).moveInto(Read.Extensions))
    Read.Problem = toString(std::move(Problem));
  if (!StringRef(Text).contains_insensitive("cuda"))
    Read.Problem.clear();
  return Read;
}

Words SetupScripts::addFlags(const std::string &Source, CompilerFlags &Flags) {
  Words Remarks;
  for (const std::string &Path : around(Source)) {
    const Script &Read = load(Path);
    const StringRef Folder = path::parent_path(Path);
    if (!Read.Problem.empty())
      Remarks.push_back("took no flags from " + nameFrom(Source, Path) +
                        ", which has " + Read.Problem);
    if (const Match Found = extensionFor(Source, Read.Extensions, Folder);
        Found.Built) {
      Contribution Added(Found, Folder);
      Added.addBeneath(Flags);
      Remarks.push_back(Added.describe(nameFrom(Source, Path)));
      break;
    }
  }
  return Remarks;
}

} // namespace warplint
