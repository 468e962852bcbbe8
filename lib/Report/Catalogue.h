#ifndef CUDA_TIDY_REPORT_CATALOGUE_H
#define CUDA_TIDY_REPORT_CATALOGUE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

// What the program knows of itself without running a check.
namespace cudatidy {

enum class CheckKind { Correctness, Performance };

struct CheckInfo {
  llvm::StringLiteral Name;
  CheckKind Kind;
  llvm::StringLiteral Summary;
};

llvm::ArrayRef<CheckInfo> allChecks();
/// Null for a check that is not ours.
const CheckInfo *findCheck(llvm::StringRef Name);
bool isCorrectnessCheck(llvm::StringRef Name);
llvm::StringRef nameOf(CheckKind Kind);

/// A check's page, in Markdown.
llvm::StringRef pageOf(const CheckInfo &Check);

/// A file that the build compiled in, by its name without folders.
llvm::StringRef embeddedFile(llvm::StringRef Name);

llvm::StringRef programVersion();

} // namespace cudatidy

#endif
