// The JSON report. One list of fields for each type serves both the writer and
// the reader, so that the two cannot drift apart.

#include "warplint/Report/Json.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <type_traits>
#include <utility>

namespace warplint {
namespace {

using Json = nlohmann::json;

/// A Plain field may be left out of a saved report, so that fields can be
/// added. The empty or zero value of a Nullable one is written as null.
enum FieldKind { Plain, Required, Nullable };

/// \p T, const for the writer or not for the reader.
template <typename Given, typename T>
concept Is = std::is_same_v<std::remove_const_t<Given>, T>;

void mapFields(auto &IO, Is<Span> auto &S) {
  IO.field("file", S.File, Required);
  IO.field("line", S.Line, Nullable);
  IO.field("column", S.Column, Nullable);
  IO.field("end_line", S.EndLine, Nullable);
  IO.field("end_column", S.EndColumn, Nullable);
}

void mapFields(auto &IO, Is<FileResult> auto &File) {
  IO.field("path", File.Path, Required);
  IO.field("status", File.State, Required);
  IO.field("error", File.Error, Nullable);
}

void mapFields(auto &IO, Is<Launch> auto &L) {
  IO.field("block", L.Block, Required);
  IO.field("grid", L.Grid);
  IO.field("arguments", L.Arguments);
  IO.field("source", L.Source, Required);
  IO.field("location", L.Where);
}

void mapFields(auto &IO, Is<Registers> auto &Regs) {
  IO.field("count", Regs.Count, Required);
  IO.field("low", Regs.Low);
  IO.field("high", Regs.High);
  IO.field("source", Regs.Source, Required);
  IO.field("scalar", Regs.Scalar);
  IO.field("terms", Regs.Terms);
}

void mapFields(auto &IO, Is<std::pair<std::string, unsigned>> auto &Variable) {
  IO.field("name", Variable.first, Required);
  IO.field("registers", Variable.second, Required);
}

void mapFields(auto &IO, Is<LinePressure> auto &Line) {
  IO.field("file", Line.Where.File, Required);
  IO.field("line", Line.Where.Line, Required);
  IO.field("registers", Line.Count, Required);
}

void mapFields(auto &IO, Is<RegisterPressure> auto &Pressure) {
  IO.field("peak", Pressure.Peak, Required);
  IO.field("live", Pressure.Live);
  IO.field("lines", Pressure.Lines);
}

void mapFields(auto &IO, Is<RegisterCap> auto &Cap) {
  IO.field("count", Cap.Count, Required);
  IO.field("source", Cap.Source, Required);
  IO.field("wanted", Cap.Wanted);
  IO.field("surely_spills", Cap.SurelySpills);
}

void mapFields(auto &IO, Is<Occupancy> auto &Occupied) {
  IO.field("fraction", Occupied.Fraction, Required);
  IO.field("blocks_per_sm", Occupied.BlocksPerSM, Required);
  IO.field("warps_per_sm", Occupied.WarpsPerSM, Required);
  IO.field("limited_by", Occupied.LimitedBy);
}

void mapFields(auto &IO, Is<Witness> auto &Request) {
  IO.field("warp", Request.Warp);
  IO.field("iteration", Request.Iteration);
  IO.field("offsets", Request.Offsets, Required);
  IO.field("transactions", Request.Transactions);
  IO.field("ideal", Request.Ideal);
}

void mapFields(auto &IO, Is<Access> auto &A) {
  mapFields(IO, A.Where);
  IO.field("inlined_at", A.InlinedAt);
  IO.field("variable", A.Variable, Nullable);
  IO.field("space", A.Memory, Required);
  IO.field("op", A.Op, Required);
  IO.field("instruction", A.Instruction);
  IO.field("width", A.WidthBytes, Nullable);
  IO.field("group", A.Group);
  IO.field("certainty", A.Sureness, Required);
  IO.field("transactions", A.Transactions);
  IO.field("ideal", A.Ideal);
  IO.field("worst", A.Worst);
  IO.field("transaction_bytes", A.TransactionBytes, Nullable);
  IO.field("executions", A.Executions);
  IO.field("assumptions", A.Assumptions);
  IO.field("depends_on", A.DependsOn);
  IO.field("witness", A.WorstRequest);
}

void mapFields(auto &IO, Is<LaneSplit> auto &Split) {
  IO.field("warp", Split.Warp);
  IO.field("active", Split.Active, Required);
  IO.field("taken", Split.Taken, Required);
}

void mapFields(auto &IO, Is<Branch> auto &B) {
  mapFields(IO, B.Where);
  IO.field("inlined_at", B.InlinedAt);
  IO.field("thread_dependent", B.ThreadDependent);
  IO.field("kind", B.Kind, Required);
  IO.field("split", B.Split);
}

void mapFields(auto &IO, Is<KernelProfile> auto &Kernel) {
  IO.field("id", Kernel.Id, Required);
  IO.field("name", Kernel.Name, Required);
  IO.field("signature", Kernel.Signature);
  IO.field("mangled", Kernel.Mangled, Nullable);
  mapFields(IO, Kernel.Where);
  IO.field("language", Kernel.Lang);
  IO.field("arch", Kernel.Arch, Required);
  IO.field("card", Kernel.CardName, Nullable);
  IO.field("status", Kernel.State, Required);
  IO.field("reason", Kernel.Reason, Nullable);
  IO.field("launch", Kernel.Launched);
  IO.field("registers", Kernel.Regs);
  IO.field("register_cap", Kernel.Cap);
  IO.field("register_pressure", Kernel.Pressure);
  IO.field("local_bytes", Kernel.LocalBytes);
  IO.field("spill_store_bytes", Kernel.SpillStoreBytes);
  IO.field("spill_load_bytes", Kernel.SpillLoadBytes);
  IO.field("static_shared_bytes", Kernel.StaticSharedBytes);
  // The report keeps this part of the launch beside the static size.
  std::optional<uint64_t> NoLaunch;
  IO.field("dynamic_shared_bytes",
           Kernel.Launched ? Kernel.Launched->DynamicSharedBytes : NoLaunch);
  IO.field("occupancy", Kernel.Occupied);
  IO.field("accesses", Kernel.Accesses);
  IO.field("branches", Kernel.Branches);
}

void mapFields(auto &IO, Is<Note> auto &N) {
  IO.field("message", N.Message, Required);
  IO.field("location", N.Where);
}

void mapFields(auto &IO, Is<Edit> auto &E) {
  mapFields(IO, E.Where);
  IO.field("text", E.Text, Required);
}

void mapFields(auto &IO, Is<RepairedAccess> auto &A) {
  IO.field("width", A.WidthBytes, Required);
  IO.field("witness", A.WorstRequest, Required);
}

void mapFields(auto &IO, Is<Fix> auto &F) {
  IO.field("message", F.Message, Required);
  IO.field("edits", F.Edits);
  IO.field("safe", F.Safe);
  IO.field("proven", F.Proven);
  IO.field("after", F.After);
}

void mapFields(auto &IO, Is<Finding> auto &F) {
  IO.field("rule", F.Rule, Required);
  IO.field("severity", F.Level, Required);
  mapFields(IO, F.Where);
  IO.field("message", F.Message, Required);
  IO.field("label", F.Label, Nullable);
  IO.field("kernels", F.Kernels);
  IO.field("fingerprint", F.Fingerprint);
  IO.field("cost", F.Cost);
  IO.field("measure", F.Measure);
  IO.field("notes", F.Notes);
  IO.field("fixes", F.Fixes);
}

void mapFields(auto &IO, Is<Results> auto &All) {
  IO.version();
  IO.field("files", All.Files, Required);
  IO.field("kernels", All.Kernels, Required);
  IO.field("findings", All.Findings, Required);
}

/// JSON cannot hold bytes that are not UTF-8, such as a Latin-1 path. A field
/// with any gets a twin with this suffix, which holds the bytes in hexadecimal.
constexpr const char *ExactSuffix = "_hex";

template <typename T>
concept IsText = Is<T, std::string> || Is<T, std::vector<std::string>>;

llvm::MutableArrayRef<std::string> stringsOf(std::string &One) { return One; }
llvm::MutableArrayRef<std::string> stringsOf(std::vector<std::string> &Many) {
  return Many;
}

bool isUTF8(const std::string &Text) {
  const auto *Begin = reinterpret_cast<const llvm::UTF8 *>(Text.data());
  return llvm::isLegalUTF8String(&Begin, Begin + Text.size());
}

class Writer {
public:
  void version() { field("schema_version", ReportSchemaVersion); }

