#include "KernelKeys.h"

#include "warplint/Support/Encoding.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <set>

namespace warplint {
namespace {

/// What an analysis reads beside the IR.
struct Surround {
  KernelDecl Kernel;
  std::vector<Launch> Launches;
  std::vector<AccessExpr> Accesses;
  std::vector<ConditionExpr> Conditions;
  std::vector<uint8_t> IsUsersFile;
};

/// Calls \p Visit with the file and a reference to each line number.
template <typename T> void forEachLine(T &Value, const auto &Visit) {
  forEachOfType<Span>(Value, [&](Span &Where) {
    for (unsigned *Line : {&Where.Line, &Where.EndLine})
      if (*Line != 0)
        Visit(Where.File, *Line);
  });
}

bool namesLine(llvm::StringRef Text) {
  const llvm::StringRef After = Text.split("line ").second;
  return !After.empty() && (llvm::isDigit(After.front()) || namesLine(After));
}

} // namespace

bool KernelFigures::moveTo(const KernelKey &Key) {
  if (Lines == Key.Lines)
    return true;
  bool CanMove = Lines.size() == Key.Lines.size();
  forEachOfType<std::string>(
      ByLaunch, [&](const std::string &Text) { CanMove &= !namesLine(Text); });
  forEachLine(ByLaunch, [&](const std::string &File, unsigned &Line) {
    const std::pair Old(File, Line);
    const auto Found = llvm::lower_bound(Lines, Old);
    CanMove &= Found != Lines.end() && *Found == Old;
    if (CanMove)
      Line = Key.Lines[Found - Lines.begin()].second;
  });
  return CanMove;
}

KernelKeys::KernelKeys(const llvm::Module &Module, const SourceFacts &Facts)
    : Code(Module), Facts(Facts) {
  for (const auto [Index, Expr] : llvm::enumerate(Facts.Accesses))
    Accesses.emplace(SourceLine(Expr.Anchor.File, Expr.Anchor.Line), Index);
  for (const auto [Index, Expr] : llvm::enumerate(Facts.Conditions)) {
    Conditions.emplace(SourceLine(Expr.Anchor.File, Expr.Anchor.Line), Index);
    for (unsigned Line = Expr.Where.Line; Line <= Expr.Where.EndLine; ++Line)
      Conditions.emplace(SourceLine(Expr.Where.File, Line), Index);
  }
}

std::optional<KernelKey> KernelKeys::keyOf(const KernelDecl &Kernel,
                                           llvm::ArrayRef<Launch> Launches,
                                           const std::string &Setting) {
  const std::optional<CodeDigest> Digest = Code.digestOf(Kernel.Mangled);
  if (!Digest)
    return std::nullopt;
  // Each file's name is one string of the module's, so most lines are told
  // apart with no look at it.
  llvm::DenseMap<std::pair<const char *, unsigned>, unsigned> Numbers;
  std::vector<SourceLine> Distinct;
  std::vector<unsigned> Order;
  for (const SourceLine &Line : Digest->Lines) {
    const auto [Entry, IsNew] =
        Numbers.try_emplace({Line.first.data(), Line.second}, Distinct.size());
    if (IsNew)
      Distinct.push_back(Line);
    Order.push_back(Entry->second);
  }

  Surround Read{Kernel, Launches};
  const auto Take = [&](const auto &Index, const auto &All, auto &Into) {
    std::set<size_t> Taken;
    for (const SourceLine &Line : Distinct)
      for (auto [At, End] = Index.equal_range(Line); At != End; ++At)
        Taken.insert(At->second);
    for (const size_t Each : Taken)
      Into.push_back(All[Each]);
  };
  Take(Accesses, Facts.Accesses, Read.Accesses);
  Take(Conditions, Facts.Conditions, Read.Conditions);

  KernelKey Key{.Lines = {Distinct.begin(), Distinct.end()}};
  for (const auto &[File, Line] : Key.Lines)
    Read.IsUsersFile.push_back(Facts.UserFiles.contains(File));
  LineList InCodesOrder = Key.Lines;
  forEachLine(Read, [&](const std::string &File, unsigned Line) {
    Key.Lines.emplace_back(File, Line);
  });
  llvm::sort(Key.Lines);
  Key.Lines.erase(llvm::unique(Key.Lines), Key.Lines.end());
  const auto Rank = [&](const std::string &File, unsigned &Line) {
    Line = llvm::lower_bound(Key.Lines, std::pair(File, Line)) -
           Key.Lines.begin() + 1;
  };
  forEachLine(Read, Rank);
  for (auto &[File, Line] : InCodesOrder)
    Rank(File, Line);
  Key.Digest = digestOf(Digest->Bytes + Setting + encode(Read) + encode(Order) +
                        encode(InCodesOrder));
  return Key;
}

} // namespace warplint
