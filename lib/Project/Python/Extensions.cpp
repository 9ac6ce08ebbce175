// Constant propagation over a build script. Where the text does not decide a
// condition, both sides are followed and their heaps joined:
//
//   flags = ["-DA"]
//   if version() > 11: flags.append("-DB")     # ["-DA", "-DB"?]
//
// The exception is a side that alone names `CUDAExtension`. The build that we
// want to know is the one that compiles CUDA, so that side is taken.

#include "Python/Extensions.h"

#include "Python/Library.h"
#include "Python/Parser.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

namespace warplint::python {
namespace {

using llvm::SaveAndRestore;
using llvm::StringRef;
using Words = std::vector<Word>;

constexpr llvm::StringLiteral TorchExtension = "CUDAExtension";
/// A keyword, so that no variable has the name.
constexpr const char *ResultKey = "return";
constexpr unsigned MaxDepth = 300;
constexpr unsigned MaxCallDepth = 6;

class Evaluator {
public:
  explicit Evaluator(StringRef Path) : Known(Objects, Path) {}

  llvm::Expected<std::vector<Extension>> run(const Node &Script) {
    evaluate(Script);
    if (Objects.isExhausted())
      return llvm::createStringError("more work than we follow");
    return std::move(Found);
  }

private:
  /// The heaps of the paths that jump to one place.
  using Arrivals = std::vector<Heap::Snapshot>;
  using Step = llvm::function_ref<void()>;

  void jumpTo(Arrivals *Target) {
    if (IsReached && Target)
      Target->push_back(Objects.save());
    IsReached = false;
  }

  void land(Arrivals Paths) {
    for (Heap::Snapshot &Path : Paths)
      if (std::exchange(IsReached, true))
        Objects.join(Path);
      else
        Objects.restore(std::move(Path));
  }

  void fork(Step First, Step Second) {
    const SaveAndRestore Forked(IsForked, true);
    Heap::Snapshot Before = Objects.save();
    Arrivals After;
    First();
    jumpTo(&After);
    land({std::move(Before)});
    Second();
    land(std::move(After));
  }

  bool namesExtension(const Node &Root) {
    Objects.spend(sizeof(Node));
    return ((Root.Is == Node::Name || Root.Is == Node::Attribute) &&
            Root.Text == TorchExtension) ||
           llvm::any_of(Root.Parts,
                        [&](const Node &Part) { return namesExtension(Part); });
  }

  /// Finds the extensions in code that the build skips, and undoes its effects.
  void explore(const Node &Skipped) {
    const SaveAndRestore Optional(IsOptional, true);
    const SaveAndRestore NoJumps(Jumps, {});
    Heap::Snapshot Before = Objects.save();
    evaluate(Skipped);
    IsReached = false;
    land({std::move(Before)});
  }

  Value branch(const Node &If) {
    std::optional<bool> Truth = Objects.truthOf(evaluate(If.Parts[0]));
    const Node &Then = If.Parts[1];
    const Node &Else = If.Parts[2];
    if (const bool InThen = namesExtension(Then);
        InThen != namesExtension(Else)) {
      if (!Truth)
        Truth = InThen;
      else if (*Truth != InThen)
        explore(InThen ? Then : Else);
    }
    if (Truth)
      return evaluate(*Truth ? Then : Else);
    Value A;
    Value B;
    fork([&] { A = evaluate(Then); }, [&] { B = evaluate(Else); });
    return Objects.join(A, B);
  }

  void forEach(const Node &Variable, const Node &Range, Step Body) {
    const Value Items = evaluate(Range);
    Arrivals Broken;
    for (const Entry &Each : Objects.entriesOf(Items)) {
      const auto Turn = [&] {
        Arrivals Continued;
        const SaveAndRestore InLoop(Jumps, {Jumps.Return, &Broken, &Continued});
        assign(Variable,
               Each.Key.empty() ? Each.Item : Value::string(Each.Key));
        Body();
        land(std::move(Continued));
      };
      if (!IsReached)
        break;
      if (Each.IsConditional || Each.Item.Is == Value::Unknown)
        fork(Turn, [] {});
      else
        Turn();
    }
    land(std::move(Broken));
  }