  template <typename T>
  void field(const std::string &Key, const T &Value, FieldKind Kind = Plain) {
    const bool IsNull = Kind == Nullable && Value == T();
    add(Key, IsNull ? "null" : write(Value));
    if constexpr (IsText<T>) {
      T Exact = Value;
      if (llvm::all_of(stringsOf(Exact), isUTF8))
        return;
      for (std::string &Text : stringsOf(Exact))
        Text = llvm::toHex(Text, /*LowerCase=*/true);
      add(Key + ExactSuffix, write(Exact));
    }
  }

  template <typename T> static std::string write(const T &Value) {
    if constexpr (std::is_enum_v<T>) {
      return write(std::string(nameOf(Value)));
    } else if constexpr (std::is_arithmetic_v<T>) {
      return std::isfinite(static_cast<double>(Value))
                 ? fmt::format("{}", Value)
                 : "null";
    } else {
      Writer Object;
      mapFields(Object, Value);
      return enclose('{', Object.Members, '}', false);
    }
  }
  static std::string write(const std::string &Text) {
    if (llvm::all_of(Text, [](char C) {
          return llvm::isPrint(C) && C != '"' && C != '\\';
        }))
      return '"' + Text + '"';
    return Json(Text).dump(-1, ' ', false, Json::error_handler_t::replace);
  }
  static std::string write(const Dim3 &Shape) {
    return fmt::format("[{}, {}, {}]", Shape.X, Shape.Y, Shape.Z);
  }
  template <typename T>
  static std::string write(const std::map<std::string, T> &Values) {
    Writer Object;
    for (const auto &[Name, Value] : Values)
      Object.field(Name, Value);
    return enclose('{', Object.Members, '}', false);
  }
  template <typename T>
  static std::string write(const std::optional<T> &Value) {
    return Value ? write(*Value) : "null";
  }
  template <typename T> static std::string write(const std::vector<T> &Values) {
    std::vector<std::string> Items;
    Items.reserve(Values.size());
    for (const T &Value : Values)
      Items.push_back(write(Value));
    return enclose('[', Items, ']', Is<std::vector<T>, LaneOffsets>);
  }

private:
  void add(const std::string &Key, const std::string &Text) {
    Members.push_back(write(Key) + ": " + Text);
  }

