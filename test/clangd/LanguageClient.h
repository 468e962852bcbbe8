#ifndef CUDA_TIDY_TEST_CLANGD_LANGUAGECLIENT_H
#define CUDA_TIDY_TEST_CLANGD_LANGUAGECLIENT_H

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/JSON.h"
#include <sys/types.h>

namespace cudatidy {

/// Plays the editor to a language server that it starts. Once the server has
/// died or stalled, every answer is empty and problem() says why.
class LanguageClient {
public:
  using Members = std::initializer_list<llvm::json::Object::KV>;

  /// The server's standard error goes to \p Log.
  LanguageClient(std::vector<std::string> Command, const std::string &Log,
                 llvm::json::Object InitializationOptions = {});
  LanguageClient(const LanguageClient &) = delete;
  ~LanguageClient();

  /// Opens \p File with \p Text, or replaces its text if it is open, and waits
  /// for the first diagnostics of that version.
  llvm::json::Array edit(llvm::StringRef File, llvm::StringRef Text);

  /// Waits until the server has no work left, and gives the latest diagnostics.
  llvm::json::Array settle(llvm::StringRef File);

  /// Adds \p File to \p Given as the text document, unless it is empty.
  llvm::json::Value request(llvm::StringRef Method, llvm::StringRef File,
                            Members Given);
  void notify(llvm::StringRef Method, Members Parameters);

  uint64_t residentBytes() const;
  const std::string &problem() const { return Problem; }

  static std::string uriOf(llvm::StringRef File);

private:
  struct Document {
    int64_t Version = 0, PublishedVersion = 0;
    llvm::json::Array Diagnostics;
  };

  void send(Members Given);
  llvm::json::Object receive();
  bool readMore();

  pid_t Server = 0;
  int Socket = -1;
  std::string Unread, Problem;
  int64_t Requests = 0;
  /// By URI.
  llvm::StringMap<Document> Documents;
};

} // namespace cudatidy

#endif