  Value comprehend(const Node &Loop) {
    Value Result = Objects.make(Value::List);
    forEach(Loop.Parts[1], Loop.Parts[2], [&] {
      const std::optional<bool> Kept = Objects.truthOf(evaluate(Loop.Parts[3]));
      if (Kept != false)
        Objects.append(Result, {{evaluate(Loop.Parts[0]), "", !Kept}});
    });
    return Result;
  }

  void assign(const Node &Target, const Value &New) {
    if (Target.Is == Node::Name) {
      Objects.set(Scope, {New, Target.Text});
    } else if (Target.Is == Node::Subscript) {
      const Value Dict = evaluate(Target.Parts[0]);
      Objects.set(Dict, {New, evaluate(Target.Parts[1]).Text});
    } else if (Target.Is == Node::List) {
      for (const auto [Index, Part] : llvm::enumerate(Target.Parts))
        assign(Part,
               Known.subscript(New, {Value::Number, std::to_string(Index)}));
    }
  }

  void update(const Node &Statement) {
    const Value Old = evaluate(Statement.Parts[0]);
    const Value By = evaluate(Statement.Parts[1]);
    if (Old.Is == Value::List && Statement.Text == "+")
      Objects.append(Old, Objects.entriesOf(By));
    else
      assign(Statement.Parts[0], Known.apply(Statement.Text, Old, By));
  }

  Value variable(const std::string &Name) {
    for (const Value &Each : {Scope, Globals})
      if (const std::optional<Entry> Bound = Objects.find(Each, Name))
        return Bound->Item;
    return Known.symbol(Name);
  }

  /// The items of a container, or the arguments of a call.
  Entries collect(llvm::ArrayRef<Node> Items) {
    Entries All;
    for (const Node &Item : Items)
      if (Item.Is == Node::Star) {
        llvm::append_range(All, Objects.entriesOf(evaluate(Item.Parts[0])));
      } else if (Item.Is == Node::Pair) {
        std::string Key = evaluate(Item.Parts[0]).Text;
        All.push_back({evaluate(Item.Parts[1]), std::move(Key)});
      } else {
        All.push_back({evaluate(Item)});
      }
    return All;
  }

  Value format(const Node &Pieces) {
    std::string Text;
    for (const Entry &Piece : collect(Pieces.Parts)) {
      if (!Piece.Item.isLiteral())
        return {};
      Text += Piece.Item.Text;
    }
    return Value::string(std::move(Text));
  }

  Value binary(const Node &Operation) {
    Value Left = evaluate(Operation.Parts[0]);
    const bool IsOr = Operation.Text == "or";
    if (!IsOr && Operation.Text != "and")
      return Known.apply(Operation.Text, Left, evaluate(Operation.Parts[1]));
    const std::optional<bool> Truth = Objects.truthOf(Left);
    if (Truth == IsOr)
      return Left;
    Value Right = evaluate(Operation.Parts[1]);
    if (Truth)
      return Right;
    // Whichever of the two it is, a condition on it goes the same way.
    return Right == Value::boolean(IsOr) || (!IsOr && Right.Is == Value::None)
               ? Right
               : Value();
  }

  Value invoke(const Node &Function, const Entries &Arguments) {
    const SaveAndRestore Called(CallDepth, CallDepth + 1);
    if (CallDepth > MaxCallDepth)
      return {};
    const SaveAndRestore InScope(
        Scope, Objects.make(Value::Dict, {{{Value::None}, ResultKey}}));
    for (const auto [Index, Parameter] :
         llvm::enumerate(Function.Parts[0].Parts)) {
      const std::string &Name =
          (Parameter.Parts.empty() ? Parameter : Parameter.Parts[0]).Text;
      Value Given;
      if (const Entry *Passed = find(Arguments, Name, Index))
        Given = Parameter.Is == Node::Star ? Value() : Passed->Item;
      else if (Parameter.Is == Node::Pair)
        Given = evaluate(Parameter.Parts[1]);
      Objects.set(Scope, {Given, Name});
    }
    Arrivals Returned;
    const SaveAndRestore InFunction(Jumps, {&Returned});
    evaluate(Function.Parts[1]);
    land(std::move(Returned));
    return variable(ResultKey);
  }