  /// On one line if that is short, or else an item a line.
  static std::string enclose(char Open, const std::vector<std::string> &Items,
                             char Close, bool AlwaysOneLine) {
    constexpr size_t ShortLine = 100;
    size_t Length = 0;
    for (const std::string &Item : Items)
      Length += Item.size() + 2;
    if (AlwaysOneLine || Length <= ShortLine)
      return Open + llvm::join(Items, ", ") + Close;
    std::string Text(1, Open);
    for (const std::string &Item : Items) {
      for (const llvm::StringRef Line : llvm::split(Item, '\n'))
        Text.append("\n  ").append(Line);
      Text += ',';
    }
    Text.back() = '\n';
    return Text += Close;
  }

  std::vector<std::string> Members;
};

/// Reads one value, and keeps the first complaint with the path to its field.
class Reader {
public:
  Reader(const Json &Node, std::string Path, std::string &Problem)
      : Node(Node), Path(std::move(Path)), Problem(Problem) {}

  void version() {
    unsigned Version = 0;
    field("schema_version", Version, Required);
    if (Problem.empty() && Version != ReportSchemaVersion)
      Problem = fmt::format(
          "the report has schema version {}, and this warplint reads {}{}",
          Version, ReportSchemaVersion,
          Version > ReportSchemaVersion ? "; use a newer warplint" : "");
  }

