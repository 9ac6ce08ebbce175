// The launches in a script that uses PyOpenCL, PyCUDA or CuPy, where its sizes
// are constants.

#ifndef WARPLINT_PROJECT_INDEX_PYTHONHOSTS_H
#define WARPLINT_PROJECT_INDEX_PYTHONHOSTS_H

#include "warplint/Frontend/HostSummary.h"

namespace warplint {

HostSummary readPythonHost(const std::string &Path, const std::string &Text);

} // namespace warplint

#endif
