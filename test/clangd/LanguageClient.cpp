#include "LanguageClient.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {

LanguageClient::LanguageClient(std::vector<std::string> Command,
                               const std::string &Log,
                               json::Object InitializationOptions) {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends) != 0) {
    Problem = "cannot make a socket pair";
    return;
  }
  Socket = Ends[0];
  posix_spawn_file_actions_t Actions;
  posix_spawn_file_actions_init(&Actions);
  posix_spawn_file_actions_adddup2(&Actions, Ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Actions, Ends[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&Actions, STDERR_FILENO, Log.c_str(),
                                   O_WRONLY | O_CREAT | O_TRUNC, 0644);
  std::vector<char *> Words(Command.size() + 1);
  transform(Command, Words.begin(),
            [](std::string &One) { return One.data(); });
  if (posix_spawnp(&Server, Words[0], &Actions, nullptr, Words.data(), environ))
    Problem = "cannot start " + Command.front();
  posix_spawn_file_actions_destroy(&Actions);
  close(Ends[1]);

  constexpr StringLiteral Capabilities = R"({
    "offsetEncoding": ["utf-8"],
    "textDocument": {
      "publishDiagnostics": {"relatedInformation": true},
      "codeAction": {"codeActionLiteralSupport": {}}}})";
  request("initialize", "",
          {{"capabilities", cantFail(json::parse(Capabilities))},
           {"initializationOptions", std::move(InitializationOptions)}});
  notify("initialized", {});
}

LanguageClient::~LanguageClient() {
  // A clean exit removes the server's temporary files.
  request("shutdown", "", {});
  notify("exit", {});
  close(Socket);
  if (!Server)
    return;
  if (!Problem.empty())
    kill(Server, SIGKILL);
  waitpid(Server, nullptr, 0);
}

std::string LanguageClient::uriOf(StringRef File) {
  std::string Uri = "file://";
  for (const char Letter : File)
    Uri += isAlnum(Letter) || StringRef("/-_.~:").contains(Letter)
               ? std::string(1, Letter)
               : "%" + toHex(StringRef(&Letter, 1));
  return Uri;
}

json::Array LanguageClient::edit(StringRef File, StringRef Text) {
  const std::string Uri = uriOf(File), Contents = json::fixUTF8(Text);
  Document &Open = Documents[Uri];
  json::Object Identity{{"uri", Uri}, {"version", ++Open.Version}};
  if (Open.Version == 1) {
    Identity["languageId"] = "cuda";
    Identity["text"] = Contents;
    notify("textDocument/didOpen", {{"textDocument", std::move(Identity)}});
  } else {
    // Without the last member clangd would wait for the typing to pause.
    notify("textDocument/didChange",
           {{"textDocument", std::move(Identity)},
            {"contentChanges", json::Array{json::Object{{"text", Contents}}}},
            {"wantDiagnostics", true}});
  }
  while (Problem.empty() && Open.PublishedVersion != Open.Version)
    receive();
  return Problem.empty() ? Open.Diagnostics : json::Array();
}

json::Array LanguageClient::settle(StringRef File) {
  request("sync", "", {});
  return Documents[uriOf(File)].Diagnostics;
}

json::Value LanguageClient::request(StringRef Method, StringRef File,
                                    Members Given) {
  json::Object Parameters(Given);
  if (!File.empty())
    Parameters["textDocument"] = json::Object{{"uri", uriOf(File)}};
  send({{"id", ++Requests},
        {"method", Method},
        {"params", std::move(Parameters)}});
  while (Problem.empty())
    if (json::Object Message = receive();
        !Message.get("method") && Message.getInteger("id") == Requests)
      return std::move(Message[Message.get("error") ? "error" : "result"]);
  return nullptr;
}

void LanguageClient::notify(StringRef Method, Members Parameters) {
  send({{"method", Method}, {"params", json::Object(Parameters)}});
}

uint64_t LanguageClient::residentBytes() const {
  const auto Text =
      MemoryBuffer::getFileAsStream("/proc/" + Twine(Server) + "/statm");
  uint64_t Pages = 0;
  if (Text)
    (*Text)->getBuffer().split(' ').second.consumeInteger(10, Pages);
  return Pages * getpagesize();
}

void LanguageClient::send(Members Given) {
  json::Object Message(Given);
  Message["jsonrpc"] = "2.0";
  const std::string Body = formatv("{0}", json::Value(std::move(Message)));
  const std::string Whole =
      formatv("Content-Length: {0}\r\n\r\n{1}", Body.size(), Body);
  if (Problem.empty() && ::send(Socket, Whole.data(), Whole.size(),
                                MSG_NOSIGNAL) != ssize_t(Whole.size()))
    Problem = "the server died";
}

bool LanguageClient::readMore() {
  constexpr int PatienceMilliseconds = 60'000;
  pollfd Waiting{Socket, POLLIN};
  char Block[16384];
  if (poll(&Waiting, 1, PatienceMilliseconds) != 1)
    Problem = "the server stalled";
  else if (const ssize_t Size = read(Socket, Block, sizeof(Block)); Size > 0)
    Unread.append(Block, Size);
  else
    Problem = "the server died";
  return Problem.empty();
}

json::Object LanguageClient::receive() {
  constexpr StringLiteral EndOfHeader = "\r\n\r\n";
  while (!StringRef(Unread).contains(EndOfHeader))
    if (!readMore())
      return {};
  const size_t Start = Unread.find(EndOfHeader) + EndOfHeader.size();
  size_t Length = 0;
  StringRef(Unread).split(' ').second.consumeInteger(10, Length);
  while (Unread.size() < Start + Length)
    if (!readMore())
      return {};
  json::Value Parsed =
      cantFail(json::parse(StringRef(Unread).substr(Start, Length)));
  Unread.erase(0, Start + Length);

  json::Object &Message = *Parsed.getAsObject();
  if (Message.getString("method") == "textDocument/publishDiagnostics") {
    json::Object &News = *Message.getObject("params");
    const auto Open = Documents.find(*News.getString("uri"));
    if (Open != Documents.end() && News.getInteger("version")) {
      Open->second.PublishedVersion = *News.getInteger("version");
      Open->second.Diagnostics = *News.getArray("diagnostics");
    }
  }
  return std::move(Message);
}

} // namespace cudatidy
