#include "TranslateFlags.h"

#include "FlagTable.h"
#include "warplint/Support/Paths.h"
#include "warplint/Support/Spelling.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace warplint {
namespace {

using llvm::Error;
using llvm::StringRef;
using Words = std::vector<std::string>;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

/// Splits one of nvcc's lists. A comma stays if it is escaped or in quotes.
Words splitList(StringRef List) {
  Words Items(1);
  bool Quoted = false;
  for (size_t I = 0; I < List.size(); ++I) {
    Quoted ^= List[I] == '"';
    if (List.substr(I).starts_with("\\,"))
      Items.back() += List[++I];
    else if (List[I] == ',' && !Quoted)
      Items.emplace_back();
    else
      Items.back() += List[I];
  }
  std::erase(Items, "");
  return Items;
}

StringRef unquote(StringRef Text) {
  return Text.size() > 1 && Text.front() == '"' && Text.back() == '"'
             ? Text.drop_front().drop_back()
             : Text;
}

/// Tells `-DA=1,B=2`, which only nvcc takes, from Clang's `-DSHAPE=1,2`.
bool isListOfDefinitions(const Words &Items) {
  auto IsName = [](StringRef Text) {
    return !Text.empty() && !llvm::isDigit(Text.front()) &&
           llvm::all_of(Text,
                        [](char C) { return llvm::isAlnum(C) || C == '_'; });
  };
  if (Items.empty())
    return false;
  const bool FirstHasValue = StringRef(Items.front()).contains('=');
  return llvm::all_of(Items, [&](StringRef Item) {
    return IsName(Item.split('=').first) &&
           (!FirstHasValue || Item.contains('='));
  });
}

/// "compute_90a" and "lto_90a" are "sm_90a"; "gfx90a:xnack+" is "gfx90a".
std::string archName(StringRef Given) {
  Given = Given.split(':').first;
  if (Given.consume_front("compute_") || Given.consume_front("lto_"))
    return "sm_" + Given.str();
  return Given.str();
}

class Translator {
public:
  explicit Translator(StringRef Directory) : Directory(Directory) {}

  Error read(llvm::ArrayRef<std::string> Args, Dialect Spelling) {
    while (!Args.empty()) {
      const StringRef Word = Args.consume_front();
      if (Word.starts_with("@")) {
        if (Error Problem = readFile(Word.drop_front(), Spelling))
          return Problem;
        continue;
      }
      std::optional<FlagMatch> Flag = matchFlag(Word, Spelling);
      if (!Flag) {
        Out.Unknown.push_back(Word.str());
        continue;
      }
      if (Flag->TakesNextWord) {
        if (Args.empty())
          return llvm::createStringError("the compiler flag '" + Word +
                                         "' needs a value");
        Flag->Value = Args.consume_front();
      }
      if (Flag->Does == Effect::None)
        Out.Ignored.push_back(Flag->TakesNextWord
                                  ? (Word + " " + Flag->Value).str()
                                  : Word.str());
      if (Error Problem = apply(Word, *Flag, Spelling))
        return Problem;
    }
    return Error::success();
  }

  CompilerFlags finish() {
    addArchs(VirtualArch, RealArchs);
    Out.Unoptimised = DeviceDebug && !DeviceOptimise;
    return std::move(Out);
  }

private:
  Error readFile(StringRef Name, Dialect Spelling) {
    // Far more than a build uses, and an end to files that name each other.
    constexpr unsigned MostFiles = 64;
    const std::string Path = absolutePath(unquote(Name), Directory);
    if (++NumFilesRead > MostFiles)
      return llvm::createStringError("the options file " + Path +
                                     " includes itself, or too many others");
    llvm::Expected<std::string> Text = readText(Path);
    if (!Text)
      return llvm::createStringError("cannot read the options file " +
                                     toString(Text.takeError()));
    return read(splitWords(*Text), Spelling);
  }

