#pragma once
#include <CL/opencl.hpp>
