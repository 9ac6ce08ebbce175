// nvcc hands its arguments to a shell, so a macro or a path from a database
// could run a program. Only plain words of our own reach its command line:
// folders and files go by links in a scratch folder, and macros by a header.

#include "Nvcc.h"

#include "warplint/Core/Signature.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

#include <fstream>

namespace warplint {
namespace {

using llvm::createStringError;
using llvm::StringRef;
namespace fs = llvm::sys::fs;

bool isPlain(StringRef Word) {
  return llvm::all_of(Word, [](char C) {
    return llvm::isAlnum(C) || StringRef("_=.+-").contains(C);
  });
}

/// The number that stands before \p Unit.
std::optional<uint64_t> numberBefore(StringRef Line, StringRef Unit) {
  const size_t End = Line.find(Unit);
  if (End == StringRef::npos)
    return std::nullopt;
  Line = Line.take_front(End);
  uint64_t Number = 0;
  if (Line.substr(Line.rfind(' ') + 1).getAsInteger(10, Number))
    return std::nullopt;
  return Number;
}

/// Reads "ptxas info : (C7514) Potential Performance Loss: TEXT in the function
/// 'NAME'", and the lines that tell of an injected wait or fence.
std::optional<PtxasWarning> readWarning(StringRef Line) {
  static const llvm::Regex Form(
      "^ptxas [^:]*: *([(]C[0-9]+[)] )?(Potential Performance Loss: )?(.*)$");
  static const llvm::Regex Function("( (in|for))? (the )?function '([^']*)'");
  // The line is one of PTX that the user never sees.
  static const llvm::Regex Position(" in around line [0-9]+");
  llvm::SmallVector<StringRef> Parts;
  if (!Form.match(Line.trim(), &Parts) ||
      (Parts[2].empty() && !Parts[3].contains(" is injected ")))
    return std::nullopt;
  PtxasWarning Found{.IsLoss = !Parts[2].empty()};
  const StringRef Text = Parts[3].rtrim('.');
  if (Function.match(Text, &Parts))
    Found.Function = llvm::demangle(Parts[4].split('$').first);
  const std::string Rest = Position.sub("", Function.sub("", Text));
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Rest, Words);
  Found.Text = llvm::join(Words, " ");
  return Found;
}

class CommandLine {
public:
  CommandLine(StringRef Nvcc, StringRef Scratch, const Build &How)
      : Scratch(Scratch) {
    Words = {Nvcc.str(),
             "-cubin",
             "-Xptxas",
             "-v",
             "-w",
             "-x",
             "cu",
             "--expt-relaxed-constexpr",
             "--extended-lambda",
             "-arch=" + std::string(How.GPU.Name) +
                 (How.Request.Capability == How.GPU.Capability &&
                          isPlain(How.Request.ArchSuffix)
                      ? How.Request.ArchSuffix
                      : ""),
             "-o",
             path("out.cubin"),
             path("main.cu")};
    if (How.Analysis.MaxRegisters)
      Words.push_back("-maxrregcount=" +
                      std::to_string(*How.Analysis.MaxRegisters));
    if (How.Analysis.Relocatable)
      Words.emplace_back("-rdc=true");
    if (How.Analysis.FastMath)
      Words.emplace_back("--use_fast_math");
    for (llvm::ArrayRef<std::string> Rest = How.Request.Flags; !Rest.empty();)
      addFlag(Rest);
    include(How.Request.Path);
  }

  std::string path(const llvm::Twine &Name) const {
    return (Scratch + "/" + Name).str();
  }

  std::vector<std::string> Words;
  /// The text of main.cu.
  std::string Main;
  std::string Problem;

private:
  void addFlag(llvm::ArrayRef<std::string> &Rest) {
    StringRef Flag = Rest.consume_front();
    if (Flag.consume_front("-std=")) {
      const StringRef Year = Flag.take_back(2);
      if (Year == "20" || Year == "2a" || Year == "23")
        Words.emplace_back("-std=c++20");
      return;
    }
    for (const StringRef Option :
         {"-D", "-U", "-I", "-isystem", "-iquote", "-idirafter", "-include"}) {
      if (!Flag.consume_front(Option))
        continue;
      const StringRef Value = Flag.empty() && !Rest.empty()
                                  ? StringRef(Rest.consume_front())
                                  : Flag;
      if (Option == "-D" || Option == "-U")
        addMacro(Option, Value);
      else if (Option == "-include")
        include(Value);
      else
        addFolder(Option == "-I" || Option == "-iquote" ? "-I" : "-isystem",
                  Value);
      return;
    }
  }

  void addMacro(StringRef Option, StringRef Value) {
    if (isPlain(Value))
      return Words.push_back((Option + Value).str());
    const auto [Name, Body] = Value.split('\n').first.split('=');
    Main += ("#undef " + Name.split('(').first + "\n").str();
    if (Option == "-D")
      Main +=
          ("#define " + Name + " " + (Value.contains('=') ? Body : "1") + "\n")
              .str();
  }

