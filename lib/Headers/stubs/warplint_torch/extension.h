// What torch/extension.h adds to PyTorch's C++ interface.
#pragma once
#include "library.h"
#include "pybind.h"

namespace py = pybind11;
