#include "Transport.h"

#include "warplint/Report/Printable.h"
#include "warplint/Support/SourceText.h"

#include "llvm/ADT/STLExtras.h"

#include <cerrno>
#include <poll.h>
#include <unistd.h>

namespace warplint::server {
namespace {

using llvm::StringRef;

constexpr StringRef LengthField = "Content-Length:";
constexpr size_t MostHeaderBytes = 1 << 16;
constexpr size_t MostBodyBytes = 1 << 28;

/// Where the body starts, after the first empty line.
std::optional<size_t> findBody(StringRef Text) {
  for (size_t At = 0; (At = Text.find('\n', At)) != StringRef::npos;) {
    StringRef Rest = Text.substr(++At);
    if (Rest.consume_front("\r\n") || Rest.consume_front("\n"))
      return Text.size() - Rest.size();
  }
  return std::nullopt;
}

/// An editor escapes half of a surrogate pair if an edit cut the pair, and the
/// parser would refuse the whole message. U+FFFD has the same length.
void replaceLoneSurrogates(std::string &Body) {
  constexpr size_t EscapeBytes = 6;
  const auto IsHalf = [&](size_t At, unsigned First) {
    StringRef Escape = StringRef(Body).substr(At, EscapeBytes);
    unsigned Unit = 0;
    return Escape.consume_front("\\u") && !Escape.getAsInteger(16, Unit) &&
           (Unit & 0xFC00) == First;
  };
  for (size_t At = 0; (At = Body.find('\\', At)) != StringRef::npos; At += 2) {
    if (IsHalf(At, 0xD800) && IsHalf(At + EscapeBytes, 0xDC00))
      At += EscapeBytes;
    else if (IsHalf(At, 0xD800) || IsHalf(At, 0xDC00))
      Body.replace(At, EscapeBytes, "\\uFFFD");
  }
}

bool nestsWithin(const Json &Value, int Levels) {
  return Value.is_primitive() ||
         (Levels > 0 && llvm::all_of(Value, [&](const Json &Inner) {
            return nestsWithin(Inner, Levels - 1);
          }));
}

llvm::Expected<Json> parseBody(StringRef Bytes) {
  // Some editors pass on the stray bytes of a file as they are.
  std::string Body = toValidUTF8(Bytes);
  replaceLoneSurrogates(Body);
  llvm::Expected<Json> Message = parseJson(Body);
  // Copying and printing a value recurse.
  constexpr int MostLevels = 64;
  if (Message && !nestsWithin(*Message, MostLevels))
    return llvm::createStringError("the message is nested too deeply");
  return Message;
}

} // namespace

std::optional<llvm::Expected<Json>> MessageReader::next() {
  const StringRef Text = StringRef(Unread).ltrim();
  const StringRef Front = Text.take_front(MostHeaderBytes);
  const std::optional<size_t> Body = findBody(Front);
  if (!Body && Front.size() < MostHeaderBytes)
    return std::nullopt;

  // What a broken message left behind may stand before the field.
  const StringRef Header = Front.take_front(Body.value_or(Front.size()));
  const size_t Field = Header.rfind_insensitive(LengthField);
  size_t Length = 0;
  if (!Body || Field == StringRef::npos ||
      Header.substr(Field + LengthField.size())
          .split('\n')
          .first.trim()
          .getAsInteger(10, Length) ||
      Length > MostBodyBytes) {
    Unread = Text.substr(Header.size()).str();
    return llvm::createStringError(
        "the header has no valid Content-Length of at most 256 MiB");
  }
  if (Text.size() - *Body < Length)
    return std::nullopt;
  llvm::Expected<Json> Message = parseBody(Text.substr(*Body, Length));
  Unread = Text.substr(*Body + Length).str();
  return Message;
}

void MessageWriter::reply(Json Id, Json Result) {
  send(Json{{"id", std::move(Id)}, {"result", std::move(Result)}});
}

void MessageWriter::refuse(Json Id, ErrorCode Code,
                           const llvm::Twine &Message) {
  send(Json{{"id", std::move(Id)},
            {"error", Json{{"code", static_cast<int>(Code)},
                           {"message", printable(Message.str())}}}});
}

void MessageWriter::notify(StringRef Method, Json Params) {
  send(Json{{"method", Method}, {"params", std::move(Params)}});
}

void MessageWriter::ask(StringRef Method, Json Params) {
  Json Message{{"id", ++NumAsked}, {"method", Method}};
  if (!Params.is_null())
    Message["params"] = std::move(Params);
  send(std::move(Message));
}

void MessageWriter::send(Json Message) {
  Message["jsonrpc"] = "2.0";
  const std::string Body = printJson(Message);
  const std::string Framed =
      (LengthField + " " + llvm::Twine(Body.size()) + "\r\n\r\n" + Body).str();
  for (StringRef Rest = Framed; !Rest.empty() && !Broken;) {
    const ssize_t Written = write(Descriptor, Rest.data(), Rest.size());
    pollfd Room{.fd = Descriptor, .events = POLLOUT};
    if (Written >= 0)
      Rest = Rest.drop_front(Written);
    else if (errno == EAGAIN || errno == EINTR)
      poll(&Room, 1, -1);
    else
      Broken = true;
  }
}

} // namespace warplint::server
