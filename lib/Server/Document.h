// An open file, and what was last found out about it.

#ifndef WARPLINT_SERVER_DOCUMENT_H
#define WARPLINT_SERVER_DOCUMENT_H

#include "Changes.h"
#include "Files.h"
#include "warplint/Core/Results.h"

#include <chrono>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace warplint::server {

using Clock = std::chrono::steady_clock;

/// The text of open files at one moment, by key.
using Snapshots = std::map<std::string, std::shared_ptr<const SourceText>>;

struct Analysis {
  /// The document's, when the analysis began.
  uint64_t Revision = 0;
  /// Its fixes are deferred.
  Results Found;
  /// The same with fixes, once somebody has asked for one.
  std::optional<Results> WithFixes;
  /// The open files that it read.
  Snapshots Texts;
  /// The edits to the document since.
  std::vector<Change> Since;
};

struct Document {
  /// As the editor spells them.
  std::string Uri;
  std::string Path;
  std::string Key;
  int64_t Version = 0;
  std::shared_ptr<const SourceText> Now;

  /// Changes with anything that may change the results, and is never reused.
  uint64_t Revision = 0;
  /// The revision that its own text last changed with.
  uint64_t EditedAt = 0;
  std::optional<Analysis> Last;
  /// When the next analysis is to begin.
  std::optional<Clock::time_point> Due;
  bool WantsFixes = false;
  /// The sources that its results rest on, by key, as they were before that.
  std::map<std::string, Stamp> Sources;
  /// Likewise its configuration and database.
  std::map<std::string, Stamp> Settings;

  bool isFresh() const { return Last && Last->Revision == Revision; }
};

/// By key.
using Documents = std::map<std::string, Document>;

} // namespace warplint::server

#endif
