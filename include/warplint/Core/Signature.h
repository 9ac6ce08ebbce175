// The parts of a kernel's signature.

#ifndef WARPLINT_CORE_SIGNATURE_H
#define WARPLINT_CORE_SIGNATURE_H

#include <string_view>

namespace warplint {

/// "ns::gemm<(Mode)1, 32>" of "void ns::gemm<(Mode)1, 32>(float*)".
std::string_view withoutParameters(std::string_view Signature);

} // namespace warplint

#endif