  Value call(const Node &Call) {
    const Node &Written = Call.Parts.front();
    const bool IsMethod = Written.Is == Node::Attribute;
    const Value Object = evaluate(IsMethod ? Written.Parts[0] : Written);
    const Value Callee =
        IsMethod ? Known.attribute(Object, Written.Text) : Object;
    const Entries Arguments = collect(llvm::ArrayRef(Call.Parts).drop_front());
    if (Callee.Is == Value::Function)
      return invoke(*Callee.Definition, Arguments);
    if (IsMethod && Object.Is != Value::Symbol && Object.Is != Value::Unknown)
      return Known.callMethod(Object, Written.Text, Arguments);
    const StringRef Name = Callee.Text.empty() ? Written.Text : Callee.Text;
    if (!Name.ends_with("CppExtension") &&
        (Name.ends_with("Extension") ||
         (find(Arguments, "sources") && find(Arguments, "name"))))
      declare(Name, Arguments);
    return Known.callFunction(Callee.Text, Arguments);
  }

  Value evaluate(const Node &Code) {
    const SaveAndRestore Nested(Depth, Depth + 1);
    Objects.spend(sizeof(Node) + Code.Text.size());
    if (!IsReached || Depth > MaxDepth || Objects.isExhausted())
      return {};
    switch (Code.Is) {
    case Node::Name:
      return variable(Code.Text);
    case Node::Number:
      return {Value::Number, Code.Text};
    case Node::String:
      return Value::string(Code.Text);
    case Node::Format:
      return format(Code);
    case Node::List:
      return Objects.make(Value::List, collect(Code.Parts));
    case Node::Dict: {
      Value Dict = Objects.make(Value::Dict);
      for (Entry &Each : collect(Code.Parts))
        Objects.set(Dict, std::move(Each));
      return Dict;
    }
    case Node::Comprehension:
      return comprehend(Code);
    case Node::Attribute:
      return Known.attribute(evaluate(Code.Parts[0]), Code.Text);
    case Node::Subscript: {
      const Value Object = evaluate(Code.Parts[0]);
      return Known.subscript(Object, evaluate(Code.Parts[1]));
    }
    case Node::Call:
      return call(Code);
    case Node::Binary:
      return binary(Code);
    case Node::Not: {
      const std::optional<bool> Truth =
          Objects.truthOf(evaluate(Code.Parts[0]));
      return Truth ? Value::boolean(!*Truth) : Value();
    }
    case Node::If:
      return branch(Code);
    default:
      execute(Code);
      return {};
    }
  }

  void execute(const Node &Statement) {
    const std::vector<Node> &Parts = Statement.Parts;
    switch (Statement.Is) {
    case Node::Block:
      for (const Node &Part : Parts)
        evaluate(Part);
      break;
    case Node::Assign: {
      const Value New = evaluate(Parts.back());
      for (const Node &Target : llvm::drop_end(Parts))
        assign(Target, New);
      break;
    }
    case Node::Update:
      update(Statement);
      break;
    case Node::For:
      forEach(Parts[0], Parts[1], [&] { evaluate(Parts[2]); });
      break;
    case Node::Function:
      Objects.set(Scope, {{.Is = Value::Function, .Definition = &Statement},
                          Statement.Text});
      break;
    case Node::Return:
      Objects.set(Scope, {evaluate(Parts[0]), ResultKey});
      jumpTo(Jumps.Return);
      break;
    case Node::Break:
      jumpTo(Jumps.Break);
      break;
    case Node::Continue:
      jumpTo(Jumps.Continue);
      break;
    case Node::Raise:
      // On the only path, it is our idea of the machine that is wrong.
      IsReached = !IsForked;
      break;
    default:
      break;
    }
  }

