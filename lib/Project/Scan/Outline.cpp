#include "Scan/Outline.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace warplint::scan {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral DeviceQueries[] = {"warpSize",
                                                 "multiProcessorCount",
                                                 "maxThreadsPerBlock",
                                                 "sharedMemPerBlock",
                                                 "sharedMemPerBlockOptin",
                                                 "major",
                                                 "cudaDeviceGetAttribute",
                                                 "hipDeviceGetAttribute",
                                                 "cuDeviceGetAttribute"};

/// The parenthesis that opens the parameters in a declaration's \p Head.
std::optional<size_t> parametersIn(Tokens Head) {
  std::optional<size_t> Found;
  for (size_t I = 0; I < Head.size(); ++I) {
    if (Found && (Head[I].Text == ":" || Head[I].Text == "->"))
      break;
    if (Head[I].Text != "(")
      continue;
    if (const StringRef Name = textAt(Head, I - 1);
        I > 0 && Head[I - 1].Is == Token::Word &&
        !(Name.starts_with("__") && Name.ends_with("__")) &&
        !llvm::is_contained(
            {"__attribute", "noexcept", "throw", "decltype", "requires"}, Name))
      Found = I;
    I = closerOf(Head, I);
  }
  return Found;
}

bool holds(Tokens Some, StringRef Text) {
  return llvm::any_of(Some,
                      [&](const Token &Each) { return Each.Text == Text; });
}

/// No constant reaches a launch through a pointer, a stream or a tensor.
bool mayBeSize(Tokens Parameter) {
  return !holds(Parameter, "*") && !holds(Parameter, "[") &&
         (!holds(Parameter, "&") || holds(Parameter, "const")) &&
         llvm::none_of(Parameter, [](const Token &Each) {
           return llvm::is_contained({"void", "float", "double", "Tensor",
                                      "cudaStream_t", "hipStream_t", "string",
                                      "vector"},
                                     Each.Text);
         });
}

void noteQuoted(StringRef Literal, Outline &Into) {
  constexpr size_t MostBytes = 200;
  const StringRef Content =
      Literal.drop_until([](char C) { return C == '"' || C == '\''; })
          .trim("\"'");
  if (Content.size() <= MostBytes)
    Into.Quoted.emplace(llvm::sys::path::filename(Content.split('<').first));
}

class Outliner {
public:
  explicit Outliner(Tokens All) : All(All) {}

  Outline run() && {
    for (size_t I = 0; I < All.size(); ++I) {
      if (All[I].InDirective)
        I = readDirective(I);
      else
        readCode(I);
    }
    return std::move(Made);
  }

private:
  enum class Scope : uint8_t { Namespace, Class, Body };

  /// Returns the index of its last token.
  size_t readDirective(size_t Start) {
    const Tokens Line = All.drop_front(Start).take_until(
        [](const Token &Each) { return Each.Is == Token::Newline; });
    const StringRef Keyword = textAt(Line, 1);
    if (Keyword == "include" && Line.size() > 2) {
      Made.Includes.emplace_back(
          StringRef(Line[2].Text.begin(),
                    Line.back().Text.end() - Line[2].Text.begin())
              .trim("\"<>"));
    } else if (Keyword == "define" && Line.size() > 2) {
      Made.Defined.emplace(Line[2].Text);
      for (const Token &Each : Line.drop_front(3))
        noteUse(Each);
    } else if (Keyword.starts_with("if")) {
      AtConditionals.push_back(Open);
    } else if (!AtConditionals.empty() && Keyword.starts_with("el")) {
      // Each branch may open the same brace.
      Open = AtConditionals.back();
    } else if (!AtConditionals.empty() && Keyword == "endif") {
      AtConditionals.pop_back();
    }
    return Start + Line.size();
  }

  void noteUse(const Token &Each) {
    const size_t Index = &Each - All.data();
    if (Each.Is == Token::Word &&
        (llvm::is_contained({"(", "<"}, textAt(All, Index + 1)) ||
         textAt(All, Index - 1) == "&"))
      Made.Called.emplace(Each.Text);
    if (Each.Is == Token::Word && !Made.Mentioned.contains(Each.Text))
      Made.Mentioned.emplace(Each.Text);
    else if (Each.Is == Token::String)
      noteQuoted(Each.Text, Made);
  }

  void readCode(size_t Index) {
    const Token &Next = All[Index];
    const bool InBody = !Open.empty() && Open.back() == Scope::Body;
    if (InBody || Next.Is == Token::String)
      noteUse(Next);
    if (Next.Text != ";" && Next.Text != "{" && Next.Text != "}")
      return Head.push_back(Next);
    if (Next.Text == "{")
      Open.push_back(InBody ? Scope::Body : readHead(/*HasBody=*/true));
    else if (Next.Text == "}" && !Open.empty())
      Open.pop_back();
    else if (InBody)
      readStatement();
    else
      readHead(/*HasBody=*/false);
    Head.clear();
  }

