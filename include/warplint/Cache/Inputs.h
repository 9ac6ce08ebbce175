// What an analysis learns from outside its job: files, the lack of files, and
// the environment. Code whose result is cached asks through an InputLog, so
// that the cache can ask the same questions again and compare the answers.

#ifndef WARPLINT_CACHE_INPUTS_H
#define WARPLINT_CACHE_INPUTS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include "llvm/ADT/StringRef.h"

#include <ctime>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace llvm::vfs {
class FileSystem;
} // namespace llvm::vfs

namespace warplint {

enum class Question : uint8_t {
  /// Whether a path is a file, a folder or nothing.
  Type,
  /// The digest of a file's contents.
  Text,
  Listing,
  RealPath,
  Variable,
  /// The real path of the program that PATH gives for a name.
  Program,
};

struct Input {
  Question Asked = Question::Type;
  std::string Name;
  std::string Answer;
  /// A file's size, inode and times, if they were old enough for any later edit
  /// to change them. While they stand, the file need not be read again.
  std::string Stamp;
};

/// 16 bytes.
std::string digestOf(llvm::StringRef Bytes);

/// Answers the questions of one piece of work, and keeps them.
class InputLog {
public:
  InputLog() = default;
  InputLog(const InputLog &) = delete;
  /// For work whose result is not cached: it answers, and keeps nothing.
  static InputLog unrecorded() { return InputLog(/*Repeatable=*/false); }

  /// Empty for a variable, a program or a real path that there is none of.
  std::string ask(Question Asked, llvm::StringRef Name);

  /// The disk, with a working folder of its own. All that is asked of it is
  /// noted here, so it must not outlive the log.
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> disk();

  /// Adds a question that was asked by other means.
  void note(Input Given);

  /// Keeps the result out of the cache, since it rests on something that cannot
  /// be asked again, such as another program's output.
  void noteUnrepeatable() { Repeatable = false; }
  bool isRepeatable() const { return Repeatable; }

  /// Nothing if the work was unrepeatable, or an answer changed during it.
  std::optional<std::vector<Input>> inputs() const;

private:
  friend class WatchedFile;
  explicit InputLog(bool Repeatable) : Repeatable(Repeatable) {}

  std::time_t Started = std::time(nullptr);
  std::map<std::pair<Question, std::string>, Input> Seen;
  bool Repeatable = true;
};

/// Asks old questions again. It asks each once, so it must not outlive a write
/// to a source file.
class InputChecker {
public:
  bool allHold(llvm::ArrayRef<Input> Inputs);

private:
  bool holds(const Input &Old);

  std::map<std::pair<Question, std::string>, std::string> Answers;
};

} // namespace warplint

#endif
