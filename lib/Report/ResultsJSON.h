#ifndef CUDA_TIDY_REPORT_RESULTSJSON_H
#define CUDA_TIDY_REPORT_RESULTSJSON_H

#include "Report/Results.h"
#include "llvm/Support/JSON.h"

// Results as JSON and back, with no loss. Read with llvm::json::parse<Results>.
namespace cudatidy {

llvm::json::Value toJSON(const Edit &);
llvm::json::Value toJSON(const Note &);
llvm::json::Value toJSON(const Anchor &);
llvm::json::Value toJSON(const Finding &);
llvm::json::Value toJSON(Coverage);
llvm::json::Value toJSON(const KernelResult &);
llvm::json::Value toJSON(const FileResult &);
llvm::json::Value toJSON(const Shard &);
llvm::json::Value toJSON(const Results &);

bool fromJSON(const llvm::json::Value &, Edit &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Note &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Anchor &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Finding &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Coverage &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, KernelResult &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, FileResult &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Shard &, llvm::json::Path);
bool fromJSON(const llvm::json::Value &, Results &, llvm::json::Path);

} // namespace cudatidy

#endif