  /// `info.sms = properties.multiProcessorCount`, or `query(&info.sms, ...)`.
  void readStatement() {
    const auto Query = llvm::find_if(Head, [](const Token &Each) {
      return llvm::is_contained(DeviceQueries, Each.Text);
    });
    if (Query == Head.end())
      return;
    const size_t At = Query - Head.begin();
    const Tokens Target = textAt(Head, At + 1) == "("
                              ? expressionAt(Head, At + 2)
                              : Tokens(Head).take_until([](const Token &Each) {
                                  return Each.Text == "=";
                                });
    if (Target.size() > 2 && Target.size() < Head.size() &&
        llvm::is_contained({".", "->"}, textAt(Target, Target.size() - 2)))
      Made.DeviceMembers.emplace(Target.back().Text);
  }

  Scope readHead(bool HasBody) {
    const std::optional<size_t> Parameters = parametersIn(Head);
    if (Head.empty())
      return Scope::Body;
    if (HasBody &&
        (holds(Head, "namespace") || Head.back().Is == Token::String))
      return Scope::Namespace;
    if (!Parameters) {
      // A variable, or the name that ends a typedef.
      const Tokens Declarator = Tokens(Head).take_until([](const Token &Each) {
        return Each.Text == "=" || Each.Text == "[" || Each.Text == ":";
      });
      if (!Declarator.empty() && Declarator.back().Is == Token::Word)
        Made.Defined.emplace(Declarator.back().Text);
      return !holds(Head, "=") &&
                     (holds(Head, "struct") || holds(Head, "class"))
                 ? Scope::Class
                 : Scope::Body;
    }
    const StringRef Name = Head[*Parameters - 1].Text;
    const Tokens Before = Tokens(Head).take_front(*Parameters - 1);
    if (HasBody)
      Made.Defined.emplace(Name);
    if (llvm::is_contained(Open, Scope::Class) || Before.empty() ||
        holds(Before, "static") || holds(Before, "inline") ||
        holds(Before, "__global__") || holds(Before, "__device__"))
      return Scope::Body;
    if (HasBody)
      Made.Functions.emplace(Name);
    if (Before.back().Text != "::" && Name != "main" &&
        llvm::any_of(itemsOf(Head, *Parameters), mayBeSize))
      (HasBody ? Made.Launchers : Made.DeclaredLaunchers).emplace(Name);
    return Scope::Body;
  }

  Tokens All;
  Outline Made;
  std::vector<Scope> Open;
  std::vector<std::vector<Scope>> AtConditionals;
  /// The code since the last brace or semicolon.
  std::vector<Token> Head;
};

} // namespace

llvm::ArrayRef<llvm::StringLiteral> deviceQueryWords() { return DeviceQueries; }

std::vector<KernelHead> findKernelHeads(Tokens All) {
  constexpr size_t MostTokens = 2000;
  std::vector<KernelHead> Found;
  for (size_t I = 0; I < All.size(); ++I) {
    const StringRef Keyword = All[I].Text;
    if (Keyword != "__global__" && Keyword != "__kernel" &&
        (Keyword != "kernel" ||
         !llvm::is_contained({"void", "__attribute__"}, textAt(All, I + 1))))
      continue;
    const Tokens Rest = All.drop_front(I).take_front(MostTokens);
    const Tokens Head = Rest.take_until([&](const Token &Each) {
      return Each.Text == "{" || Each.Text == ";" ||
             (All[I].InDirective && Each.Is == Token::Newline);
    });
    std::vector<Token> Code;
    llvm::copy_if(Head, std::back_inserter(Code), [&](const Token &Each) {
      return Each.InDirective == All[I].InDirective;
    });
    if (const std::optional<size_t> Parameters = parametersIn(Code);
        Parameters && textAt(Rest, Head.size()) == "{")
      Found.push_back(
          {Code[*Parameters - 1].Text.str(),
           Keyword == "__global__" ? Language::Cuda : Language::OpenCL, I});
  }
  return Found;
}

Outline outlineCxx(Tokens All) { return Outliner(All).run(); }

Outline outlinePython(Tokens All) {
  Outline Made;
  for (const auto [Index, Each] : llvm::enumerate(All)) {
    if (Each.Is == Token::String)
      noteQuoted(Each.Text, Made);
    // PyOpenCL makes each kernel an attribute of its program.
    else if (Each.Is == Token::Word)
      (textAt(All, Index - 1) == "." ? Made.Quoted : Made.Mentioned)
          .emplace(Each.Text);
  }
  return Made;
}

} // namespace warplint::scan
