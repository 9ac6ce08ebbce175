#include "warplint/Support/TextFiles.h"

#include "warplint/Support/SourceText.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

#include <fcntl.h>
#include <unistd.h>

namespace warplint {

namespace fs = llvm::sys::fs;

llvm::Error errorAt(const Span &Where, const llvm::Twine &Message) {
  return llvm::createStringError(Where.File + ":" + llvm::Twine(Where.Line) +
                                 ":" + llvm::Twine(Where.Column) + ": " +
                                 Message);
}

llvm::Error checkReadable(llvm::StringRef Path) {
  llvm::sys::fs::file_status Kind;
  if (std::error_code Code = llvm::sys::fs::status(Path, Kind))
    return llvm::errorCodeToError(Code);
  if (access(Path.str().c_str(), R_OK) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  if (!llvm::sys::fs::is_regular_file(Kind))
    return llvm::createStringError("not a regular file");
  return llvm::Error::success();
}

llvm::Expected<std::string> readText(llvm::StringRef Path) {
  if (llvm::Error Problem = checkReadable(Path))
    return llvm::createStringError(Path + ": " + toString(std::move(Problem)));
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return llvm::createStringError(Path + ": " + Buffer.getError().message());
  const llvm::StringRef Text = (*Buffer)->getBuffer();
  const llvm::ArrayRef<char> Bytes(Text.data(), Text.size());
  if (llvm::hasUTF16ByteOrderMark(Bytes)) {
    std::string Converted;
    if (!llvm::convertUTF16ToUTF8String(Bytes, Converted))
      return llvm::createStringError(Path + ": not valid UTF-16");
    return Converted;
  }
  return withoutByteOrderMark(Text).str();
}

static std::error_code writeAll(int Descriptor, llvm::StringRef Text) {
  llvm::raw_fd_ostream OS(Descriptor, /*shouldClose=*/false,
                          /*unbuffered=*/true);
  OS << Text;
  const std::error_code Code = OS.error();
  OS.clear_error();
  return Code;
}

static std::error_code overwrite(const llvm::Twine &Path,
                                 llvm::StringRef Text) {
  int Descriptor = -1;
  if (const std::error_code Code =
          fs::openFileForWrite(Path, Descriptor, fs::CD_OpenExisting))
    return Code;
  // The space comes first, so that a full disk leaves the old text.
  std::error_code Code(
      Text.empty() ? 0 : posix_fallocate(Descriptor, 0, Text.size()),
      std::generic_category());
  if (!Code)
    Code = writeAll(Descriptor, Text);
  if (!Code)
    Code = fs::resize_file(Descriptor, Text.size());
  close(Descriptor);
  return Code;
}

std::error_code replaceFile(llvm::StringRef Path, llvm::StringRef Text) {
  // Renaming over a link would replace the link, and not its target.
  llvm::SmallString<256> Real;
  if (fs::real_path(Path, Real))
    Real = Path;
  fs::file_status Old;
  const bool Exists = !fs::status(Real, Old);
  if (const std::error_code Code =
          Exists ? fs::access(Real, fs::AccessMode::Write) : std::error_code())
    return Code;
  if (Exists && Old.getLinkCount() > 1)
    return overwrite(Real, Text);
  llvm::Expected<fs::TempFile> Draft =
      fs::TempFile::create(Real + ".%%%%%%.tmp");
  if (!Draft)
    return errorToErrorCode(Draft.takeError());
  const bool IsAlike =
      !Exists ||
      (!fs::changeFileOwnership(Draft->FD, Old.getUser(), Old.getGroup()) &&
       !fs::setPermissions(Draft->FD, Old.permissions()));
  const std::error_code Code =
      IsAlike ? writeAll(Draft->FD, Text) : overwrite(Real, Text);
  if (IsAlike && !Code)
    return errorToErrorCode(Draft->keep(Real));
  consumeError(Draft->discard());
  return Code;
}

std::vector<std::string> splitWords(llvm::StringRef Command) {
  constexpr llvm::StringLiteral NoBreakSpace = "\xC2\xA0";
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Command.size(); ++I) {
    const char C = Command[I];
    const char Next = I + 1 < Command.size() ? Command[I + 1] : '\0';
    const bool JoinsLines = C == '\\' && (Next == '\n' || Next == '\r');
    if (!Quote && Command.substr(I).starts_with(NoBreakSpace) &&
        (!InWord || !llvm::StringRef(Words.back()).contains('/') ||
         Command.substr(I + NoBreakSpace.size()).starts_with("-"))) {
      I += NoBreakSpace.size() - 1;
      InWord = false;
      continue;
    }
    if (!Quote && (llvm::isSpace(C) || JoinsLines)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    const bool Escapes =
        C == '\\' && Next &&
        (!Quote || (Quote == '"' && llvm::StringRef("\"\\$`").contains(Next)));
    if (Escapes)
      Words.back() += Command[++I];
    else if (Quote && C == Quote)
      Quote = 0;
    else if (!Quote && (C == '"' || C == '\''))
      Quote = C;
    else
      Words.back() += C;
  }
  return Words;
}

std::optional<int64_t> parseInteger(llvm::StringRef Text) {
  if (Text == "true" || Text == "false")
    return Text == "true";
  int64_t Value = 0;
  const unsigned Radix = Text.consume_front_insensitive("0x") ? 16 : 10;
  if (Text.getAsInteger(Radix, Value))
    return std::nullopt;
  return Value;
}

std::optional<int64_t> parseSize(llvm::StringRef Text) {
  const llvm::StringRef Digits = Text.rtrim("KkMmIiBb");
  const std::optional<unsigned> Shift =
      llvm::StringSwitch<std::optional<unsigned>>(Text.substr(Digits.size()))
          .CasesLower({"", "b"}, 0)
          .CasesLower({"k", "kb", "kib"}, 10)
          .CasesLower({"m", "mb", "mib"}, 20)
          .Default(std::nullopt);
  // The last digit of 0x1b is no unit.
  if (const std::optional<int64_t> Bytes = parseInteger(Text))
    return *Bytes >= 0 ? Bytes : std::nullopt;
  uint32_t Count = 0;
  if (!Shift || Digits.rtrim().getAsInteger(10, Count))
    return std::nullopt;
  return int64_t{Count} << *Shift;
}

} // namespace warplint
