#include "Scan/Contents.h"

#include "warplint/Core/FileKinds.h"
#include "warplint/Support/SourceText.h"
#include "warplint/Support/TextFiles.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"

namespace warplint::scan {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral KernelMarks[] = {"__global__", "__kernel",
                                               "kernel void"};
constexpr llvm::StringLiteral LaunchMarks[] = {"<<<", "hipLaunchKernel",
                                               "__device__"};
/// The layer's build decides whether these are device code.
constexpr llvm::StringLiteral LayerMarks[] = {
    "KOKKOS_LAMBDA", "KOKKOS_CLASS_LAMBDA", "RAJA_DEVICE", "RAJA_HOST_DEVICE",
    "AMREX_GPU_DEVICE"};

bool holdsAny(StringRef Text, llvm::ArrayRef<llvm::StringLiteral> Marks) {
  return llvm::any_of(Marks,
                      [&](StringRef Mark) { return Text.contains(Mark); });
}

/// `k<<<1, 2>>>(`, its HIP form, or a lambda for the device.
bool launches(Tokens All) {
  bool InChevrons = false;
  for (const auto [Index, Each] : llvm::enumerate(All)) {
    InChevrons = Each.Text == "<<<" || (InChevrons && Each.Text != ";");
    if (!Each.InDirective &&
        ((InChevrons && Each.Text == ">>>" && textAt(All, Index + 1) == "(") ||
         (Each.Text == "hipLaunchKernelGGL") ||
         (Each.Text == "]" && llvm::is_contained({"__device__", "__host__"},
                                                 textAt(All, Index + 1)))))
      return true;
  }
  return false;
}

/// HIP if it says so before it says CUDA. The front end corrects a wrong CUDA.
Language dialectOf(Tokens All) {
  for (const Token &Each : All) {
    const StringRef Text = Each.Text.ltrim('"');
    if (Text.starts_with("hip") &&
        (Text.size() > 3
             ? Text[3] == '/' || Text[3] == '_' || llvm::isUpper(Text[3])
             : Each.InDirective))
      return Language::Hip;
    if (Text.starts_with("cuda") && Text.size() > 4 &&
        (Text[4] == '_' || llvm::isUpper(Text[4])))
      break;
  }
  return Language::Cuda;
}

} // namespace

bool isScanned(StringRef Path) {
  return languageOfName(Path) || isHostSourceName(Path) || isPythonName(Path) ||
         mayHoldOpenCL(Path) || isOtherSourceName(Path);
}

std::string tidyForScan(std::string Text) {
  Text = withoutByteOrderMark(Text).str();
  endLinesWithFeeds(Text);
  for (size_t At = 0; (At = Text.find('\r', At)) != std::string::npos;) {
    Text[At] = ' ';
    if (At > 0 && Text[At - 1] == '\\')
      std::swap(Text[At - 1], Text[At]);
  }
  return Text;
}

std::string readForScan(const std::string &Path) {
  constexpr uint64_t MostBytes = 64 << 20;
  uint64_t Bytes = 0;
  if (llvm::sys::fs::file_size(Path, Bytes) || Bytes > MostBytes)
    return {};
  return tidyForScan(expectedToOptional(readText(Path)).value_or(""));
}

Contents contentsOf(StringRef Path, const std::string &Text) {
  Contents Found;
  const bool HasMark = holdsAny(Text, KernelMarks);
  if (!HasMark && !holdsAny(Text, LaunchMarks) && !holdsAny(Text, LayerMarks))
    return Found;
  const bool IsPython = isPythonName(Path);
  const std::vector<Token> All = isOtherSourceName(Path) ? std::vector<Token>()
                                 : IsPython              ? lexPython(Text)
                                                         : lexCxx(Text);
  if (All.empty()) {
    if (HasMark &&
        llvm::Regex("(__global__|kernel) +void +[A-Za-z_0-9]+ *\\(")
            .match(Text) &&
        (IsPython || isOtherSourceName(Path)))
      Found.PassedOver =
          IsPython ? "it holds a kernel, but does not read as Python 3"
                   : "it holds a kernel, but only strings of C, C++ and Python "
                     "are read";
    return Found;
  }

  bool InStrings = llvm::any_of(All, [](const Token &Each) {
    return Each.Is == Token::String && holdsAny(Each.Text, KernelMarks);
  });
  for (const KernelHead &Head :
       IsPython ? std::vector<KernelHead>() : findKernelHeads(All)) {
    if (stringifierAround(All, Head)) {
      InStrings = true;
      continue;
    }
    Found.Code = Head.Lang;
    Found.Kernels.insert(Head.Name);
  }
  if (InStrings)
    Found.Programs = findEmbeddedPrograms(Text, All, IsPython);
  if (!IsPython && (Found.Code == Language::Cuda ||
                    (!Found.Code && isHostSourceName(Path) && launches(All))))
    Found.Code = dialectOf(All);
  if (!Found.holdsKernels() && isHostSourceName(Path) &&
      llvm::any_of(All, [](const Token &Each) {
        return !Each.InDirective && llvm::is_contained(LayerMarks, Each.Text);
      }))
    Found.PassedOver = "it gives code to a portability layer, and no compile "
                       "command builds it for a GPU; name such a build with -p";
  return Found;
}

} // namespace warplint::scan
