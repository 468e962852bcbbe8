#include "Clangd/PublishedDiagnostics.h"
#include "Driver/Configuration.h"

using namespace llvm;

namespace cudatidy {

void mendPublishedDiagnostics(json::Value &Parameters) {
  constexpr int Information = 3;
  for (json::Value &One : *Parameters.getAsObject()->getArray("diagnostics")) {
    json::Object &Diagnostic = *One.getAsObject();
    if (!isOurCheck(Diagnostic.getString("code").value_or("")))
      continue;
    // clangd links each check to a page on LLVM's site, which has none of ours.
    Diagnostic.erase("codeDescription");
    if (StringRef Message = Diagnostic.getString("message").value_or("");
        Message.consume_front(CoverageMark)) {
      Diagnostic["message"] = Message.str();
      Diagnostic["code"] = "cuda-tidy-coverage";
      Diagnostic["severity"] = Information;
    }
  }
}

} // namespace cudatidy