  /// The argument that has \p Keyword, or else is at \p Position.
  static const Entry *find(const Entries &Arguments, StringRef Keyword,
                           std::optional<size_t> Position = std::nullopt) {
    if (const auto Named = std::ranges::find(Arguments, Keyword, &Entry::Key);
        Named != Arguments.end())
      return &*Named;
    return Position && *Position < Arguments.size() &&
                   Arguments[*Position].Key.empty()
               ? &Arguments[*Position]
               : nullptr;
  }

  /// "A=1" for the tuple `("A", 1)`.
  Value definitionIn(const Value &Tuple) {
    const Entries Parts = Objects.entriesOf(Tuple);
    if (Parts.size() != 2 || Parts[0].Item.Is != Value::String)
      return {};
    if (Parts[1].Item.Is == Value::None)
      return Parts[0].Item;
    return Parts[1].Item.isLiteral()
               ? Value::string(Parts[0].Item.Text + "=" + Parts[1].Item.Text)
               : Value();
  }

  void addWords(const Entry *List, StringRef Prefix, Words &Out) {
    if (!List || List->Item.Is == Value::None)
      return;
    for (const Entry &Each : Objects.entriesOf(List->Item)) {
      const Value Item = Prefix == "-D" ? definitionIn(Each.Item) : Each.Item;
      if (Item.Is != Value::String)
        Out.emplace_back();
      else if (!Item.Text.empty())
        Out.push_back({List->IsConditional || Each.IsConditional
                           ? Word::Conditional
                           : Word::Certain,
                       (Prefix + Item.Text).str()});
    }
  }

  void declare(StringRef Class, const Entries &Arguments) {
    Extension New{.IsTorch = Class.ends_with(TorchExtension),
                  .IsOptional = IsOptional};
    addWords(find(Arguments, "sources", 1), "", New.Sources);
    addWords(find(Arguments, "define_macros"), "-D", New.Flags);
    addWords(find(Arguments, "undef_macros"), "-U", New.Flags);
    addWords(find(Arguments, "include_dirs"), "-I", New.Flags);
    const Entry *Extra = find(Arguments, "extra_compile_args");
    std::optional<Entry> ForNvcc;
    if (Extra && Extra->Item.Is == Value::Dict) {
      ForNvcc = Objects.find(Extra->Item, "nvcc");
      if (!ForNvcc)
        ForNvcc = Objects.find(Extra->Item, "");
      Extra = ForNvcc ? &*ForNvcc : nullptr;
    }
    addWords(Extra, "", New.Flags);
    // `**options`, which may hold any of the above.
    if (llvm::any_of(
            llvm::drop_begin(Arguments, std::min<size_t>(2, Arguments.size())),
            [](const Entry &Each) { return Each.Key.empty(); }))
      New.Flags.emplace_back();
    if (const std::optional<Entry> List =
            Objects.find(Known.environment(), "TORCH_CUDA_ARCH_LIST"))
      New.ArchList = List->Item.Text;
    // Other extensions are of no concern unless they name a CUDA file.
    if (New.IsTorch || ForNvcc ||
        llvm::any_of(New.Sources, [](const Word &Source) {
          return Source.Text.ends_with(".cu");
        }))
      Found.push_back(std::move(New));
  }

  Heap Objects;
  Library Known;
  const Value Globals = Objects.make(Value::Dict);
  Value Scope = Globals;
  struct {
    Arrivals *Return;
    Arrivals *Break;
    Arrivals *Continue;
  } Jumps = {};
  bool IsReached = true;
  bool IsForked = false;
  bool IsOptional = false;
  unsigned Depth = 0;
  unsigned CallDepth = 0;
  std::vector<Extension> Found;
};

} // namespace

llvm::Expected<std::vector<Extension>> findExtensions(StringRef Text,
                                                      StringRef Path) {
  llvm::Expected<Node> Script = parse(Text);
  if (!Script)
    return Script.takeError();
  return Evaluator(Path).run(*Script);
}

} // namespace warplint::python
