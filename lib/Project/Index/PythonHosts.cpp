#include "Index/PythonHosts.h"

#include "Scan/Constants.h"
#include "Scan/Literals.h"
#include "warplint/Support/SourceText.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"

namespace warplint {
namespace {

using llvm::StringRef;
using namespace scan;

struct Arguments {
  std::vector<Tokens> Positional;
  llvm::StringMap<Tokens> Keywords;

  Arguments(Tokens All, size_t Open) {
    for (const Tokens Item : itemsOf(All, Open))
      if (textAt(Item, 1) == "=")
        Keywords[Item[0].Text] = Item.drop_front(2);
      else
        Positional.push_back(Item);
  }

  Tokens get(size_t Index, StringRef Name) const {
    return Keywords.contains(Name) || Index >= Positional.size()
               ? Keywords.lookup(Name)
               : Positional[Index];
  }
};

class Reader {
public:
  Reader(const std::string &Path, const std::string &Text)
      : Path(Path), Text(Text), File(Text), All(lexPython(Text)),
        Names(All, /*IsPython=*/true) {}

  HostSummary run() && {
    for (size_t I = 1; I < All.size(); ++I) {
      if (All[I].Text == "=")
        readBinding(I);
      if (All[I].Text == "(" && textAt(All, I - 2) != "def")
        readCall(I);
    }
    return std::move(Summary);
  }

private:
  struct Kernel {
    std::string Name;
    bool IsOpenCL = false;
  };

  /// `k` or `self.k`, which ends at \p Index.
  std::string variableAt(size_t Index) const {
    return (textAt(All, Index - 1) == "."
                ? textAt(All, Index - 2) + "." + All[Index].Text
                : All[Index].Text)
        .str();
  }

  /// The kernel that the expression which ends at \p Last gives, if any.
  std::optional<Kernel> kernelEndingAt(size_t Last) const {
    if (All[Last].Is == Token::Word) {
      if (const auto Known = Kernels.find(variableAt(Last));
          Known != Kernels.end())
        return Known->second;
      return textAt(All, Last - 1) == "."
                 ? std::optional(Kernel{All[Last].Text.str(), true})
                 : std::nullopt;
    }
    if (All[Last].Text != ")")
      return std::nullopt;
    size_t Open = Last;
    for (int Depth = 1; Depth > 0 && Open > 0;) {
      --Open;
      Depth += All[Open].closes() - All[Open].opens();
    }
    const StringRef Callee = textAt(All, Open - 1);
    if (Callee == "=")
      return kernelEndingAt(Last - 1);
    if (!llvm::is_contained({"get_function", "RawKernel", "Kernel"}, Callee))
      return std::nullopt;
    const Constant Name = Names.evaluate(
        Arguments(All, Open).get(Callee == "get_function" ? 0 : 1, "name"));
    return Name.Text ? std::optional(Kernel{*Name.Text, Callee == "Kernel"})
                     : std::nullopt;
  }

  void readBinding(size_t Equals) {
    const Tokens Value = expressionAt(All, Equals + 1);
    if (All[Equals - 1].Is != Token::Word || Value.empty() ||
        llvm::is_contained({"(", ","}, textAt(All, Equals - 2)))
      return;
    if (const std::optional<Kernel> Found =
            kernelEndingAt(Equals + Value.size()))
      Kernels[variableAt(Equals - 1)] = *Found;
    else
      Kernels.erase(variableAt(Equals - 1));
  }

  void readOptions(Tokens Options) {
    Program = ProgramBuild();
    if (const Tokens *Definition =
            Options.size() == 1 ? Names.definitionOf(Options[0].Text) : nullptr)
      Options = *Definition;
    const std::vector<JoinedString> Strings =
        Options.empty() ? std::vector<JoinedString>()
                        : joinStrings(All, Options, Names, /*IsPython=*/true);
    Program->IsPartial = Strings.empty() && !Options.empty() &&
                         Options[0].Is == Token::Word &&
                         Options[0].Text != "None";
    for (const JoinedString &Each : Strings)
      for (std::string &Word : splitWords(Each.text())) {
        if (!StringRef(Word).contains('$') && !Word.ends_with("=")) {
          Program->Flags.push_back(std::move(Word));
          continue;
        }
        Program->IsPartial = true;
        if (!Program->Flags.empty() &&
            llvm::is_contained({"-D", "-I"}, Program->Flags.back()))
          Program->Flags.pop_back();
      }
  }

  /// 0 for an extent that is not known; nothing if it is no tuple.
  std::optional<Dim3> extentsOf(Tokens Expression) const {
    const Constant Shape = Names.evaluate(Expression);
    if (Shape.Items.empty() || Shape.Items.size() > 3)
      return std::nullopt;
    const auto Extent = [&](size_t Axis) -> unsigned {
      const int64_t Number =
          Axis < Shape.Items.size() ? Shape.Items[Axis].Number.value_or(0) : 1;
      return Number > 0 && Number <= UINT32_MAX ? Number : 0;
    };
    return Dim3{Extent(0), Extent(1), Extent(2)};
  }

  static std::optional<Dim3> ifWhole(std::optional<Dim3> Shape) {
    return Shape && Shape->X != 0 && Shape->Y != 0 && Shape->Z != 0
               ? Shape
               : std::nullopt;
  }