  /// The host compiler preprocesses device code too, so its macros and folders
  /// count. Its code generation does not.
  Error readHostFlags(const Words &Items) {
    Translator Host(Directory);
    Host.NumFilesRead = NumFilesRead;
    Words Args = splitWords(llvm::join(Items, " "));
    // `-Xcompiler -isystem -Xcompiler DIR` spreads one option over two.
    Args.insert(Args.begin(), PendingHost.begin(), PendingHost.end());
    PendingHost.clear();
    if (!Args.empty())
      if (auto Last = matchFlag(Args.back(), Dialect::Clang);
          Last && Last->TakesNextWord) {
        PendingHost.push_back(Args.back());
        Args.pop_back();
      }
    Error Problem = Host.read(Args, Dialect::Clang);
    NumFilesRead = Host.NumFilesRead;
    Out.overlay({.Clang = Host.Out.Clang,
                 .CxxOnly = Host.Out.CxxOnly,
                 .SystemRoot = Host.Out.SystemRoot,
                 .GccToolchain = Host.Out.GccToolchain,
                 .GccInstallDir = Host.Out.GccInstallDir,
                 .StandardLibrary = Host.Out.StandardLibrary});
    for (const Words *Unused :
         {&Host.Out.Ignored, &Host.Out.DeviceOnly, &Host.Out.Unknown})
      for (const std::string &Flag : *Unused)
        Out.Ignored.push_back("-Xcompiler " + Flag);
    if (Host.Out.FastMath.value_or(false))
      Out.Ignored.emplace_back("-Xcompiler -ffast-math");
    if (Out.Standard.empty())
      Out.Standard = Host.Out.Standard;
    return Problem;
  }

  Error readPtxasFlags(StringRef Value) {
    for (const std::string &Word :
         splitWords(llvm::join(splitList(unquote(Value)), " "))) {
      auto [Name, Count] = StringRef(Word).split('=');
      if (std::exchange(PtxasAwaitsCount, false)) {
        Count = Word;
      } else if (Name.ltrim('-') != "maxrregcount") {
        Out.Ignored.push_back("-Xptxas " + Word);
        continue;
      }
      PtxasAwaitsCount = Count.empty();
      if (!Count.empty() && Count != "archmax" && Count != "archmin")
        if (Error Problem = setMaxRegisters(Count))
          return Problem;
    }
    return Error::success();
  }

  Error setMaxRegisters(StringRef Value) {
    unsigned Count = 0;
    if (Value.getAsInteger(10, Count))
      return llvm::createStringError("-maxrregcount takes a number, not '" +
                                     Value + "'");
    Out.MaxRegisters = Count ? std::optional(Count) : std::nullopt;
    return Error::success();
  }

  void addMacros(StringRef Flag, StringRef Value, Dialect Spelling) {
    Words Items = splitList(Value);
    if (Spelling == Dialect::Clang ||
        (Spelling == Dialect::Either && !isListOfDefinitions(Items)))
      Items = {Value.str()};
    for (const std::string &Item : Items)
      if (!Item.empty())
        Out.Clang.push_back(Flag.str() + Item);
  }

  Words pathsIn(StringRef Value, Dialect Spelling) const {
    Value.consume_front("=");
    if (Spelling == Dialect::Clang ||
        fs::exists(absolutePath(Value, Directory)))
      return {Value.str()};
    Words Items = splitList(Value);
    for (std::string &Item : Items)
      Item = unquote(Item).str();
    return Items;
  }

  void addFolders(StringRef Flag, StringRef Value, Dialect Spelling) {
    for (const std::string &Item : pathsIn(Value, Spelling))
      Out.Clang.insert(Out.Clang.end(),
                       {Flag.str(), absolutePath(Item, Directory)});
  }

  void addFiles(StringRef Flag, StringRef Value, Dialect Spelling) {
    for (const std::string &Item : pathsIn(Value, Spelling)) {
      // One that is not there is looked for in the include folders.
      const std::string Path = absolutePath(Item, Directory);
      Out.Clang.insert(Out.Clang.end(),
                       {Flag.str(), fs::exists(Path) ? Path : Item});
    }
  }

  void addArchs(StringRef Virtual, Words Codes) {
    // Where machine code is built, the PTX beside it is only a fallback.
    auto IsPtx = [](StringRef Code) { return !Code.starts_with("sm_"); };
    if (!llvm::all_of(Codes, IsPtx))
      std::erase_if(Codes, IsPtx);
    if (Codes.empty() && !Virtual.empty())
      Codes.push_back(Virtual.str());
    for (const std::string &Code : Codes) {
      FlagArch Arch{archName(Code), archName(Virtual)};
      if (Arch.Virtual == Arch.Name)
        Arch.Virtual.clear();
      if (!llvm::is_contained(Out.Archs, Arch))
        Out.Archs.push_back(std::move(Arch));
    }
  }