  template <typename T>
  void field(const std::string &Key, T &Value, FieldKind Kind = Plain) {
    if (!Problem.empty())
      return;
    const auto Found = Node.find(Key);
    if (Found == Node.end()) {
      if (Kind == Required)
        member(Key, Node).complain("is missing");
      return;
    }
    if (Found->is_null() && Kind != Required)
      Value = T();
    else
      member(Key, *Found).read(Value);
    if constexpr (IsText<T>) {
      const auto Exact = Node.find(Key + ExactSuffix);
      if (Exact == Node.end())
        return;
      Reader Twin = member(Key + ExactSuffix, *Exact);
      Twin.read(Value);
      for (std::string &Text : stringsOf(Value))
        Twin.expect(llvm::tryGetFromHex(std::exchange(Text, ""), Text),
                    "hexadecimal");
    }
  }

  template <typename T> void read(T &Value) {
    if constexpr (std::is_enum_v<T>) {
      std::string Name;
      read(Name);
      if (const auto Parsed = parseName<T>(Name))
        Value = *Parsed;
      else
        complain("is not one of " +
                 llvm::join(llvm::ArrayRef(Names<T>::List), ", "));
    } else if constexpr (std::is_integral_v<T>) {
      const bool Fits = Node.is_number_unsigned()
                            ? std::in_range<T>(Node.get<uint64_t>())
                            : Node.is_number_integer() &&
                                  std::in_range<T>(Node.get<int64_t>());
      if (expect(Fits, "a whole number in range"))
        Value = Node.get<T>();
    } else if (expect(Node.is_object(), "an object")) {
      mapFields(*this, Value);
    }
  }
  void read(bool &Value) {
    if (expect(Node.is_boolean(), "true or false"))
      Value = Node.get<bool>();
  }
  void read(double &Value) {
    if (expect(Node.is_number(), "a number"))
      Value = Node.get<double>();
  }
  void read(std::string &Value) {
    if (expect(Node.is_string(), "a string"))
      Value = Node.get<std::string>();
  }
  void read(Dim3 &Shape) {
    std::vector<unsigned> Extents;
    read(Extents);
    if (expect(Extents.size() == 3, "a list of three extents"))
      Shape = {Extents[0], Extents[1], Extents[2]};
  }
  template <typename T> void read(std::map<std::string, T> &Values) {
    if (expect(Node.is_object(), "an object"))
      for (auto Entry = Node.begin(); Entry != Node.end(); ++Entry)
        member(Entry.key(), *Entry).read(Values[Entry.key()]);
  }
  template <typename T> void read(std::optional<T> &Value) {
    if (!Node.is_null())
      read(Value.emplace());
  }
  template <typename T> void read(std::vector<T> &Values) {
    if (!expect(Node.is_array(), "a list"))
      return;
    Values.resize(Node.size());
    for (size_t I = 0; I < Values.size() && Problem.empty(); ++I)
      Reader(Node[I], fmt::format("{}[{}]", Path, I), Problem).read(Values[I]);
  }

private:
  Reader member(const std::string &Key, const Json &Child) {
    return {Child, Path.empty() ? Key : Path + "." + Key, Problem};
  }
  void complain(const std::string &What) {
    if (Problem.empty())
      Problem = "not a warplint report: " +
                (Path.empty() ? "the top level" : "'" + Path + "'") + " " +
                What;
  }
  bool expect(bool Holds, const char *What) {
    if (!Holds)
      complain(std::string("is not ") + What);
    return Holds;
  }

  const Json &Node;
  std::string Path;
  std::string &Problem;
};

} // namespace

std::string toJson(const Results &All) { return Writer::write(All) + "\n"; }

llvm::Expected<Results> parseResults(std::string_view Text) {
  Json Root;
  // Only the exception tells where the text went wrong.
  try {
    Root = Json::parse(Text);
  } catch (const Json::exception &Failure) {
    const llvm::StringRef Why =
        llvm::StringRef(Failure.what()).split("] ").second;
    return llvm::createStringError("not valid JSON: " +
                                   Why.split("; last read").first);
  }
  Results All;
  std::string Problem;
  Reader(Root, "", Problem).read(All);
  if (!Problem.empty())
    return llvm::createStringError(Problem);
  return All;
}

} // namespace warplint