  void setBlock(std::optional<Dim3> Extents, LaunchSite &Site) const {
    Site.Block = ifWhole(Extents);
    if (!Site.Block && Extents)
      Site.KnownExtents = *Extents;
  }

  void readArguments(llvm::ArrayRef<Tokens> Given, LaunchSite &Site) const {
    for (const auto [Index, Each] : llvm::enumerate(Given)) {
      if (Each.front().Text == "*")
        return;
      const Tokens *Definition =
          Each.size() == 1 ? Names.definitionOf(Each[0].Text) : nullptr;
      const Tokens Whole = Definition ? *Definition : Each;
      const Tokens Size = Whole.drop_until(
          [](const Token &Part) { return Part.Text == "LocalMemory"; });
      const std::optional<int64_t> Number =
          Names.evaluate(Size.empty() ? Whole : Size.drop_front()).Number;
      if (!Number)
        continue;
      Site.Arguments[placeholderFor(Index) +
                     (Size.empty() ? "" : LocalSuffix)] = *Number;
      if (!Size.empty())
        Site.DynamicSharedBytes = Site.DynamicSharedBytes.value_or(0) + *Number;
    }
  }

  /// `kernel(queue, global, local, arguments...)`
  bool readOpenCLLaunch(const Arguments &Given, size_t First,
                        LaunchSite &Site) const {
    const Tokens Local = Given.get(First + 1, "local_work_size");
    if (Local.empty())
      return false;
    const std::optional<Dim3> Global =
        extentsOf(Given.get(First, "global_work_size"));
    Site.IsRuntimesChoice = Local.size() == 1 && Local[0].Text == "None";
    if (Site.IsRuntimesChoice && Global)
      Site.KnownExtents = {Global->X == 1, Global->Y == 1, Global->Z == 1};
    else
      setBlock(extentsOf(Local), Site);
    if (const std::optional<Dim3> Items = ifWhole(Global);
        Items && Site.Block && Given.Keywords.empty() &&
        Items->X % Site.Block->X + Items->Y % Site.Block->Y +
                Items->Z % Site.Block->Z ==
            0)
      Site.Grid = {Items->X / Site.Block->X, Items->Y / Site.Block->Y,
                   Items->Z / Site.Block->Z};
    readArguments(llvm::ArrayRef(Given.Positional)
                      .drop_front(std::min(First + 2, Given.Positional.size())),
                  Site);
    return Site.Block || Site.IsRuntimesChoice || extentsOf(Local);
  }

  /// PyCUDA's `kernel(arguments..., block=, grid=, shared=)`, and CuPy's
  /// `kernel(grid, block, (arguments...), shared_mem=)`.
  void readCudaLaunch(const Arguments &Given, LaunchSite &Site) const {
    const bool IsPyCuda =
        Given.Keywords.contains("block") && !Given.Keywords.contains("args");
    setBlock(extentsOf(Given.get(1, "block")), Site);
    Site.Grid = IsPyCuda && !Given.Keywords.contains("grid")
                    ? Dim3()
                    : ifWhole(extentsOf(Given.get(0, "grid")));
    if (const Tokens Shared =
            Given.Keywords.lookup(IsPyCuda ? "shared" : "shared_mem");
        !Shared.empty())
      Site.DynamicSharedBytes = Names.evaluate(Shared).Number;
    if (const Tokens List = Given.get(2, "args");
        IsPyCuda || textAt(List, 0) == "(")
      readArguments(IsPyCuda ? Given.Positional : itemsOf(List, 0), Site);
  }

  void readCall(size_t Open) {
    const StringRef Callee = All[Open - 1].Text;
    const Arguments Given(All, Open);
    if (llvm::is_contained({"build", "SourceModule", "RawKernel", "RawModule"},
                           Callee))
      return readOptions(Given.get(Callee == "build" ? 0 : 2, "options"));
    const bool IsEnqueue =
        Callee == "enqueue_nd_range_kernel" && Given.Positional.size() > 1;
    const std::optional<Kernel> Launched = kernelEndingAt(
        IsEnqueue ? &Given.Positional[1].back() - All.data() : Open - 1);
    if (!Launched)
      return;
    const size_t Start = All[Open - 1].Text.data() - Text.data();
    LaunchSite Site{.Where = File.spanOf(Path, {Start, Start + Callee.size()})};
    if (!Launched->IsOpenCL)
      readCudaLaunch(Given, Site);
    else if (!readOpenCLLaunch(Given, IsEnqueue ? 2 : 1, Site))
      return;
    if (IsEnqueue)
      Site.Arguments.clear();
    Summary.Uses.push_back({.Is = ForeignUses::Kind::LaunchByName,
                            .Function = {Launched->Name},
                            .Program = Program,
                            .Sites = {Site}});
  }

  const std::string &Path;
  const StringRef Text;
  const SourceText File;
  const std::vector<Token> All;
  const Constants Names;
  /// What each variable was given last, and what was built last.
  std::map<std::string, Kernel> Kernels;
  std::optional<ProgramBuild> Program;
  HostSummary Summary;
};

} // namespace

HostSummary readPythonHost(const std::string &Path, const std::string &Text) {
  return Reader(Path, Text).run();
}

} // namespace warplint
