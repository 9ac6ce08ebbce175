// The protocol: the life of a connection, and what each message means.

#ifndef WARPLINT_SERVER_SESSION_H
#define WARPLINT_SERVER_SESSION_H

#include "Client.h"
#include "Diagnostics.h"
#include "Transport.h"
#include "Workspace.h"

#include <list>
#include <variant>

namespace warplint::server {

class Session {
public:
  Session(MessageWriter &Out, ServerOptions Options)
      : Out(Out), Options(std::move(Options)) {}

  void receive(const Json &Message);
  /// Publishes new results, and answers the requests that waited for them.
  void advance();

  /// What to wait for, besides a message, before calling advance(), and until
  /// when at most.
  std::vector<pollfd> awaited() const;
  Clock::time_point nextStep() const;

  bool hasExited() const { return Exited; }
  bool wasShutDown() const { return ShutDown; }

private:
  struct Request {
    Json Id;
    std::string Method;
    Json Params;
    Clock::time_point Arrived = Clock::now();
    /// The text that its positions refer to.
    std::shared_ptr<const SourceText> Seen;
    /// When it stops waiting for an analysis.
    Clock::time_point Deadline = Clock::time_point::max();

    /// Whether it has been waiting for less than \p Patience.
    bool mayWait(Clock::duration Patience) {
      Deadline = Arrived + Patience;
      return Clock::now() < Deadline;
    }
  };
  struct Refusal {
    ErrorCode Code;
    std::string Message;
  };
  struct NotYet {};
  using Answer = std::variant<Json, Refusal, NotYet>;

  void onRequest(Request Asked);
  void onNotification(llvm::StringRef Method, const Json &Params);
  void onChange(Document &Subject, const Json &Params);
  /// Returns false if the request has to wait.
  bool settle(Request &Asked);
  void settleWaiting();
  void drop(llvm::function_ref<bool(const Request &)> Which);

  Json initialize(const Json &Params);
  Answer answer(Request &Asked);
  Answer answerFigures(Request &Asked, const Document &Subject);
  Answer answerHover(Request &Asked, const Document &Subject);
  Answer answerActions(Request &Asked, const Document &Subject);
  Answer resolveAction(const Json &Action);

  MessageWriter &Out;
  ServerOptions Options;
  ClientAbilities Client;
  /// These two exist from `initialize` to `shutdown`.
  std::optional<Workspace> Files;
  std::optional<DiagnosticBoard> Board;
  std::list<Request> Waiting;
  bool ShutDown = false;
  bool Exited = false;
};

} // namespace warplint::server

#endif
