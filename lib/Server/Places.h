// The spans of one document's last analysis, as LSP's ranges and locations.

#ifndef WARPLINT_SERVER_PLACES_H
#define WARPLINT_SERVER_PLACES_H

#include "Document.h"
#include "Transport.h"

namespace warplint::server {

Json positionIn(const SourceText &File, size_t Offset);
Json rangeIn(const SourceText &File, ByteRange Range);

/// Nothing if it is not well formed.
std::optional<size_t> parsePosition(const Json &Given, const SourceText &File);
std::optional<ByteRange> parseRange(const Json &Given, const SourceText &File);

class Places {
public:
  /// \p Subject must have been analysed.
  Places(const Documents &Open, const Document &Subject)
      : Open(Open), Subject(Subject) {}

  struct File {
    std::string Key;
    std::string Uri;
    /// As it was analysed.
    std::shared_ptr<const SourceText> Then;
    /// Null unless it is open.
    const Document *Opened = nullptr;
  };
  const File &fileOf(const Span &Where);

  /// Where the span lies in the subject as it is now. Nothing if it is in
  /// another file, or has been edited.
  std::optional<ByteRange> inSubject(const Span &Where);

  /// In the text that was analysed.
  Json range(const Span &Where);
  Json location(const Span &Where);

private:
  const Documents &Open;
  const Document &Subject;
  /// By the spelling in spans.
  std::map<std::string, File> Files;
};

} // namespace warplint::server

#endif
