#include "Setup/Amdgcn.h"

namespace warplint {

std::vector<std::string> amdgcnArguments(const CompileRequest &Request) {
  const std::string &Processor = Request.AmdProcessor;
  const char *Waves =
      Request.WaveLanes == 64 ? "-mwavefrontsize64" : "-mno-wavefrontsize64";
  if (Request.Lang == Language::OpenCL)
    return {
        "-x",        "cl", "--target=amdgcn-amd-amdhsa", "-mcpu=" + Processor,
        "-nogpulib", Waves};

  // As a builtin, printf would become loops that the kernel's author never
  // wrote.
  std::vector<std::string> Line = {"-x",
                                   "hip",
                                   "--offload-arch=" + Processor,
                                   "-fno-builtin-printf",
                                   Waves,
                                   "-D__WARPLINT_WARP_SIZE__=" +
                                       std::to_string(Request.WaveLanes),
                                   "-include",
                                   "warplint_amdgcn.h"};
  // CUDA source is taken as if it had been ported, and must still see that it
  // is device code.
  if (Request.Lang == Language::Cuda)
    Line.insert(Line.end(), {"-D__CUDACC__", "-D__CUDA_ARCH__=700"});
  return Line;
}

} // namespace warplint
