// A prelude's file holds a preamble's bytes, then the names that its parse met,
// then their length and the program's build ID. It does not depend on the GPU,
// on the machine, or on a macro that is not among those names.

#include "Parse/Preludes.h"

#include "Parse/Preamble.h"
#include "Setup/Installation.h"
#include "warplint/Frontend/Preambles.h"
#include "warplint/Support/Encoding.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

#include <fmt/format.h>

using namespace llvm;

namespace warplint {
namespace {

struct Variant {
  Language Lang = Language::Cuda;
  std::string_view Standard;
  StdHeaders Std = StdHeaders::None;

  std::string path() const {
    return fmt::format("{}/preludes/{}-{}-{}", privateFolder(), nameOf(Lang),
                       Standard, static_cast<int>(Std));
  }
};

constexpr std::string_view DefaultStandard = "gnu++17";

std::vector<Variant> allVariants() {
  std::vector<Variant> All;
  for (const StdHeaders Std :
       {StdHeaders::None, StdHeaders::Implicit, StdHeaders::Common}) {
    for (const std::string_view Standard :
         {"gnu++17", "c++17", "gnu++20", "c++20"})
      All.push_back({Language::Cuda, Standard, Std});
    All.push_back({Language::Hip, DefaultStandard, Std});
  }
  return All;
}

bool shadowsLibrary(StringRef Folder, InputLog &Inputs) {
  return any_of(
      std::initializer_list<StringRef>{"assert", "ctype", "features", "limits",
                                       "math", "stddef", "stdint", "stdio",
                                       "stdlib", "string", "time"},
      [&](StringRef Name) {
        return !Inputs.ask(Question::Type, (Folder + "/" + Name + ".h").str())
                    .empty();
      });
}

} // namespace

size_t numPreludes() {
  return sys::fs::exists(systemHeaderFolder()) ? allVariants().size() : 0;
}

Error buildPrelude(size_t Index) {
  const Variant Wanted = allVariants()[Index];
  const Prefix Empty = prefixesOf("", "").front();
  const std::optional<BuiltPreamble> Built =
      precompile({.Path = Empty.Path, .Lang = Wanted.Lang},
                 {.Flags = {{"-std=" + std::string(Wanted.Standard)}},
                  .Texts = {{Empty.Path, Empty.Text}},
                  .Std = Wanted.Std});
  if (!Built || !Built->IsClean)
    return createStringError("the prelude does not compile");
  return writeToOutput(Wanted.path(), [&](raw_ostream &OS) {
    OS << Built->Bytes << Built->Names << encode(uint64_t{Built->Names.size()})
       << programBuildId();
    return Error::success();
  });
}

std::unique_ptr<MemoryBuffer> findPrelude(const CompileRequest &Request,
                                          const ParseOptions &Options,
                                          InputLog &Inputs) {
  if (Request.Host || !Request.AmdProcessor.empty() ||
      !Options.Toolkit.empty() || Options.DeviceLaunches ||
      Options.SystemBodies)
    return nullptr;
  Variant Wanted{Request.Lang, DefaultStandard, Options.Std};
  std::vector<std::string> Macros;
  for (ArrayRef<std::string> Rest = Options.Flags.Kept; !Rest.empty();) {
    StringRef Flag = Rest.consume_front();
    if (Flag.consume_front("-std="))
      Wanted.Standard = Flag;
    else if (Flag.consume_front("-D") || Flag.consume_front("-U"))
      Macros.push_back(
          ("\n" + Flag.take_front(Flag.find_first_of("=(")) + "\n").str());
    else if (Rest.empty() ||
             !is_contained(
                 {"-I", "-isystem", "-iquote", "-idirafter", "-include"},
                 Flag) ||
             (is_contained({"-I", "-isystem"}, Flag) &&
              shadowsLibrary(Rest.front(), Inputs)))
      return nullptr;
    else
      Rest = Rest.drop_front();
  }
  const auto File = MemoryBuffer::getFile(Wanted.path(), /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  StringRef Bytes = File ? (*File)->getBuffer() : "";
  if (!Bytes.consume_back(programBuildId()) || Bytes.size() < sizeof(uint64_t))
    return nullptr;
  const uint64_t NumNameBytes =
      decode<uint64_t>(Bytes.take_back(sizeof(uint64_t))).value_or(0);
  const StringRef Names =
      Bytes.drop_back(sizeof(uint64_t)).take_back(NumNameBytes);
  // <assert.h> is read again, after the user's macros.
  if (any_of(Macros, [&](StringRef Name) {
        return Name != "\nNDEBUG\n" && Names.contains(Name);
      }))
    return nullptr;
  auto Start = MemoryBuffer::getFileSlice(Wanted.path(),
                                          Names.begin() - Bytes.begin(), 0);
  return Start ? std::move(*Start) : nullptr;
}

} // namespace warplint
