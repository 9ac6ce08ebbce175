// Runs host code abstractly, from one function, to see what each launch is
// given. HostValues.h and HostMemory.h explain how it covers all paths at once.
// What it does not understand yields an unknown, and loses what it may change.

#ifndef WARPLINT_FRONTEND_LAUNCHES_HOSTINTERPRETER_H
#define WARPLINT_FRONTEND_LAUNCHES_HOSTINTERPRETER_H

#include "Launches/HostArithmetic.h"
#include "Launches/HostMemory.h"
#include "Launches/HostProgram.h"
#include "Launches/HostValues.h"
#include "warplint/Core/SourceFacts.h"
#include "warplint/Frontend/CompileEnvironment.h"

#include "clang/AST/ExprCXX.h"

namespace warplint::host {

/// A kernel, or a launcher of another file.
struct Launched {
  /// Canonical; null for a kernel that is looked up by its name.
  const clang::FunctionDecl *Function = nullptr;
  std::string Name;
  std::optional<ProgramBuild> Program;

  auto operator<=>(const Launched &) const = default;
};

struct ObservedLaunch {
  Launched What;
  const clang::Expr *Launch;
  LaunchSite Site;
};

/// What answers a program's questions about its device.
struct Device {
  const Target &GPU;
  /// Nothing for a kernel that has not been compiled. The number is the most
  /// threads that it may have.
  std::function<std::optional<std::pair<KernelUse, unsigned>>(
      const clang::FunctionDecl *)>
      UseOf;
  /// Each answer costs an analysis, and mostly sizes only a grid.
  bool TellsResidentBlocks = false;
};

struct RunResult {
  std::vector<ObservedLaunch> Observed;
  /// The kernels that were looked up by name, launched or not.
  std::set<Launched> Created;
  /// Canonical: the functions that were followed, and those that may also have
  /// been called in ways that were not.
  llvm::DenseSet<const clang::FunctionDecl *> Entered;
  llvm::DenseSet<const clang::FunctionDecl *> Escaped;
  /// False if the budget ran out, so that more launches may follow these.
  bool IsComplete = true;
  bool AskedDevice = false;
};

/// Good for one run.
class HostInterpreter {
public:
  /// With no \p Asked, every property of the device is unknown.
  HostInterpreter(const Program &Code, const Device *Asked)
      : Context(Code.context()), Code(Code), Asked(Asked),
        Mem(Context, Pool, Code.isLinked()), Math(Context, Pool, Mem) {}

  /// Runs \p Function with the arguments of another file's \p Call, or else
  /// with unknown ones.
  RunResult run(const FunctionSummary &Function,
                const LaunchSite *Call = nullptr);
  /// The property of the device that \p Variable holds, if it holds one.
  std::optional<int64_t> deviceValueOf(const SoleStores::Variable &Variable);
  /// Reads one launch of \p Function from its constants alone.
  RunResult runAlone(const FunctionSummary &Function,
                     const clang::Expr *Launch);

private:
  struct Frame {
    explicit Frame(const clang::ASTContext *Unit, const Frame *Caller = nullptr)
        : Unit(Unit), Caller(Caller) {}

    /// The AST that its code is in.
    const clang::ASTContext *Unit;
    /// The call that it is making, and the frame that called it.
    const clang::Expr *Calling = nullptr;
    const Frame *Caller;
    const FunctionSummary *Summary = nullptr;
    clang::QualType ReturnType;
    /// The address of each variable, or of what a reference refers to.
    llvm::DenseMap<const clang::ValueDecl *, Value> Variables;
    Value This = Unknown;
    /// The result, or the address at which to build a struct.
    Value Result = Unknown;
    /// The paths that wait at the function's end, after a loop or `switch`, at
    /// a loop's next turn, and at each label.
    Value Returned = False;
    Value Broken = False;
    Value Continued = False;
    llvm::DenseMap<const clang::Stmt *, Value> Waiting;
    unsigned NumGotos = 0;
    bool IsRoot = false;
    size_t NumDroppedRefsSeen = 0;
    llvm::DenseSet<const clang::ValueDecl *> Tainted;
  };

