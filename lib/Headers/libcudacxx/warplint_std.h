// Where the host's standard library is all types and constexpr functions, which
// device code may use, it stands in for cuda::std.
#pragma once
#include <warplint/libc.h>

// The front end tells the user that a stand-in was read.
#define __WARPLINT_LIBCUDACXX_STAND_IN__

namespace cuda {
namespace std {
using namespace ::std;
} // namespace std
} // namespace cuda
