// What the editor says that it can do.

#ifndef WARPLINT_SERVER_CLIENT_H
#define WARPLINT_SERVER_CLIENT_H

namespace warplint::server {

struct ClientAbilities {
  bool RelatedInformation = false;
  /// It shows a diagnostic's related places and our hover together.
  bool JoinsHovers = false;
  bool Markdown = false;
  /// Otherwise a code action must be a bare command.
  bool TakesActions = false;
  bool PrefersActions = false;
  bool AppliesEdits = false;
  /// It asks for a code action's edit once the action is chosen.
  bool ResolvesEdits = false;
  /// It refuses an edit that is meant for another version of a document.
  bool VersionedEdits = false;
  bool RefreshesHints = false;
  bool RefreshesLenses = false;
};

} // namespace warplint::server

#endif
