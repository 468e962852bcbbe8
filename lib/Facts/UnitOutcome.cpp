#include "Facts/UnitOutcome.h"

namespace cudatidy {
void setUserDeclarations(clang::ASTContext &, llvm::ArrayRef<clang::Decl *>) {}
std::vector<RootCoverage> coverageOf(clang::ASTContext &) { return {}; }
llvm::ArrayRef<Evidence> evidenceOf(clang::ASTContext &) { return {}; }
void printModel(clang::ASTContext &, llvm::raw_ostream &) {}
} // namespace cudatidy