  void addFolder(StringRef Option, StringRef Folder) {
    const std::string Link = path("include" + llvm::Twine(Words.size()));
    if (const std::error_code Code = fs::create_link(Folder, Link))
      Problem = "cannot make " + Link + ": " + Code.message();
    Words.insert(Words.end(), {Option.str(), Link});
  }

  void include(StringRef File) {
    if (File.find_first_of("\"\r\n") != StringRef::npos)
      Problem = "a path with a quote or a line end cannot be passed to nvcc";
    Main += ("#include \"" + File + "\"\n").str();
  }

  StringRef Scratch;
};

StringRef firstError(StringRef Log) {
  for (StringRef Line : llvm::split(Log, '\n'))
    if (Line.contains("error") || Line.contains("fatal"))
      return Line.trim();
  return Log.split('\n').first;
}

} // namespace

/// ptxas lists the functions that a kernel calls, and that it did not inline,
/// after the kernel. Under -rdc it lists each once, in any order.
PtxasReport::PtxasReport(StringRef Log, bool Relocatable) {
  StringRef Entry;
  StringRef Described;
  for (StringRef Line : llvm::split(Log, '\n')) {
    if (std::optional<PtxasWarning> Warning = readWarning(Line)) {
      Warnings.push_back(std::move(*Warning));
    } else if (const StringRef Rest =
                   Line.split("Compiling entry function '").second;
               !Rest.empty()) {
      Entry = Rest.split('\'').first;
    } else if (Line.contains("Function properties for ")) {
      Described = Line.rtrim().rsplit(' ').second.split('$').first;
    } else if (const auto Frame = numberBefore(Line, " bytes stack frame")) {
      const CompiledUse Own{
          0, *Frame, numberBefore(Line, " bytes spill stores").value_or(0),
          numberBefore(Line, " bytes spill loads").value_or(0)};
      if (Described == Entry || !Relocatable) {
        Kernels[llvm::demangle(Entry)].addCallee(Own);
      } else if (CompiledUse &Worst = Linked[llvm::demangle(Described)];
                 Own.SpillStoreBytes >= Worst.SpillStoreBytes) {
        Worst = Own;
      }
    } else if (const auto Count = numberBefore(Line, " registers");
               Count && Line.contains("Used ") && !Entry.empty()) {
      Kernels[llvm::demangle(Entry)].NumRegisters = *Count;
    }
  }
}

std::optional<CompiledUse>
PtxasReport::find(StringRef Mangled,
                  llvm::ArrayRef<std::string> Callees) const {
  const auto Entry = Kernels.find(nameOf(Mangled));
  if (Entry == Kernels.end())
    return std::nullopt;
  CompiledUse Use = Entry->second;
  for (const std::string &Callee : Callees)
    if (const auto Own = Linked.find(llvm::demangle(Callee));
        Own != Linked.end())
      Use.addCallee(Own->second);
  return Use;
}

std::string PtxasReport::nameOf(StringRef Mangled) const {
  std::string Name = llvm::demangle(Mangled);
  if (Kernels.contains(Name) || !withoutParameters(Name).ends_with(">"))
    return Name;
  // The two compilers spell some dependent parameter types differently.
  const std::string *Only = nullptr;
  for (const auto &[Other, Use] : Kernels)
    if (Other.ends_with(")") &&
        withoutParameters(Other) == withoutParameters(Name) &&
        std::exchange(Only, &Other))
      return Name;
  return Only ? *Only : Name;
}

llvm::Expected<PtxasReport> askNvcc(StringRef Nvcc, const Build &How) {
  llvm::SmallString<128> Scratch;
  if (const std::error_code Code =
          fs::createUniqueDirectory("warplint", Scratch))
    return createStringError("cannot make a folder for nvcc: " +
                             Code.message());
  const llvm::scope_exit Remove(
      [&] { std::ignore = fs::remove_directories(Scratch); });

  const CommandLine Line(Nvcc, Scratch, How);
  if (!Line.Problem.empty())
    return createStringError(Line.Problem);
  std::ofstream Main(Line.path("main.cu"));
  if (!(Main << Line.Main << std::flush))
    return createStringError("cannot write " + Line.path("main.cu"));
  const std::string LogPath = Line.path("log");
  const std::vector<StringRef> Words(Line.Words.begin(), Line.Words.end());
  std::string NotStarted;
  const int Code = llvm::sys::ExecuteAndWait(Nvcc, Words, std::nullopt,
                                             {StringRef(), LogPath, LogPath}, 0,
                                             0, &NotStarted);
  if (Code < 0)
    return createStringError("nvcc did not run to its end: " + NotStarted);
  llvm::Expected<std::string> Log = readText(LogPath);
  if (!Log)
    return Log.takeError();
  if (Code != 0)
    return createStringError("nvcc failed: " + firstError(*Log));
  return PtxasReport(*Log, How.Analysis.Relocatable);
}

} // namespace warplint
