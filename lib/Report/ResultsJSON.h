#ifndef CUDA_TIDY_REPORT_RESULTSJSON_H
#define CUDA_TIDY_REPORT_RESULTSJSON_H

#include "Report/Results.h"
#include "llvm/Support/JSON.h"

// Results as JSON and back, with no loss. Read with llvm::json::parse<Results>.
namespace cudatidy {

/// JSON strings are Unicode, and paths and source text need not be. Such text
/// is stored readably under \p Key, and exactly, in hex, under \p Key + "Hex".
void putText(llvm::json::Object &Object, llvm::StringRef Key,
             llvm::StringRef Text);
bool getText(const llvm::json::Value &Object, llvm::StringLiteral Key,
             std::string &Text, llvm::json::Path Path);

llvm::json::Value toJSON(const Edit &);
llvm::json::Value toJSON(const Note &);
llvm::json::Value toJSON(const Finding &);
llvm::json::Value toJSON(Coverage);
llvm::json::Value toJSON(const KernelResult &);
llvm::json::Value toJSON(const FileResult &);
llvm::json::Value toJSON(const Shard &);
llvm::json::Value toJSON(const Results &);

bool fromJSON(const llvm::json::Value &, Edit &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Note &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Finding &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Coverage &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, KernelResult &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, FileResult &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Shard &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Results &, llvm::json::Path);

} // namespace cudatidy

#endif