  static Words archsIn(StringRef List) {
    llvm::SmallVector<StringRef> Names;
    llvm::SplitString(List, Names, ",[]\"\\ ");
    return {Names.begin(), Names.end()};
  }

  /// `arch=compute_80,code=[sm_80,compute_80]`, in either order.
  void addGenerateCode(StringRef Specification) {
    std::string Virtual;
    Words Codes;
    for (const std::string &Item : archsIn(Specification)) {
      StringRef Name = Item;
      if (Name.consume_front("arch="))
        Virtual = Name.str();
      else if (Name.consume_front("code="); !Name.empty())
        Codes.push_back(Name.str());
    }
    addArchs(Virtual, Codes);
  }

  void define(StringRef Macro) { Out.Clang.push_back("-D" + Macro.str()); }

  Error apply(StringRef Word, const FlagMatch &Flag, Dialect Spelling) {
    const StringRef Value = Flag.Value;
    switch (Flag.Does) {
    case Effect::None:
      break;
    case Effect::Pass:
      Out.Clang.push_back(Word.str());
      break;
    case Effect::PassInCxx:
      Out.CxxOnly.push_back(Word.str());
      break;
    case Effect::PassInOpenCL:
      Out.OpenCLOnly.push_back(Word.str());
      break;
    case Effect::PassToDevice:
      Out.DeviceOnly.push_back(Word.str());
      break;
    case Effect::SystemRoot:
      Out.SystemRoot = absolutePath(Value, Directory);
      break;
    case Effect::GccToolchain:
      Out.GccToolchain = absolutePath(Value, Directory);
      break;
    case Effect::GccInstallDir:
      Out.GccInstallDir = absolutePath(Value, Directory);
      break;
    case Effect::StandardLibrary:
      Out.StandardLibrary = Value.str();
      break;
    case Effect::Define:
      addMacros("-D", Value, Spelling);
      break;
    case Effect::Undefine:
      addMacros("-U", Value, Spelling);
      break;
    case Effect::Include:
      addFiles("-include", Value, Spelling);
      break;
    case Effect::IncludeMacros:
      addFiles("-imacros", Value, Spelling);
      break;
    case Effect::IncludeDir:
      addFolders("-I", Value, Spelling);
      break;
    case Effect::SystemDir:
      addFolders("-isystem", Value, Spelling);
      break;
    case Effect::QuoteDir:
      addFolders("-iquote", Value, Spelling);
      break;
    case Effect::AfterDir:
      addFolders("-idirafter", Value, Spelling);
      break;
    case Effect::Language:
      Out.Lang = llvm::StringSwitch<std::optional<Language>>(Value)
                     .Cases({"cu", "cuda"}, Language::Cuda)
                     .Case("hip", Language::Hip)
                     .Case("cl", Language::OpenCL)
                     .Default(Out.Lang);
      break;
    case Effect::Standard:
      if (Value.starts_with_insensitive("cl"))
        Out.OpenCLStandard = Value.str();
      else if (Value.contains("++"))
        Out.Standard = Value.str();
      break;
    case Effect::OpenCLStandard:
      Out.OpenCLStandard = Value.str();
      break;
    case Effect::TemplateDepth:
      Out.CxxOnly.push_back("-ftemplate-depth=" + Value.str());
      break;
    case Effect::VirtualArch:
      VirtualArch = Value.str();
      break;
    case Effect::RealArchs:
      llvm::append_range(RealArchs, archsIn(Value));
      break;
    case Effect::GenerateCode:
      addGenerateCode(Value);
      break;
    case Effect::OffloadArchs:
      for (const std::string &Name : archsIn(Value))
        addArchs(Name, {});
      break;
    case Effect::NoOffloadArchs:
      std::erase_if(Out.Archs, [&](const FlagArch &Arch) {
        return Value == "all" || llvm::is_contained(archsIn(Value), Arch.Name);
      });
      break;
    case Effect::MaxRegisters:
      return setMaxRegisters(Value);
    case Effect::FastMath:
    case Effect::NoFastMath:
      Out.FastMath = Flag.Does == Effect::FastMath;
      break;
    case Effect::Wave64:
    case Effect::NoWave64:
      Out.Wave64 = Flag.Does == Effect::Wave64;
      break;
    case Effect::DeviceDebug:
      DeviceDebug = true;
      define("__CUDACC_DEBUG__");
      break;
    case Effect::DeviceOptimise:
      DeviceOptimise = true;
      break;
    case Effect::Relocatable:
    case Effect::RelocatableIf:
      Out.Relocatable = Value != "false";
      if (Out.Relocatable)
        define("__CUDACC_RDC__");
      break;
    case Effect::RelaxedConstexpr:
      define("__CUDACC_RELAXED_CONSTEXPR__");
      break;
    case Effect::ExtendedLambda:
      define("__CUDACC_EXTENDED_LAMBDA__");
      break;
    case Effect::DefaultStream:
      if (Value == "per-thread")
        define("CUDA_API_PER_THREAD_DEFAULT_STREAM=1");
      break;
    case Effect::ToolkitRoot:
      Out.Toolkit = absolutePath(Value, Directory);
      break;
    case Effect::PreprocessorFlags:
      return read(splitList(Value), Dialect::Clang);
    case Effect::HostFlags:
      return readHostFlags(splitList(unquote(Value)));
    case Effect::PtxasFlags:
      return readPtxasFlags(Value);
    case Effect::OptionsFile:
      for (const std::string &Name : pathsIn(Value, Spelling))
        if (Error Problem = readFile(Name, Spelling))
          return Problem;
      break;
    }
    return Error::success();
  }

