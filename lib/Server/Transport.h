// JSON-RPC messages in LSP's framing. LLVM's JSONTransport is not used: it
// blocks while it reads, and answers a malformed message with silence.

#ifndef WARPLINT_SERVER_TRANSPORT_H
#define WARPLINT_SERVER_TRANSPORT_H

#include "warplint/Support/Json.h"

#include <cstdint>
#include <optional>
#include <string>

namespace warplint::server {

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803
};

/// Cuts a stream into messages.
class MessageReader {
public:
  void feed(llvm::StringRef Bytes) { Unread += Bytes; }

  /// Nothing until a message is whole. After an error, reading goes on at the
  /// next `Content-Length`.
  std::optional<llvm::Expected<Json>> next();

private:
  std::string Unread;
};

class MessageWriter {
public:
  explicit MessageWriter(int Descriptor) : Descriptor(Descriptor) {}

  void reply(Json Id, Json Result);
  void refuse(Json Id, ErrorCode Code, const llvm::Twine &Message);
  void notify(llvm::StringRef Method, Json Params);
  /// A request whose answer does not matter.
  void ask(llvm::StringRef Method, Json Params = nullptr);

  bool isBroken() const { return Broken; }

private:
  void send(Json Message);

  int Descriptor;
  int64_t NumAsked = 0;
  bool Broken = false;
};

} // namespace warplint::server

#endif
