// What Python's operators and library give. A function is known by the last
// part of its name, so `osp.join` and `join` are both `os.path.join`.

#include "Python/Library.h"

#include "warplint/Support/Paths.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace warplint::python {
namespace {

using llvm::is_contained;
using llvm::StringRef;
namespace path = llvm::sys::path;

StringRef lastPart(StringRef Name) { return Name.substr(Name.rfind('.') + 1); }

Value argument(const Entries &Arguments, size_t Index,
               const Value &Default = {}) {
  return Index < Arguments.size() ? Arguments[Index].Item : Default;
}

bool isLiteral(const Entry &Each) {
  return Each.Item.isLiteral() && !Each.IsConditional && Each.Key.empty();
}

Value joinPaths(std::string Path, const Entries &Parts) {
  if (!llvm::all_of(Parts, isLiteral))
    return {};
  for (const Entry &Part : Parts)
    if (Path.empty() || Part.Item.Text.starts_with("/"))
      Path = Part.Item.Text;
    else
      Path += "/" + Part.Item.Text;
  return Value::string(std::move(Path));
}

/// Puts \p Arguments in the places of \p Marks, in order.
Value substitute(StringRef Text, std::initializer_list<StringRef> Marks,
                 const Entries &Arguments) {
  std::string Result;
  for (const Entry &Each : Arguments) {
    size_t At = StringRef::npos;
    for (StringRef Mark : Marks)
      At = std::min(At, Text.find(Mark));
    if (At == StringRef::npos || !isLiteral(Each))
      return {};
    Result += (Text.take_front(At) + Each.Item.Text).str();
    Text = Text.drop_front(At + Marks.begin()->size());
  }
  return Value::string(Result + Text.str());
}

std::optional<bool> areEqual(const Value &A, const Value &B) {
  if (A.Is == Value::Unknown || A.Is == Value::Symbol ||
      B.Is == Value::Unknown || B.Is == Value::Symbol)
    return std::nullopt;
  if (A.Is != B.Is || A == B)
    return A == B;
  // `True` equals 1.
  if (A.isContainer() || (A.Is == Value::Number &&
                          llvm::isDigit(A.Text[0]) != llvm::isDigit(B.Text[0])))
    return std::nullopt;
  return false;
}

} // namespace

Library::Library(Heap &Objects, StringRef Script)
    : Objects(Objects), Script(Script), Folder(path::parent_path(Script)),
      Environment(Objects.make(Value::Dict)) {}

Value Library::symbol(const std::string &Name) {
  const StringRef Last = lastPart(Name);
  if (Name == "True" || Name == "False")
    return Value::boolean(Name == "True");
  if (Name == "None" || Name.ends_with("version.hip") ||
      is_contained({"ROCM_HOME", "HIP_HOME"}, Last))
    return {Value::None};
  if (is_contained({"IS_WINDOWS", "IS_HIP_EXTENSION", "CUDA_HOME"}, Last))
    return Value::boolean(Last == "CUDA_HOME");
  if (Last == "environ")
    return Environment;
  if (Name == "sys.argv")
    return Objects.make(Value::List, {{Value::string("setup.py")}});
  for (const auto &[Known, Text] : {std::pair("__file__", Script.c_str()),
                                    {"__name__", "__main__"},
                                    {"os.name", "posix"},
                                    {"sys.platform", "linux"}})
    if (Name == Known)
      return Value::string(Text);
  return {Value::Symbol, Name};
}

Value Library::attribute(const Value &Object, const std::string &Name) {
  if (Object.Is == Value::Symbol)
    return symbol(Object.Text + "." + Name);
  if (Object.Is != Value::String)
    return {};
  if (Name == "parent")
    return Value::string(path::parent_path(Object.Text).str());
  if (Name != "parents")
    return {};
  Entries Parents;
  for (StringRef Path = Object.Text; !(Path = path::parent_path(Path)).empty();)
    Parents.push_back({Value::string(Path.str())});
  return Objects.make(Value::List, std::move(Parents));
}