  StringRef Directory;
  CompilerFlags Out;
  std::string VirtualArch;
  Words RealArchs;
  Words PendingHost;
  unsigned NumFilesRead = 0;
  bool PtxasAwaitsCount = false;
  bool DeviceDebug = false;
  bool DeviceOptimise = false;
};

} // namespace

llvm::Expected<CompilerFlags> translateFlags(llvm::ArrayRef<std::string> Args,
                                             Dialect Spelling,
                                             StringRef Directory) {
  Translator Reader(Directory);
  if (Error Problem = Reader.read(Args, Spelling))
    return Problem;
  return Reader.finish();
}

llvm::Expected<CompilerFlags>
translateUserFlags(llvm::ArrayRef<std::string> Args, StringRef Directory) {
  llvm::Expected<CompilerFlags> Flags =
      translateFlags(Args, Dialect::Either, Directory);
  if (!Flags)
    return Flags;
  for (StringRef Word : Flags->Unknown) {
    if (Word.starts_with("-"))
      return llvm::createStringError(
          "unknown compiler flag '" + Word + "'" +
          didYouMean(Word.split('=').first, flagNames()));
    Flags->Ignored.push_back(Word.str());
  }
  return Flags;
}

llvm::Expected<CompilerFlags>
translateCommand(llvm::ArrayRef<std::string> Command, StringRef Directory) {
  // Launchers such as ccache and env come before the compiler, and flags after.
  Dialect Spelling = Dialect::Either;
  StringRef Compiler;
  for (StringRef Word : Command) {
    const StringRef Name = path::filename(Word);
    if (Word.starts_with("-") && Word != "-E")
      break;
    if (Word.contains('='))
      continue;
    // Kokkos's wrapper takes the host compiler's flags too.
    if (Name.contains("nvcc_wrapper"))
      Spelling = Dialect::Either;
    else if (Name.starts_with("nvcc"))
      Spelling = Dialect::Nvcc;
    else if (Name.contains("clang") || Name.starts_with("hipcc"))
      Spelling = Dialect::Clang;
    else
      continue;
    Compiler = Word;
    break;
  }

  llvm::Expected<CompilerFlags> Flags =
      translateFlags(Command, Spelling, Directory);
  if (!Flags)
    return Flags;
  Flags->Unknown.clear();
  Flags->Ignored.clear();
  if (Spelling == Dialect::Nvcc && path::is_absolute(Compiler) &&
      Flags->Toolkit.empty())
    Flags->Toolkit = path::parent_path(path::parent_path(Compiler)).str();
  // Kokkos's launcher passes on to it only the files that depend on Kokkos.
  if (Compiler.contains("nvcc_wrapper") && !Flags->Lang &&
      (!StringRef(Command.front()).contains("kokkos_launch_compiler") ||
       llvm::is_contained(Command, "-DKOKKOS_DEPENDENCE")))
    Flags->Lang = Language::Cuda;
  // hipcc takes C++ files for HIP, and the source is among the bare words.
  if (path::filename(Compiler).starts_with("hipcc") && !Flags->Lang &&
      llvm::none_of(Command, [](StringRef Word) {
        return Word.ends_with(".c") || Word.starts_with("-x");
      }))
    Flags->Lang = Language::Hip;
  return Flags;
}

} // namespace warplint
