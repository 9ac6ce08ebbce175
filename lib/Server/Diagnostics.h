// Findings as LSP diagnostics, and which of them each file shows.

#ifndef WARPLINT_SERVER_DIAGNOSTICS_H
#define WARPLINT_SERVER_DIAGNOSTICS_H

#include "Client.h"
#include "Document.h"
#include "Transport.h"

namespace warplint::server {

/// The notes that a finding's diagnostic leaves to the hover.
std::vector<std::string> notesForHover(const Finding &Found, const Results &All,
                                       const ClientAbilities &Client);

struct Diagnostic {
  /// The key of the document whose analysis found it.
  std::string Owner;
  Finding Found;
  /// The file that it lies in, as it was analysed.
  std::string Key;
  std::string Uri;
  std::shared_ptr<const SourceText> Then;
  Json Sent;
};

/// A file shows what the analyses of all open documents found in it, so a
/// header need not be open to get its share.
class DiagnosticBoard {
public:
  DiagnosticBoard(const Documents &Open, const ClientAbilities &Client,
                  bool ShowNotes)
      : Open(Open), Client(Client), ShowNotes(ShowNotes) {}

  /// Takes in a fresh analysis.
  void update(const Document &Analysed);
  /// Sends what has changed. A file that awaits an analysis is left alone.
  void publish(MessageWriter &Out);

  /// Those that hold for the file's present text.
  std::vector<const Diagnostic *> shownIn(const std::string &Key) const;

private:
  const Documents &Open;
  const ClientAbilities &Client;
  bool ShowNotes;
  std::map<std::string, std::vector<Diagnostic>> ByOwner;

  struct Published {
    std::string Uri;
    std::vector<Json> Items;
    /// 0 for a file that is not open.
    uint64_t Revision = 0;
  };
  /// By key.
  std::map<std::string, Published> OnScreen;
};

} // namespace warplint::server

#endif