Value Library::subscript(const Value &Object, const Value &Index) {
  if (Object.Is == Value::Dict)
    return lookUp(Object, {{Index}, {}});
  size_t Position = 0;
  if (Object.Is != Value::List || Index.Is != Value::Number ||
      StringRef(Index.Text).getAsInteger(10, Position))
    return {};
  for (const Entry &Each : Objects.entriesOf(Object)) {
    if (Each.IsConditional || Each.Item.Is == Value::Unknown)
      break;
    if (Position-- == 0)
      return Each.Item;
  }
  return {};
}

/// `Dict.get(key, default)`.
Value Library::lookUp(const Value &Dict, const Entries &Arguments) {
  const Value Key = argument(Arguments, 0);
  if (!Key.isLiteral())
    return {};
  const Value Default = argument(Arguments, 1, {Value::None});
  const std::optional<Entry> Found = Objects.find(Dict, Key.Text);
  if (!Found)
    return Objects.find(Dict, "") ? Value() : Default;
  return Found->IsConditional ? Objects.join(Found->Item, Default)
                              : Found->Item;
}

Value Library::contains(const Value &Container, const Value &Item) {
  if (Container.Is == Value::String && Item.Is == Value::String)
    return Value::boolean(StringRef(Container.Text).contains(Item.Text));
  std::optional<bool> Found = false;
  for (const Entry &Each : Objects.entriesOf(Container)) {
    const std::optional<bool> IsSame =
        areEqual(Each.Key.empty() ? Each.Item : Value::string(Each.Key), Item);
    if (IsSame == true && !Each.IsConditional)
      return Value::boolean(true);
    if (IsSame != false)
      Found.reset();
  }
  return Value::boolean(Found);
}

Value Library::apply(StringRef Operator, const Value &Left,
                     const Value &Right) {
  if (Operator == "==")
    return Value::boolean(areEqual(Left, Right));
  if (Operator == "in")
    return contains(Right, Left);
  if (Operator == "+" && (Left.Is == Value::List || Right.Is == Value::List)) {
    Value Sum = Objects.make(Value::List, Objects.entriesOf(Left));
    Objects.append(Sum, Objects.entriesOf(Right));
    return Sum;
  }
  if (Left.Is != Value::String)
    return {};
  if (Operator == "+" && Right.Is == Value::String)
    return Value::string(Left.Text + Right.Text);
  if (Operator == "/")
    return joinPaths(Left.Text, {{Right}});
  if (Operator == "%")
    return substitute(Left.Text, {"%s", "%d"},
                      Right.Is == Value::List ? Objects.entriesOf(Right)
                                              : Entries{{Right}});
  return {};
}

Value Library::callFunction(StringRef Name, const Entries &Arguments) {
  const StringRef Last = lastPart(Name);
  Value First = argument(Arguments, 0);
  if (Name == "platform.system")
    return Value::string("Linux");
  if (Name.ends_with("cuda.is_available"))
    return Value::boolean(true);
  if (Last == "getenv")
    return lookUp(Environment, Arguments);
  if (Last == "getcwd" || Last == "cwd")
    return Value::string(Folder);
  if (Last == "join" || Last == "Path")
    return joinPaths("", Arguments);
  if (Name == "bool")
    return Value::boolean(Objects.truthOf(First));
  if (Name == "dict")
    return Objects.make(Value::Dict, Arguments);
  if (is_contained({"list", "tuple", "set", "sorted"}, Name))
    return Objects.make(
        Value::List, Arguments.empty() ? Entries() : Objects.entriesOf(First));
  if (!First.isLiteral())
    return {};
  if (Name == "int" && !First.Text.empty() &&
      llvm::all_of(First.Text, llvm::isDigit))
    return {Value::Number, First.Text};
  if (Name == "str" || Last == "normpath")
    return Value::string(First.Text);
  if (Last == "dirname")
    return attribute(First, "parent");
  if (Last == "abspath" || Last == "realpath")
    return Value::string(absolutePath(First.Text, Folder));
  // The pattern stands for the files that it matches.
  if (Last == "glob")
    return Objects.make(Value::List, {{First}});
  return {};
}