  struct Loop {
    const clang::Stmt *Whole;
    const clang::Stmt *Declaration = nullptr;
    const clang::Expr *Condition = nullptr;
    const clang::Stmt *Element = nullptr;
    const clang::Stmt *Body = nullptr;
    const clang::Expr *Step = nullptr;
    bool TestsFirst = true;
  };

  struct Argument {
    clang::QualType Type;
    /// A new object, or what a reference refers to.
    Value Address;
  };

  /// What a launch is given.
  struct Shape {
    std::array<Value, 3> Grid{};
    std::array<Value, 3> Block{};
    Value SharedBytes = Unknown;
    /// Each is 0 if the launch asks for no cluster.
    std::array<Value, 3> Cluster{False, False, False};
    std::map<std::string, Value> Arguments;
    std::map<std::string, Value> Pointers;
    /// By parameter and offset.
    std::map<std::pair<unsigned, uint64_t>, Value> Boxes;
    bool IsRuntimesChoice = false;
  };

  // HostStatements.cpp
  bool isExhausted() const;
  bool isLive() const { return Mem.Path != False && !isExhausted(); }
  void execute(const clang::Stmt *S);
  void executeLive(const clang::Stmt *S);
  void branch(Value Condition, llvm::function_ref<void()> Then,
              llvm::function_ref<void()> Else);
  /// Runs \p Body for each leaf of \p V, on the paths that have it.
  void forEachLeaf(Value V, llvm::function_ref<void(Value)> Body);
  void declare(const clang::VarDecl *Var);
  void bind(const clang::ValueDecl *Var, Value Address);
  void executeReturn(const clang::Expr *Result);
  void executeSwitch(const clang::SwitchStmt *Switch);
  void executeTry(const clang::Stmt *Try);
  void executeLoop(const Loop &L);
  Value test(const Loop &L);
  Value runTurn(const Loop &L, Value Condition);
  Value summarise(const Loop &L);
  void passDroppedStmtRefs(clang::SourceLocation UpTo);
  void forget(const clang::Stmt *S);

  // HostExpressions.cpp
  /// The address of a glvalue, struct or array; else the value.
  Value evaluate(const clang::Expr *E);
  Value evaluateLive(const clang::Expr *E);
  Value rvalue(const clang::Expr *E);
  Value condition(const clang::Expr *E);
  Value evaluateBroken(const clang::Expr *E);
  Value evaluateCast(const clang::CastExpr *Cast);
  Value evaluateUnary(const clang::UnaryOperator *Unary);
  Value evaluateBinary(const clang::BinaryOperator *Binary);
  Value evaluateMember(const clang::MemberExpr *Member);
  Value evaluateConstant(const clang::Expr *E);
  Value lookUp(const clang::ValueDecl *Named);
  Value fixedVariable(const clang::VarDecl *Var);

  // HostObjects.cpp
  static bool isAggregate(clang::QualType Type);
  void initialise(Value Object, clang::QualType Type, const clang::Expr *Init);
  void build(Value Object, const clang::Expr *Init);
  void buildFromList(Value Object, clang::QualType Type,
                     llvm::ArrayRef<const clang::Expr *> Inits);
  void buildClosure(Value Object, const clang::LambdaExpr *Lambda);
  void construct(Value Object, const clang::CXXConstructExpr *Construct);
  void initialiseMembers(const clang::CXXConstructorDecl *Constructor);
  void bindCaptures(const clang::CXXRecordDecl *Closure);
  Value fieldOf(Value Object, const clang::FieldDecl *Field);

  // HostCalls.cpp
  /// A struct that the call returns is built at \p Slot.
  Value call(const clang::Expr *Call, Value Slot);
  Argument pass(const clang::Expr *E, clang::QualType Type);
  llvm::SmallVector<Argument> passAll(llvm::ArrayRef<const clang::Expr *> List,
                                      const clang::FunctionDecl *Callee);
  llvm::SmallVector<Argument>
  passRemains(llvm::ArrayRef<const clang::Expr *> List,
              const clang::FunctionDecl *Callee);
  Value invoke(const clang::FunctionDecl *Callee, Value This,
               llvm::ArrayRef<Argument> Arguments, Value Slot);
  std::optional<Value> callLibrary(const clang::FunctionDecl *Callee,
                                   llvm::ArrayRef<Argument> Arguments);
  bool shouldFollow(const clang::FunctionDecl *Definition, Value This,
                    llvm::ArrayRef<Argument> Arguments);
  Value enter(const clang::FunctionDecl *Definition, Value This,
              llvm::ArrayRef<Argument> Arguments, Value Slot);
  void callUnknown(const clang::FunctionDecl *Callee, Value This,
                   llvm::ArrayRef<Argument> Arguments);
  RunResult finish();

