// Lets inline PTX name a register with a single `%`, as nvcc does.

#ifndef WARPLINT_FRONTEND_RECOVERY_INLINEPTX_H
#define WARPLINT_FRONTEND_RECOVERY_INLINEPTX_H

namespace warplint {

class ParsedFile;

/// Turns `%laneid` into `%%laneid`, and forgets the errors that this fixes.
void escapePtxRegisters(ParsedFile &File);

} // namespace warplint

#endif