Value Library::callStringMethod(const std::string &Text, StringRef Name,
                                const Entries &Arguments) {
  const Value First = argument(Arguments, 0);
  if (Name == "resolve" || Name == "absolute")
    return Value::string(absolutePath(Text, Folder));
  if (Name == "as_posix")
    return Value::string(Text);
  if (Name == "lower" || Name == "upper")
    return Value::string(Name == "lower" ? StringRef(Text).lower()
                                         : StringRef(Text).upper());
  if (Name == "strip" && Arguments.empty())
    return Value::string(StringRef(Text).trim().str());
  if (Name == "joinpath")
    return joinPaths(Text, Arguments);
  if (Name == "format")
    return substitute(Text, {"{}"}, Arguments);
  if (Name == "split" && Arguments.size() <= 1) {
    llvm::SmallVector<StringRef> Pieces;
    if (Arguments.empty())
      llvm::SplitString(Text, Pieces);
    else if (First.Is == Value::String && !First.Text.empty())
      StringRef(Text).split(Pieces, First.Text);
    else
      return {};
    Entries Items;
    for (StringRef Piece : Pieces)
      Items.push_back({Value::string(Piece.str())});
    return Objects.make(Value::List, std::move(Items));
  }
  if (First.Is != Value::String)
    return {};
  if (Name == "startswith" || Name == "endswith")
    return Value::boolean(Name == "startswith" ? Text.starts_with(First.Text)
                                               : Text.ends_with(First.Text));
  if (Name == "glob" || Name == "rglob")
    return Objects.make(
        Value::List,
        {{Value::string(Text + (Name == "glob" ? "/" : "/**/") + First.Text)}});
  return {};
}

Value Library::callListMethod(const Value &List, StringRef Name,
                              const Entries &Arguments) {
  const Value First = argument(Arguments, 0);
  if (Name == "copy")
    return Objects.make(Value::List, Objects.entriesOf(List));
  if (Name == "append") {
    Objects.append(List, {{First}});
  } else if (Name == "extend") {
    Objects.append(List, Objects.entriesOf(First));
  } else if (Name == "insert") {
    Objects.append(List, {{argument(Arguments, 1)}});
  } else if (is_contained({"remove", "pop", "clear"}, Name)) {
    Entries Left = Objects.entriesOf(List);
    if (Name == "remove" && First.isLiteral())
      std::erase_if(Left,
                    [&](const Entry &Each) { return Each.Item == First; });
    else
      for (Entry &Each : Left)
        Each.IsConditional = true;
    Objects.replace(List, std::move(Left));
  }
  return {};
}

Value Library::callMethod(const Value &Object, StringRef Name,
                          const Entries &Arguments) {
  if (Object.Is == Value::String)
    return callStringMethod(Object.Text, Name, Arguments);
  if (Object.Is == Value::List)
    return callListMethod(Object, Name, Arguments);
  if (Object.Is != Value::Dict)
    return {};
  if (Name == "copy")
    return Objects.make(Value::Dict, Objects.entriesOf(Object));
  if (Name == "update")
    for (const Entry &Given : Arguments)
      for (Entry &Each :
           Given.Key.empty() ? Objects.entriesOf(Given.Item) : Entries{Given})
        Objects.set(Object, std::move(Each));
  if (Name != "get" && Name != "setdefault")
    return {};
  Value Found = lookUp(Object, Arguments);
  if (Name == "setdefault")
    Objects.set(Object, {Found, argument(Arguments, 0).Text});
  return Found;
}

} // namespace warplint::python