  // Buffers.cpp
  /// Returns whether the call was one that allocates device memory.
  bool allocateBuffer(const clang::FunctionDecl *Callee,
                      llvm::ArrayRef<Argument> Arguments);
  /// Nothing unless \p Pointer has one offset and size wherever \p Condition
  /// holds.
  std::optional<BufferArgument> soleBuffer(const std::string &Name,
                                           Value Pointer, Value Condition);

  // TensorMaps.cpp
  bool allocateTensorMaps(const clang::CallExpr *Call);
  std::optional<Value> callTensorMapApi(const clang::FunctionDecl *Callee,
                                        llvm::ArrayRef<Argument> Arguments);
  Value boxBytes(llvm::ArrayRef<Argument> Arguments);
  bool copyTensorMaps(llvm::ArrayRef<Argument> Arguments);
  Value tensorMapAt(Value Pointer, uint64_t Index);
  /// Visits each map in an object, with its offset.
  void forEachTensorMap(
      Value Object, clang::QualType Type, uint64_t OffsetBytes,
      llvm::function_ref<void(Value, clang::QualType, uint64_t)> Visit);
  /// The box of each map that a kernel's parameter holds or points to, by its
  /// offset.
  std::map<uint64_t, Value> tensorMapsIn(Value Object, clang::QualType Type);
  /// Nothing unless \p Box is one size wherever \p Condition holds.
  std::optional<uint64_t> soleBox(Value Box, Value Condition);
  Value globalTensorMap(const clang::VarDecl *Var);
  /// The boxes that \p Function may give \p Var; nothing if one is not known.
  std::optional<std::set<int64_t>> probe(const FunctionSummary &Function,
                                         const clang::VarDecl *Var);

  // LaunchCalls.cpp
  void launch(const clang::Expr *Call, LaunchForm Form);
  Value kernelsOf(const clang::Expr *Callee, size_t NumArguments);
  void readShape(llvm::ArrayRef<const clang::Expr *> Parts, Shape &Into);
  /// A graph node's parameters also give \p Kernels and \p Array.
  void readConfig(const clang::Expr *Pointer, Shape &Into, Value &Kernels,
                  std::optional<Value> &Array);
  void readCluster(Value Config, clang::QualType Type, Shape &Into);
  void readDim3(Value Object, clang::QualType Type, Value *Into);
  void readArgument(const std::string &Name, Value Object, clang::QualType Type,
                    Shape &Into);
  HostChecks checksOn(const LaunchSite &Site) const;
  void record(const Launched &What, const clang::Expr *Call,
              const Shape &Given);
  /// Visits each integer and pointer of an argument, with its name.
  void forEachScalar(
      const std::string &Name, Value Object, clang::QualType Type,
      llvm::function_ref<void(const std::string &, Value, clang::QualType)>
          Visit);
  void recordCall(const clang::FunctionDecl *Launcher,
                  llvm::ArrayRef<Argument> Arguments);
  llvm::SmallVector<Argument> argumentsOf(const LaunchSite &Call,
                                          const clang::FunctionDecl *Launcher);

  // HostGlobals.cpp
  void allocateGlobals(bool AtStart);
  /// The object of a local or a global that is followed.
  Value objectOf(const clang::ValueDecl *Named) const;
  /// \p Function runs, and is not followed.
  void forgetGlobalsOf(const clang::FunctionDecl *Function);
  Value soleValueOf(const SoleStores::Variable &Variable);
  /// \p Object, or if nothing is known of it, one that holds the sole value.
  Value withSoleValue(const SoleStores::Variable &Variable, Value Object,
                      clang::QualType Type);

