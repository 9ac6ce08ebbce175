// `warplint explain`: a rule's page, or the list of rules.

#include "Commands.h"
#include "Output.h"
#include "warplint/Checks/Checks.h"
#include "warplint/Support/Spelling.h"

#include <fmt/format.h>

namespace warplint {

static std::string listRules() {
  size_t Width = 0;
  for (const RuleInfo &Rule : allRules())
    Width = std::max(Width, Rule.Name.size());
  std::string Text;
  for (const RuleInfo &Rule : allRules())
    Text += fmt::format("{:{}}  {:7}  {}\n", Rule.Name, Width,
                        nameOf(Rule.Level), Rule.Summary);
  return Text + "\n`warplint explain RULE` shows a rule's page.\n";
}

llvm::Expected<int> runExplainCommand(Options &Given) {
  if (Given.Inputs.size() > 1)
    return llvm::createStringError("explain takes one rule");
  if (Given.Inputs.empty())
    return printText(listRules());
  const std::string &Name = Given.Inputs.front();
  std::vector<std::string_view> Valid;
  for (const RuleInfo &Rule : allRules()) {
    if (Rule.Name == Name)
      return printText(Rule.Page);
    Valid.push_back(Rule.Name);
  }
  const std::string Hint = didYouMean(Name, Valid);
  return llvm::createStringError(
      fmt::format("unknown rule '{}'{}", Name,
                  Hint.empty() ? "; `warplint explain` lists them" : Hint));
}

} // namespace warplint
