// Names for findings that survive moved lines, reformatting and another
// checkout folder.
//
// A fingerprint is a hash of the cause, with "-2", "-3" and so on after it for
// later findings of the same cause in a file.

#ifndef WARPLINT_CHECKS_FINGERPRINTS_H
#define WARPLINT_CHECKS_FINGERPRINTS_H

#include "warplint/Core/Finding.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace warplint {

/// \p Text less the folders of absolute paths, and less the line and column
/// after a file's name.
std::string withoutPlaces(llvm::StringRef Text);

/// Hashes the rule, the file's name and \p Cause, whatever its spacing.
std::string hashCause(const Finding &Found, llvm::StringRef Cause);

/// Hashes the rule and \p Code, whatever its spacing and the names in it.
std::string hashForm(const Finding &Found, llvm::StringRef Code);

/// The fingerprint with no number after it.
llvm::StringRef causeOf(llvm::StringRef Fingerprint);

/// Numbers the findings of each cause and file afresh, in the order given.
void numberFingerprints(llvm::MutableArrayRef<Finding> Findings);

} // namespace warplint

#endif