  // DeviceQueries.cpp
  /// The address of that member of any `cudaDeviceProp`, if it is known.
  std::optional<Value> deviceProperty(const clang::FieldDecl &Member);
  Value deviceAttribute(Value Attribute);
  std::optional<Value> queryDevice(const clang::FunctionDecl *Callee,
                                   llvm::ArrayRef<Argument> Arguments);
  bool queryOccupancy(llvm::StringRef Name, llvm::ArrayRef<Argument> Arguments);

  // StandardLibrary.cpp
  std::optional<Value> callStandardLibrary(const clang::FunctionDecl *Callee,
                                           Value This,
                                           llvm::ArrayRef<Argument> Arguments,
                                           Value Slot);
  std::optional<Value> callTextFunction(const clang::FunctionDecl *Callee,
                                        llvm::ArrayRef<Argument> Arguments,
                                        Value Slot);
  std::optional<Value> callTextMethod(const clang::CXXMethodDecl *Method,
                                      Value This,
                                      llvm::ArrayRef<Argument> Arguments,
                                      Value Slot);
  std::optional<Value> callContainerMethod(const clang::CXXMethodDecl *Method,
                                           Value This,
                                           llvm::ArrayRef<Argument> Arguments);
  bool constructContainer(clang::QualType Type, Value This,
                          llvm::ArrayRef<Argument> Arguments);
  Value textOf(const Argument &Given);
  Value format(llvm::StringRef Format, llvm::ArrayRef<Argument> Arguments);

  // NamedKernels.cpp
  std::optional<Value> callNamedApi(const clang::FunctionDecl *Callee,
                                    llvm::ArrayRef<Argument> Arguments);
  void noteOpenedFiles(llvm::ArrayRef<Argument> Arguments);
  Value createProgram(llvm::ArrayRef<Argument> Arguments);
  Value createKernel(Value Program, Value Name);
  void setKernelArgument(llvm::ArrayRef<Argument> Arguments);
  void readRange(llvm::ArrayRef<Argument> Arguments, Shape &Into);
  void launchHandle(Value Kernel, const Shape &Given,
                    std::optional<Value> Array);
  /// Visits the kernel as each build of its program makes it.
  void forEachBuild(Value Handle,
                    llvm::function_ref<void(const Launched &)> Visit);
  Value elementAt(Value Pointer, int64_t Index);
  Value valueOf(const Argument &Given) {
    return Mem.load(Given.Address, Given.Type.getNonReferenceType());
  }

  clang::ASTContext &Context;
  const Program &Code;
  const Device *Asked;
  Values Pool;
  Memory Mem;
  Arithmetic Math;
  RunResult Found;
  Frame *Top = nullptr;
  std::vector<const clang::FunctionDecl *> Stack;
  llvm::DenseMap<const clang::ValueDecl *, Value> FixedVariables;
  llvm::DenseMap<const clang::VarDecl *, Value> GlobalBoxes;
  llvm::MapVector<const clang::VarDecl *, Value> Globals;
  llvm::DenseMap<const SoleStores::Variable *, Value> SoleValues;
  /// The place in every map of each key.
  std::map<Value, int64_t> MapSlots;
  /// A kernel's handle points to a cell for each argument.
  struct Handle {
    std::string Name;
    /// Its program's files, source and options, as one text.
    Value Build = Unknown;
    int64_t NumArguments = 0;
  };
  std::vector<Handle> Handles;
  /// Texts: the files that were opened since the last program was made, and the
  /// program that was compiled last for the driver API.
  Value OpenedFiles = Unknown;
  Value LastProgram = Unknown;
  /// In probe(): its variable, and the object that stood for each mention.
  const clang::VarDecl *Probed = nullptr;
  std::vector<Value> ProbedObjects;
  /// How many loops with no launch in them are around this point.
  unsigned NumPlainLoops = 0;
  /// The program has asked which architecture it runs on.
  bool KnowsArchitecture = false;
  unsigned NumAllocations = 0;
  unsigned Depth = 0;
  unsigned Steps = 0;

  static constexpr unsigned MaxSteps = 400'000;
  static constexpr unsigned MaxDepth = 600;
};

} // namespace warplint::host

#endif
