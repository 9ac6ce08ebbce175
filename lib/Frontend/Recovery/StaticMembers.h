// nvcc takes `tile.Rows` for a constant if `Rows` is a static member, whatever
// `tile` is. Clang wants a constant there too, which no reference parameter is.

#ifndef WARPLINT_FRONTEND_RECOVERY_STATICMEMBERS_H
#define WARPLINT_FRONTEND_RECOVERY_STATICMEMBERS_H

#include "Parse/ParsedFile.h"

namespace warplint {

/// In each expression of \p File that failed to be a constant, has the next
/// parse see a stand-in for the objects whose members it names. The stand-in
/// has no value, so a member that is not static stays an error. Returns whether
/// that changed \p Insertions.
bool hideObjectsFromConstants(const ParsedFile &File,
                              TokenInsertions &Insertions);

} // namespace warplint

#endif
