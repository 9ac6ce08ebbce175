// A profile's figures beside the source: inlay hints, code lenses and hovers.
// They come from the last analysis, and move with the edits made since.

#ifndef WARPLINT_SERVER_FIGURES_H
#define WARPLINT_SERVER_FIGURES_H

#include "Client.h"
#include "Document.h"
#include "Transport.h"

namespace warplint::server {

Json inlayHints(const Documents &Open, const Document &Subject,
                ByteRange Within);

Json codeLenses(const Documents &Open, const Document &Subject);

/// For the innermost access, branch or kernel name at \p Offset; else null.
Json hover(const Documents &Open, const Document &Subject, size_t Offset,
           const ClientAbilities &Client);

} // namespace warplint::server

#endif
