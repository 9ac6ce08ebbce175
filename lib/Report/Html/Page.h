// The HTML report.

#ifndef WARPLINT_REPORT_HTML_PAGE_H
#define WARPLINT_REPORT_HTML_PAGE_H

#include "Text/Excerpt.h"
#include "warplint/Core/Results.h"

namespace warplint {

/// One page that needs nothing else. It holds the notes too, folded unless
/// \p OpenNotes.
std::string drawHtml(const Results &All, SourceLines &Sources, bool OpenNotes);

} // namespace warplint

#endif
