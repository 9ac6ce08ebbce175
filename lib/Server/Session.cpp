// A request is answered from the last analysis where that will do. Otherwise it
// waits in a list, is tried again whenever something happens, and holds up no
// other message.

#include "Session.h"

#include "Actions.h"
#include "Figures.h"
#include "Places.h"

#include "llvm/ADT/STLExtras.h"

#include <cerrno>
#include <csignal>

namespace warplint::server {
namespace {

using llvm::StringRef;
using namespace std::chrono_literals;

/// How long a request waits for an analysis before it makes do without.
constexpr auto Patience = 1s;
/// The same for hints and lenses, if the client cannot be told to ask again.
constexpr auto PatienceWithoutRefresh = 10s;

constexpr StringRef InlayHint = "textDocument/inlayHint";
constexpr StringRef CodeLens = "textDocument/codeLens";
constexpr StringRef Hover = "textDocument/hover";
constexpr StringRef CodeAction = "textDocument/codeAction";

bool isRunning(unsigned Process) {
  return kill(static_cast<pid_t>(Process), 0) == 0 || errno != ESRCH;
}

bool lists(const Json &List, StringRef Item) {
  return List.is_array() && llvm::count(List, Json(Item)) != 0;
}

ClientAbilities abilitiesIn(const Json &Given) {
  auto Has = [&](std::initializer_list<std::string_view> Keys) {
    return lookUp(Given, Keys) == true;
  };
  const bool TakesActions =
      lookUp(Given, {"textDocument", "codeAction", "codeActionLiteralSupport"})
          .is_object();
  return {
      .RelatedInformation =
          Has({"textDocument", "publishDiagnostics", "relatedInformation"}),
      .JoinsHovers =
          Has({"textDocument", "publishDiagnostics", "relatedInformation"}) &&
          lookUp(Given, {"textDocument", "hover"}).is_object(),
      .Markdown =
          lists(lookUp(Given, {"textDocument", "hover", "contentFormat"}),
                "markdown"),
      .TakesActions = TakesActions,
      .PrefersActions =
          Has({"textDocument", "codeAction", "isPreferredSupport"}),
      .AppliesEdits = Has({"workspace", "applyEdit"}),
      .ResolvesEdits = TakesActions &&
                       Has({"textDocument", "codeAction", "dataSupport"}) &&
                       lists(lookUp(Given, {"textDocument", "codeAction",
                                            "resolveSupport", "properties"}),
                             "edit"),
      .VersionedEdits = Has({"workspace", "workspaceEdit", "documentChanges"}),
      .RefreshesHints = Has({"workspace", "inlayHint", "refreshSupport"}),
      .RefreshesLenses = Has({"workspace", "codeLens", "refreshSupport"})};
}

std::vector<std::string> foldersIn(const Json &List) {
  std::vector<std::string> Paths;
  for (const Json &Each : List)
    if (auto Path = pathOfUri(stringAt(Each, {"uri"}).value_or("")))
      Paths.push_back(std::move(*Path));
  return Paths;
}

std::optional<StringRef> uriIn(const Json &Params) {
  return stringAt(Params, {"textDocument", "uri"});
}

/// A notification has no answer to carry an error.
void complain(MessageWriter &Out, StringRef Method, StringRef Problem) {
  constexpr int Warning = 2;
  Out.notify(
      "window/logMessage",
      Json{{"type", Warning}, {"message", (Method + ": " + Problem).str()}});
}

} // namespace

void Session::receive(const Json &Message) {
  if (!Message.is_object())
    return Out.refuse(nullptr, ErrorCode::InvalidRequest,
                      "a message must be an object");
  const bool HasId = Message.contains("id");
  const Json &Id = lookUp(Message, {"id"});
  const bool IdIsValid = Id.is_number_integer() || Id.is_string();
  const std::optional<StringRef> Method = stringAt(Message, {"method"});
  // The answer to a refresh or an edit.
  if (HasId && !Message.contains("method") &&
      (Message.contains("result") || Message.contains("error")))
    return;
  if (!Method || (HasId && !IdIsValid) ||
      stringAt(Message, {"jsonrpc"}) != "2.0")
    return Out.refuse(IdIsValid ? Id : Json(), ErrorCode::InvalidRequest,
                      "a message needs \"jsonrpc\": \"2.0\" and a method, and "
                      "its id must be an integer or a string");
  if (HasId)
    onRequest({Id, Method->str(), lookUp(Message, {"params"})});
  else
    onNotification(*Method, lookUp(Message, {"params"}));
}

void Session::onRequest(Request Asked) {
  if (ShutDown)
    return Out.refuse(Asked.Id, ErrorCode::InvalidRequest,
                      "the server has been shut down");
  if (Asked.Method == "initialize") {
    if (Files)
      return Out.refuse(Asked.Id, ErrorCode::InvalidRequest,
                        "the server is already initialized");
    return Out.reply(Asked.Id, initialize(Asked.Params));
  }
  if (!Files)
    return Out.refuse(Asked.Id, ErrorCode::ServerNotInitialized,
                      "the first request must be initialize");
  if (Asked.Method == "shutdown") {
    drop([](const Request &) { return true; });
    Board.reset();
    Files.reset();
    ShutDown = true;
    return Out.reply(Asked.Id, nullptr);
  }
  if (!settle(Asked))
    Waiting.push_back(std::move(Asked));
}

Json Session::initialize(const Json &Params) {
  Client = abilitiesIn(lookUp(Params, {"capabilities"}));
  if (const auto Root = pathOfUri(stringAt(Params, {"rootUri"}).value_or("")))
    Options.Sources.WorkingDir = *Root;
  Options.Folders = foldersIn(lookUp(Params, {"workspaceFolders"}));
  if (!Options.Folders.empty())
    Options.Sources.WorkingDir = Options.Folders.front();
  // The ID of a client in another container means nothing here.
  if (const int64_t Id = integerAt(Params, {"processId"}).value_or(0);
      Options.ClientProcess == 0 && Id > 0 && Id <= INT32_MAX && isRunning(Id))
    Options.ClientProcess = Id;
  if (const auto Milliseconds =
          integerAt(Params, {"initializationOptions", "debounceMs"}))
    Options.Debounce =
        std::chrono::milliseconds(std::clamp<int64_t>(*Milliseconds, 0, 60000));
  Files.emplace(Options);
  Board.emplace(Files->documents(), Client, Options.ShowNotes);

  Json Actions = Client.AppliesEdits;
  Json Commands = Json::array();
  if (Client.TakesActions)
    Actions = {{"codeActionKinds", Json::array({"quickfix"})},
               {"resolveProvider", true}};
  else
    Commands.push_back(ApplyCommand);
  constexpr int Incremental = 2;
  return Json{
      {"serverInfo", Json{{"name", "warplint"}, {"version", Options.Version}}},
      {"capabilities",
       Json{
           {"positionEncoding", "utf-16"},
           {"textDocumentSync",
            Json{{"openClose", true}, {"change", Incremental}, {"save", true}}},
           {"hoverProvider", true},
           {"inlayHintProvider", true},
           {"codeLensProvider", Json{{"resolveProvider", false}}},
           {"codeActionProvider", std::move(Actions)},
           {"executeCommandProvider", Json{{"commands", std::move(Commands)}}},
           {"workspace",
            Json{{"workspaceFolders", Json{{"supported", true},
                                           {"changeNotifications", true}}}}}}}};
}

void Session::onNotification(StringRef Method, const Json &Params) {
  Exited = Method == "exit";
  if (!Files)
    return;
  if (Method == "$/cancelRequest")
    return drop([&](const Request &Asked) {
      return Asked.Id == lookUp(Params, {"id"});
    });
  if (Method == "workspace/didChangeWatchedFiles")
    return Files->lookAtDisk();
  if (Method == "workspace/didChangeWorkspaceFolders") {
    for (const std::string &Gone :
         foldersIn(lookUp(Params, {"event", "removed"})))
      std::erase(Options.Folders, Gone);
    llvm::append_range(Options.Folders,
                       foldersIn(lookUp(Params, {"event", "added"})));
    return Files->reconsiderAll();
  }
  if (!Method.starts_with("textDocument/did"))
    return;

  const std::optional<StringRef> Uri = uriIn(Params);
  if (!Uri)
    return complain(Out, Method, "textDocument.uri is missing");
  if (Method == "textDocument/didOpen") {
    const auto Bytes = stringAt(Params, {"textDocument", "text"});
    if (!Bytes)
      return complain(Out, Method, "textDocument.text is missing");
    return Files->open(
        *Uri, integerAt(Params, {"textDocument", "version"}).value_or(0),
        Bytes->str());
  }
  Document *Subject = Files->find(*Uri);
  if (!Subject)
    return;
  if (Method == "textDocument/didChange") {
    onChange(*Subject, Params);
  } else if (Method == "textDocument/didSave") {
    Files->save(*Subject);
  } else if (Method == "textDocument/didClose") {
    Files->close(*Subject);
    Board->publish(Out);
  }
}

void Session::onChange(Document &Subject, const Json &Params) {
  constexpr StringRef Method = "textDocument/didChange";
  const Json &Changes = lookUp(Params, {"contentChanges"});
  if (!Changes.is_array())
    return complain(Out, Method, "contentChanges is missing");
  Subject.Version =
      integerAt(Params, {"textDocument", "version"}).value_or(Subject.Version);
  for (const Json &Each : Changes) {
    const Json &Given = lookUp(Each, {"range"});
    const std::optional<ByteRange> Old =
        Given.is_null() ? ByteRange{0, Subject.Now->bytes().size()}
                        : parseRange(Given, *Subject.Now);
    const std::optional<StringRef> New = stringAt(Each, {"text"});
    if (!Old || !New)
      return complain(Out, Method, "a change has no text, or a wrong range");
    Files->edit(Subject, *Old, *New);
  }
}

Session::Answer Session::answer(Request &Asked) {
  const StringRef Method = Asked.Method;
  if (Method == "codeAction/resolve")
    return resolveAction(Asked.Params);
  if (Method == "workspace/executeCommand") {
    const Json &Edits = lookUp(Asked.Params, {"arguments"});
    if (stringAt(Asked.Params, {"command"}) != ApplyCommand ||
        !Edits.is_array() || Edits.size() != 1 || !Client.AppliesEdits)
      return Refusal{ErrorCode::InvalidParams, "not a command of warplint's"};
    Out.ask("workspace/applyEdit", Json{{"edit", Edits[0]}});
    return Json(nullptr);
  }
  if (!llvm::is_contained({InlayHint, CodeLens, Hover, CodeAction}, Method))
    return Refusal{ErrorCode::MethodNotFound, "unknown method " + Asked.Method};
  const std::optional<StringRef> Uri = uriIn(Asked.Params);
  if (!Uri)
    return Refusal{ErrorCode::InvalidParams, "textDocument.uri is missing"};
  const Document *Subject = Files->find(*Uri);
  if (!Subject)
    return Json(nullptr);
  if (!Asked.Seen)
    Asked.Seen = Subject->Now;
  if (Method == InlayHint || Method == CodeLens)
    return answerFigures(Asked, *Subject);
  if (Asked.Seen != Subject->Now)
    return Refusal{ErrorCode::ContentModified, "the file has changed"};
  return Method == Hover ? answerHover(Asked, *Subject)
                         : answerActions(Asked, *Subject);
}

Session::Answer Session::answerFigures(Request &Asked,
                                       const Document &Subject) {
  const bool ForHints = Asked.Method == InlayHint;
  const auto Range = parseRange(lookUp(Asked.Params, {"range"}), *Subject.Now);
  if (ForHints && !Range)
    return Refusal{ErrorCode::InvalidParams, "the range is not valid"};
  // An editor may ask once for each text, so a request that has been overtaken
  // is let go with what there is.
  const bool AsksAgain =
      ForHints ? Client.RefreshesHints : Client.RefreshesLenses;
  if (AsksAgain ? !Subject.Last && Asked.mayWait(Patience)
                : !Subject.isFresh() && Asked.Seen == Subject.Now &&
                      Asked.mayWait(PatienceWithoutRefresh))
    return NotYet();
  return ForHints ? inlayHints(Files->documents(), Subject, *Range)
                  : codeLenses(Files->documents(), Subject);
}

Session::Answer Session::answerHover(Request &Asked, const Document &Subject) {
  const std::optional<size_t> Offset =
      parsePosition(lookUp(Asked.Params, {"position"}), *Subject.Now);
  if (!Offset)
    return Refusal{ErrorCode::InvalidParams, "the position is not valid"};
  if (!Subject.Last && Asked.mayWait(Patience))
    return NotYet();
  return hover(Files->documents(), Subject, *Offset, Client);
}

Session::Answer Session::answerActions(Request &Asked,
                                       const Document &Subject) {
  const auto Range = parseRange(lookUp(Asked.Params, {"range"}), *Subject.Now);
  if (!Range)
    return Refusal{ErrorCode::InvalidParams, "the range is not valid"};
  // Editors ask for other kinds on saving, and wait for the answer.
  const Json &Only = lookUp(Asked.Params, {"context", "only"});
  if ((Only.is_array() && !lists(Only, "quickfix") && !lists(Only, "")) ||
      (!Client.TakesActions && !Client.AppliesEdits))
    return Json::array();
  if (!Subject.isFresh())
    return Asked.mayWait(Patience) ? Answer(NotYet()) : Json::array();

  Asked.Deadline = Clock::time_point::max();
  const auto Near = diagnosticsNear(*Board, Subject, *Range);
  for (const Diagnostic *Each : Near) {
    Document &Owner = *Files->find(Files->documents().at(Each->Owner).Uri);
    if (!Client.ResolvesEdits && mayHaveFix(Each->Found) && Owner.isFresh() &&
        !Owner.Last->WithFixes) {
      Owner.WantsFixes = true;
      return NotYet();
    }
  }
  return codeActions(Files->documents(), Subject, *Range, Near, Client);
}

Session::Answer Session::resolveAction(const Json &Action) {
  if (!lookUp(Action, {"edit"}).is_null())
    return Json(Action);
  const auto Uri = stringAt(Action, {"data", "uri"});
  const auto Revision = integerAt(Action, {"data", "revision"});
  const auto Fingerprint = stringAt(Action, {"data", "finding"});
  if (!Uri || !Revision || !Fingerprint)
    return Refusal{ErrorCode::InvalidParams, "not an action of warplint's"};
  Document *Owner = Files->find(*Uri);
  if (!Owner || std::cmp_greater(Owner->EditedAt, *Revision))
    return Refusal{ErrorCode::ContentModified, "the file has changed"};
  if (!Owner->isFresh())
    return NotYet();
  if (!Owner->Last->WithFixes) {
    Owner->WantsFixes = true;
    return NotYet();
  }
  llvm::Expected<Json> Fix =
      finishedFix(Files->documents(), *Owner, *Fingerprint, Client);
  if (!Fix)
    return Refusal{ErrorCode::RequestFailed, toString(Fix.takeError())};
  // Only the properties that the client named may change.
  Json Resolved = Action;
  Resolved["edit"] = std::move((*Fix)["edit"]);
  return Resolved;
}

bool Session::settle(Request &Asked) {
  Answer Given = answer(Asked);
  if (auto *Result = std::get_if<Json>(&Given))
    Out.reply(Asked.Id, std::move(*Result));
  else if (const auto *Why = std::get_if<Refusal>(&Given))
    Out.refuse(Asked.Id, Why->Code, Why->Message);
  return !std::holds_alternative<NotYet>(Given);
}

void Session::settleWaiting() {
  Waiting.remove_if([&](Request &Asked) { return settle(Asked); });
}

void Session::drop(llvm::function_ref<bool(const Request &)> Which) {
  Waiting.remove_if([&](const Request &Asked) {
    if (!Which(Asked))
      return false;
    Out.refuse(Asked.Id, ErrorCode::RequestCancelled, "cancelled");
    return true;
  });
}

void Session::advance() {
  Exited |= Options.ClientProcess != 0 && !isRunning(Options.ClientProcess);
  if (!Files)
    return;
  for (const Document *Analysed : Files->collect()) {
    Board->update(*Analysed);
    Board->publish(Out);
    if (Client.RefreshesHints)
      Out.ask("workspace/inlayHint/refresh");
    if (Client.RefreshesLenses)
      Out.ask("workspace/codeLens/refresh");
  }
  settleWaiting();
  Files->handOut();
}

std::vector<pollfd> Session::awaited() const {
  return Files ? Files->awaited() : std::vector<pollfd>();
}

Clock::time_point Session::nextStep() const {
  Clock::time_point Next = Files ? Files->nextStep() : Clock::now() + 1h;
  if (Options.ClientProcess != 0)
    Next = std::min(Next, Clock::now() + 1s);
  for (const Request &Asked : Waiting)
    Next = std::min(Next, Asked.Deadline);
  return Next;
}

} // namespace warplint::server
