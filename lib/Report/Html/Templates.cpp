#include "Html/Templates.h"

#include "warplint/Report/Printable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Mustache.h"

#include <fmt/format.h>

#include <cmath>
#include <map>

namespace warplint::html {

std::string_view asset(std::string_view FileName) {
  static constexpr std::pair<std::string_view, std::string_view> Assets[] = {
#include "HtmlAssets.inc"
  };
  for (const auto &[Name, Text] : Assets)
    if (Name == FileName)
      return Text;
  llvm::reportFatalInternalError("no such part of the HTML report");
}

std::string fill(const std::string &Name, Object Data) {
  struct Parsed {
    llvm::BumpPtrAllocator Allocator;
    llvm::StringSaver Saver{Allocator};
    llvm::mustache::MustacheContext Context{Allocator, Saver};
    std::map<std::string, llvm::mustache::Template> ByName;
  };
  thread_local Parsed Templates;
  std::string Markup;
  llvm::raw_string_ostream OS(Markup);
  Templates.ByName
      .try_emplace(Name, asset(Name + ".mustache"), Templates.Context)
      .first->second.render(std::move(Data), OS);
  return Markup;
}

Value text(std::string_view Bytes) {
  return Bytes.empty() ? Value(nullptr) : Value(printable(Bytes));
}

std::string escape(std::string_view Bytes) {
  std::string Markup;
  llvm::raw_string_ostream OS(Markup);
  llvm::printHTMLEscaped(printable(Bytes), OS);
  return Markup;
}

std::string prose(std::string_view Message) {
  std::string Markup;
  llvm::StringRef Rest = Message;
  while (Rest.count('`') >= 2) {
    const auto [Before, Inside] = Rest.split('`');
    const auto [Code, After] = Inside.split('`');
    Markup += escape(Before) + "<code>" + escape(Code) + "</code>";
    Rest = After;
  }
  return Markup + escape(Rest);
}

std::string number(double Amount) {
  return fmt::format("{}", std::round(Amount * 10) / 10);
}

} // namespace warplint::html
