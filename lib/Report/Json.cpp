// The JSON report. One list of fields for each type serves both the writer and
// the reader, so that the two cannot drift apart.

#include "warplint/Report/Json.h"

#include "warplint/Support/Json.h"
#include "warplint/Support/SourceText.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

#include <type_traits>
#include <utility>

namespace warplint {
namespace {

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

void mapFields(auto &IO, Is<KernelName> auto &Kernel) {
  IO.field("name", Kernel.Name, Required);
  IO.field("signature", Kernel.Signature, Required);
  mapFields(IO, Kernel.Where);
}

void mapFields(auto &IO, Is<InferredArch> auto &Arch) {
  IO.field("name", Arch.Name, Required);
  IO.field("reason", Arch.Reason, Required);
}

void mapFields(auto &IO, Is<FileResult> auto &File) {
  IO.field("path", File.Path, Required);
  IO.field("status", File.State, Required);
  IO.field("error", File.Error, Nullable);
  IO.field("timed_out", File.TimedOut);
  IO.field("left_out", File.LeftOut);
  IO.field("inferred_archs", File.InferredArchs);
}

void mapFields(auto &IO, Is<ClusterShape> auto &Cluster) {
  IO.field("blocks", Cluster.Blocks);
}

void mapFields(auto &IO, Is<Launch> auto &L) {
  IO.field("block", L.Block, Required);
  IO.field("grid", L.Grid);
  IO.field("cluster", L.Cluster);
  IO.field("arguments", L.Arguments);
  IO.field("source", L.Source, Required);
  IO.field("location", L.Where);
  IO.field("runtime_choice", L.IsRuntimesChoice);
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

void mapFields(auto &IO, Is<RegisterRegion> auto &Region) {
  mapFields(IO, Region.Where);
  IO.field("cap", Region.Cap, Required);
  IO.field("wanted", Region.Wanted);
  IO.field("warps", Region.Warps);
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
  IO.field("bulk_bytes", A.BulkBytes);
  IO.field("distributed", A.Distributed);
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

void mapFields(auto &IO, Is<Unchecked> auto &Question) {
  IO.field("what", Question.What, Required);
  IO.field("reason", Question.Reason, Required);
  IO.field("location", Question.Where, Required);
}

void mapFields(auto &IO, Is<ByResource> auto &Shares) {
  for (size_t I = 0; I < Shares.Values.size(); ++I)
    IO.field(std::string(Names<Resource>::List[I]), Shares.Values[I]);
}

void mapFields(auto &IO, Is<BlockShare> auto &Block) {
  IO.field("microseconds", Block.Microseconds);
  IO.field("dram_bytes", Block.DramBytes);
  IO.field("flops", Block.Flops);
}

void mapFields(auto &IO, Is<TimeEstimate> auto &Time) {
  IO.field("microseconds", Time.Microseconds);
  IO.field("limited_by", Time.LimitedBy, Required);
  IO.field("utilisation", Time.Utilisation);
  IO.field("shared_share", Time.SharedShare);
  IO.field("dram_bytes", Time.DramBytes);
  IO.field("flops", Time.Flops);
  IO.field("per_block", Time.PerBlock);
  IO.field("card", Time.Card);
  IO.field("assumptions", Time.Assumptions);
}

void mapFields(auto &IO, Is<Speedup> auto &Gain) {
  IO.field("rule", Gain.Rule, Required);
  IO.field("factor", Gain.Factor, Required);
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
  IO.field("register_regions", Kernel.Regions);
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
  IO.field("time", Kernel.Time);
  IO.field("speedups", Kernel.Speedups);
  IO.field("accesses", Kernel.Accesses);
  IO.field("branches", Kernel.Branches);
  IO.field("unchecked", Kernel.Undecided);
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
  IO.field("repairs_bug", F.RepairsBug);
}

void mapFields(auto &IO, Is<Occurrence> auto &Each) {
  IO.field("locations", Each.Places, Required);
  IO.field("form", Each.Form, Required);
}

void mapFields(auto &IO, Is<BugWitness::Step> auto &Step) {
  IO.field("who", Step.Who, Required);
  IO.field("does", Step.Does, Required);
  IO.field("location", Step.Where, Required);
}

void mapFields(auto &IO, Is<BugWitness::Cell> auto &Cell) {
  IO.field("label", Cell.Label, Required);
  IO.field("valid", Cell.IsValid);
  IO.field("touched", Cell.IsTouched);
}

void mapFields(auto &IO, Is<BugWitness> auto &Shown) {
  IO.field("steps", Shown.Steps, Required);
  IO.field("between", Shown.Between, Nullable);
  IO.field("caption", Shown.Caption, Nullable);
  IO.field("cells", Shown.Cells);
}

void mapFields(auto &IO, Is<Finding> auto &F) {
  IO.field("rule", F.Rule, Required);
  IO.field("severity", F.Level, Required);
  mapFields(IO, F.Where);
  IO.field("message", F.Message, Required);
  IO.field("label", F.Label, Nullable);
  IO.field("kernels", F.Kernels);
  IO.field("fingerprint", F.Fingerprint);
  IO.field("speedup", F.Speedup);
  IO.field("cost", F.Cost);
  IO.field("measure", F.Measure);
  IO.field("notes", F.Notes);
  IO.field("fixes", F.Fixes);
  IO.field("witness", F.Shown);
  IO.field("occurrences", F.Occurrences);
  IO.field("origin", F.Origin);
}

void mapFields(auto &IO, Is<Results> auto &All) {
  IO.version();
  IO.field("files", All.Files, Required);
  IO.field("kernels", All.Kernels, Required);
  IO.field("findings", All.Findings, Required);
  IO.field("folder", All.Folder, Nullable);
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

class Writer {
public:
  void version() { field("schema_version", ReportSchemaVersion); }

  template <typename T>
  void field(const std::string &Key, const T &Value, FieldKind Kind = Plain) {
    const bool IsNull = Kind == Nullable && Value == T();
    Object[Key] = IsNull ? OrderedJson() : write(Value);
    if constexpr (IsText<T>) {
      T Exact = Value;
      if (llvm::all_of(stringsOf(Exact), isValidUTF8))
        return;
      for (std::string &Text : stringsOf(Exact))
        Text = llvm::toHex(Text, /*LowerCase=*/true);
      Object[Key + ExactSuffix] = write(Exact);
    }
  }

  template <typename T> static OrderedJson write(const T &Value) {
    if constexpr (std::is_enum_v<T>) {
      return nameOf(Value);
    } else if constexpr (std::is_floating_point_v<T>) {
      return jsonNumber(Value);
    } else if constexpr (std::is_integral_v<T> || Is<T, std::string>) {
      return Value;
    } else {
      Writer Fields;
      mapFields(Fields, Value);
      return std::move(Fields.Object);
    }
  }
  static OrderedJson write(const Dim3 &Shape) {
    return {Shape.X, Shape.Y, Shape.Z};
  }
  template <typename T>
  static OrderedJson write(const std::map<std::string, T> &Values) {
    Writer Fields;
    for (const auto &[Name, Value] : Values)
      Fields.field(Name, Value);
    return std::move(Fields.Object);
  }
  template <typename T>
  static OrderedJson write(const std::optional<T> &Value) {
    return Value ? write(*Value) : OrderedJson();
  }
  template <typename T> static OrderedJson write(const std::vector<T> &Values) {
    OrderedJson::array_t Items;
    Items.reserve(Values.size());
    for (const T &Value : Values)
      Items.push_back(write(Value));
    return Items;
  }

private:
  OrderedJson Object = OrderedJson::object();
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

std::string toJson(const Results &All, JsonLayout Layout) {
  return printJson(Writer::write(All), Layout == JsonLayout::Compact ? -1 : 2) +
         "\n";
}

llvm::Expected<Results> parseResults(std::string_view Text) {
  llvm::Expected<Json> Root = parseJson(Text);
  if (!Root)
    return Root.takeError();
  Results All;
  std::string Problem;
  Reader(*Root, "", Problem).read(All);
  if (!Problem.empty())
    return llvm::createStringError(Problem);
  return All;
}

} // namespace warplint
