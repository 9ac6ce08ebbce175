// clang-tidy and cpplint read the same comments, so a name that is not ours is
// never a mistake, and nor is a comment with no list.

#include "Results/Suppressions.h"

#include "Results/HeaderView.h"
#include "warplint/Core/FileKinds.h"
#include "warplint/Core/RuleNames.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace warplint {
namespace {

using llvm::StringRef;

bool covers(const NoLint &Comment, const Span &Where) {
  return Comment.Missing.empty() && Where.Line <= Comment.LastLine &&
         std::max(Where.Line, Where.EndLine) >= Comment.FirstLine;
}

bool names(const NoLint &Comment, StringRef Rule) {
  return llvm::any_of(Comment.Rules,
                      [&](StringRef Glob) { return matchesGlob(Glob, Rule); });
}

/// The rule that \p Name misses by a letter or two.
const RuleInfo *misspeltRule(StringRef Name) {
  for (const RuleInfo &Rule : allRules())
    if (Name.edit_distance_insensitive(Rule.Name) <= 2)
      return &Rule;
  return nullptr;
}

/// Whether `--exact` may find what the estimate of registers does not.
bool restsOnRegisters(StringRef Rule) {
  return llvm::is_contained(
      std::initializer_list<llvm::StringRef>{
          rules::BudgetExceeded, rules::InvalidLaunch, rules::LocalMemory,
          rules::RegisterSpill},
      Rule);
}

/// Finds what is wrong with the comments of the file that was analysed.
class CommentJudge {
public:
  CommentJudge(const FileJob &Job, const Results &All)
      : Job(Job), All(All), Own(Job.Path) {}

  void judge(const NoLint &Comment) {
    if (Comment.Missing.empty()) {
      for (const std::string &Glob : Comment.Rules)
        judgeName(Comment, Glob);
    } else if (llvm::any_of(allRules(), [&](const RuleInfo &Rule) {
                 return names(Comment, Rule.Name);
               })) {
      report(Comment, fmt::format("this comment has no {} with the same list, "
                                  "so it suppresses nothing",
                                  Comment.Missing.str()));
    }
  }

  std::vector<Finding> Problems;

private:
  Finding &report(const NoLint &Comment, std::string Message) {
    return Problems.emplace_back(Finding{.Rule = rules::UnusedSuppression,
                                         .Where = Comment.Where,
                                         .Message = std::move(Message)});
  }

  void judgeName(const NoLint &Comment, const std::string &Glob) {
    if (Glob.starts_with("*"))
      return;
    std::vector<const RuleInfo *> Named;
    for (const RuleInfo &Rule : allRules())
      if (matchesGlob(Glob, Rule.Name))
        Named.push_back(&Rule);
    if (Named.empty()) {
      if (const RuleInfo *Meant = misspeltRule(Glob))
        report(Comment, fmt::format("`{}` is not a rule; did you mean `{}`?",
                                    Glob, Meant->Name));
      return;
    }
    if (All.Files.front().isCutShort() ||
        llvm::any_of(Named, [&](const RuleInfo *Rule) {
          return isExcused(Comment, Rule->Name);
        }))
      return;
    Finding &Found =
        report(Comment, fmt::format("there is no `{}` here to suppress", Glob));
    Found.Fixes.push_back({fmt::format("remove `{}` from the comment", Glob)});
    if (const StringRef Caveat = caveatAbout(Comment, *Named.front());
        !Caveat.empty()) {
      Found.Level = Severity::Note;
      Found.Notes.push_back({Caveat.str()});
    }
  }

  /// A finding stands for every access with its cause and labels the others, so
  /// a comment on one of those is still about something.
  bool isExcused(const NoLint &Comment, std::string_view Rule) {
    const auto Set = Job.Checks.Severities.find(Rule);
    if (Rule == rules::UnusedSuppression ||
        (Rule == rules::PtxasWarning && Job.Nvcc.empty()) ||
        (Set != Job.Checks.Severities.end() && !Set->second))
      return true;
    auto IsCovered = [&](const Span &Where) {
      return covers(Comment, Where) && Own.is(Where.File);
    };
    return llvm::any_of(All.Findings, [&](const Finding &Found) {
      return Found.Rule == Rule &&
             (IsCovered(Found.Where) ||
              llvm::any_of(Found.Occurrences,
                           [&](const Occurrence &Each) {
                             return llvm::any_of(Each.Places, IsCovered);
                           }) ||
              llvm::any_of(Found.Notes, [&](const Note &Label) {
                return Label.Where && IsCovered(*Label.Where);
              }));
    });
  }

  /// Why the comment may be needed all the same; empty if we see no reason.
  StringRef caveatAbout(const NoLint &Comment, const RuleInfo &Rule) const {
    if (All.Files.front().State != Status::Ok)
      return "the file was only partly analysed";
    if (isHeaderName(Job.Path))
      return "another file that includes this header may need it";
    if (Comment.Conditional)
      return "it is inside an `#if`, so another build may need it";
    if (restsOnRegisters(Rule.Name) &&
        llvm::any_of(All.Kernels, [](const KernelProfile &Kernel) {
          return Kernel.Regs && Kernel.Regs->Source == RegisterSource::Estimate;
        }))
      return "registers were estimated, so a run with --exact may need it";
    return Rule.Level == Severity::Note ? "the rule raises only notes" : "";
  }

  const FileJob &Job;
  const Results &All;
  HeaderView Own;
};

} // namespace

const std::vector<NoLint> &Suppressions::commentsIn(const std::string &Path) {
  const auto [Entry, IsNew] = ByFile.try_emplace(Path);
  if (IsNew) {
    // The compiler may have reached an unsaved file by another spelling.
    HeaderView File(Path);
    const auto Unsaved = llvm::find_if(
        Overlays, [&](const auto &Overlay) { return File.is(Overlay.first); });
    Entry->second =
        readNoLints(Unsaved != Overlays.end()
                        ? Unsaved->second
                        : expectedToOptional(readText(Path)).value_or(""),
                    Path);
  }
  return Entry->second;
}

bool Suppressions::hides(Finding &Found) {
  // The run fails all the same, and must say why.
  if (Found.Rule == rules::CompileError)
    return false;
  const auto IsSuppressed = [&](const Span &Where) {
    return llvm::any_of(commentsIn(Where.File), [&](const NoLint &Comment) {
      return covers(Comment, Where) && names(Comment, Found.Rule);
    });
  };
  std::erase_if(Found.Occurrences, [&](const Occurrence &Each) {
    return llvm::any_of(Each.Places, IsSuppressed);
  });
  return Found.Occurrences.empty() || IsSuppressed(Found.Where) ||
         (Found.Origin && IsSuppressed(*Found.Origin));
}

void Suppressions::apply(const FileJob &Job, Results &All) {
  CommentJudge Judge(Job, All);
  if (All.Files.front().State != Status::Failed && !Job.Routes.empty())
    for (const NoLint &Comment : commentsIn(Job.Path))
      Judge.judge(Comment);
  llvm::append_range(All.Findings,
                     runChecks({}, std::move(Judge.Problems), Job.Checks));
  llvm::erase_if(All.Findings, [&](Finding &Found) { return hides(Found); });
}

} // namespace warplint
