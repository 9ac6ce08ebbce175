#include "warplint/Project/Directives.h"

#include "warplint/Core/DirectiveSyntax.h"
#include "warplint/Support/Spelling.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace warplint {
namespace {

using llvm::StringRef;

class DirectiveParser {
public:
  DirectiveParser(const Directive &Comment,
                  const std::optional<std::vector<std::string_view>> &Names)
      : Comment(Comment), Parameters(Names) {}

  llvm::Expected<LaunchSettings> parse() {
    Settings.Where = Comment.Where;
    for (const auto &[Key, Value] : splitDirective(Comment.Text)) {
      if (!Value)
        return fail(Key, "expected KEY=VALUE, found '" + Key + "'" +
                             didYouMean(Key, validKeys()));
      if (llvm::Error Problem = readValue(Key, *Value))
        return Problem;
    }
    return Settings;
  }

private:
  llvm::Error fail(StringRef At, const llvm::Twine &Message) const {
    Span Where = Comment.Where;
    Where.Column += At.data() - Comment.Text.data();
    return errorAt(Where, "in a warplint comment: " + Message);
  }

  std::vector<std::string_view> validKeys() const {
    std::vector<std::string_view> Keys = {"block", "grid", "shared",
                                          InstantiateKey};
    if (Parameters)
      llvm::append_range(Keys, *Parameters);
    return Keys;
  }

  llvm::Error readValue(StringRef Key, StringRef Text) {
    // The front end has acted on these already.
    if (Key == InstantiateKey)
      return templateArgumentsIn(Text)
                 ? llvm::Error::success()
                 : fail(Text, "'instantiate' takes template arguments in angle "
                              "brackets, such as <float, 32>");
    if (Key == "block" || Key == "grid")
      return readShapes(Key, Text);
    const std::optional<int64_t> Value =
        Key == "shared" ? parseSize(Text) : parseInteger(Text);
    if (Key == "shared") {
      if (!Value)
        return fail(Text,
                    "'shared' takes a number of bytes, not '" + Text + "'");
      Settings.SharedBytes = *Value;
      return llvm::Error::success();
    }

    StringRef Name = Key;
    if (!Parameters || !llvm::is_contained(*Parameters, std::string_view(Key)))
      Name.consume_front("args.");
    const bool Known =
        Parameters && llvm::is_contained(*Parameters, std::string_view(Name));
    if (!Known && (Parameters || !Value))
      return fail(Key, "'" + Name +
                           "' is neither a key nor a parameter of the kernel" +
                           didYouMean(Name, validKeys()));
    if (!Value)
      return fail(Text, "'" + Name + "' takes an integer, not '" + Text + "'");
    Settings.Arguments[Name.str()] = *Value;
    return llvm::Error::success();
  }

  llvm::Error readShapes(StringRef Key, StringRef List) {
    llvm::SmallVector<StringRef> Items;
    List.split(Items, ',', /*MaxSplit=*/Key == "grid" ? 0 : -1);
    for (StringRef Text : Items) {
      Text = Text.trim();
      const std::optional<Dim3> Shape = Dim3::parse(Text);
      if (!Shape)
        return fail(Text, "'" + Key + "' takes a shape such as 256 or 32x8, " +
                              "not '" + Text + "'");
      if (Key == "grid")
        Settings.Grid = Shape;
      else
        Settings.Blocks.push_back(*Shape);
    }
    return llvm::Error::success();
  }

  const Directive &Comment;
  const std::optional<std::vector<std::string_view>> &Parameters;
  LaunchSettings Settings;
};

} // namespace

llvm::Expected<LaunchSettings>
parseDirective(const Directive &Comment,
               const std::optional<std::vector<std::string_view>> &Parameters) {
  return DirectiveParser(Comment, Parameters).parse();
}

} // namespace warplint
