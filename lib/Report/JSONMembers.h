#ifndef CUDA_TIDY_REPORT_JSONMEMBERS_H
#define CUDA_TIDY_REPORT_JSONMEMBERS_H

#include "Report/Results.h"
#include "llvm/Support/JSON.h"

namespace cudatidy {

/// \p Text with U+FFFD in place of any bytes that are not UTF-8.
std::string asUnicode(llvm::StringRef Text);

/// JSON strings are Unicode, and paths and source text need not be. Such text
/// is stored readably under \p Key, and exactly, in hex, under \p Key + "Hex".
void putText(llvm::json::Object &Object, llvm::StringRef Key,
             llvm::StringRef Text);

/// ObjectMapper, with the kinds of member that our formats have.
class MemberReader : public llvm::json::ObjectMapper {
public:
  MemberReader(const llvm::json::Value &Value, llvm::json::Path Path)
      : ObjectMapper(Value, Path), Object(Value.getAsObject()), Path(Path) {}

  /// Reads what putText wrote.
  bool text(llvm::StringLiteral Key, std::string &Out);
  bool optionalText(llvm::StringLiteral Key, std::string &Out);
  bool count(llvm::StringLiteral Key, unsigned &Out);
  bool position(Position &Out);
  bool optionalObject(llvm::StringLiteral Key, llvm::json::Object &Out);
  bool fail(llvm::StringLiteral Key, llvm::StringLiteral Why);

private:
  const llvm::json::Object *Object;
  llvm::json::Path Path;
};

} // namespace cudatidy

#endif
