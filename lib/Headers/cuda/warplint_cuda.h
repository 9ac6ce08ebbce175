// What nvcc makes visible in every file without an #include. The front end
// force-includes this. It is precompiled for all NVIDIA targets at once, so
// nothing in it may depend on the value of __CUDA_ARCH__.
#pragma once

#include "warplint/keywords.h"
#include "warplint/version.h"

#include "warplint/libc.h"
#include "warplint/vectors.h"

#include "warplint/atomics.h"
#include "warplint/cache_hints.h"
#include "warplint/clusters.h"
#include "warplint/dialect.h"
#include "warplint/integer.h"
#include "warplint/math.h"
#include "warplint/math_intrinsics.h"
#include "warplint/runtime_api.h"
#include "warplint/scoped_atomics.h"
#include "warplint/textures.h"
#include "warplint/threads.h"
#include "warplint/warp.h"

#include "warplint/float_pairs.h"
#ifndef __HIPCC__
#include "warplint/undocumented.h"
#endif

// nvcc also includes these. They cost more than all the rest, so they come only
// on request.
#ifdef __WARPLINT_IMPLICIT_STD__
#include <cmath>
#include <cstdlib>
#include <limits>
// From GCC 13 on, <string> and <iostream> include this.
#include <tuple>
#include <type_traits>
#include <utility>
#endif

// For a file that includes strings or streams anyway. The others add only names
// in `std`, and cost nothing once they are precompiled.
#ifdef __WARPLINT_COMMON_STD__
#include <algorithm>
#include <chrono>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>
#endif
