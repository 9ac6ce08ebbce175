// Code actions: apply a fix, suppress a finding, state a block shape.

#ifndef WARPLINT_SERVER_ACTIONS_H
#define WARPLINT_SERVER_ACTIONS_H

#include "Client.h"
#include "Diagnostics.h"
#include "Document.h"
#include "Transport.h"

namespace warplint::server {

/// For a client that takes only commands. Its argument is a WorkspaceEdit.
inline constexpr llvm::StringRef ApplyCommand = "warplint.applyEdit";

/// Whether a fix is deferred for the finding, to be worked out on demand.
bool mayHaveFix(const Finding &Found);

/// The diagnostics of the fresh document \p Subject on the lines of \p Range.
std::vector<const Diagnostic *> diagnosticsNear(const DiagnosticBoard &Board,
                                                const Document &Subject,
                                                ByteRange Range);

/// A fix whose owner has yet to work out its fixes has no edit, and its `data`
/// holds the owner's `uri` and `revision`, and the `finding`.
Json codeActions(const Documents &Open, const Document &Subject,
                 ByteRange Range, llvm::ArrayRef<const Diagnostic *> Near,
                 const ClientAbilities &Client);

/// The `title` and `edit` of the safe fix for the finding with \p Fingerprint,
/// once \p Owner has worked out its fixes. The error says why there is none.
llvm::Expected<Json> finishedFix(const Documents &Open, const Document &Owner,
                                 llvm::StringRef Fingerprint,
                                 const ClientAbilities &Client);

} // namespace warplint::server

#endif
