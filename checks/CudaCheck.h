#ifndef CUDA_TIDY_CHECKS_CUDACHECK_H
#define CUDA_TIDY_CHECKS_CUDACHECK_H

#include "Facts/Facts.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

// Debian's clang-tidy is built by Clang, and GCC mangles these two differently.
template <>
std::optional<bool>
    clang::tidy::ClangTidyCheck::OptionsView::get<bool>(llvm::StringRef) const
    asm("_ZNK5clang4tidy14ClangTidyCheck11OptionsView3getIbEENSt9enable_ifIXsr3"
        "stdE13is_integral_vIT_EESt8optionalIS5_EE4typeEN4llvm9StringRefE");
template <>
void clang::tidy::ClangTidyCheck::OptionsView::store<bool>(
    ClangTidyOptions::OptionMap &, llvm::StringRef, bool) const
    asm("_ZNK5clang4tidy14ClangTidyCheck11OptionsView5storeIbEENSt9enable_ifIXs"
        "r3stdE13is_integral_vIT_EEvE4typeERN4llvm9StringMapINS0_16ClangTidyOpt"
        "ions14ClangTidyValueENS8_15MallocAllocatorEEENS8_9StringRefES5_");

namespace cudatidy {

class UnitFacts;

/// A check is policy and wording on top of the facts of one topic.
class CudaCheck : public clang::tidy::ClangTidyCheck {
public:
  CudaCheck(llvm::StringRef Name, clang::tidy::ClangTidyContext *Context,
            Topic Subject)
      : ClangTidyCheck(Name, Context), Name(Name), Subject(Subject) {}

  bool
  isLanguageVersionSupported(const clang::LangOptions &Language) const final {
    return Language.CUDA;
  }
  void registerPPCallbacks(const clang::SourceManager &,
                           clang::Preprocessor *PP,
                           clang::Preprocessor *) final;
  void registerMatchers(clang::ast_matchers::MatchFinder *Finder) final;
  void check(const clang::ast_matchers::MatchFinder::MatchResult &Result) final;

protected:
  virtual void report(const Facts &Unit) = 0;

  /// Warns, with the notes that lead to the cause. Returns false, and says
  /// nothing, if this check has already warned at that place.
  bool warn(const Fact &About, const llvm::Twine &Message,
            llvm::json::Object Prediction,
            llvm::ArrayRef<clang::FixItHint> SafeFix = {});
  void note(clang::SourceLocation Loc, const llvm::Twine &Message,
            llvm::ArrayRef<clang::FixItHint> Fix = {});
  /// Says where the block shape comes from.
  void noteShape(const Fact &About);
  void noteAssumptions(const AccessFact &Access);

  /// Puts a statement on a line of its own before the one at Loc.
  clang::FixItHint insertStatement(clang::SourceLocation Loc,
                                   llvm::StringRef Text) const;
  /// "threads 0-9 of 128"
  static std::string describe(const Witness &Some, const BlockShape &Block);
  static llvm::json::Array toJSON(const ThreadSet &Threads);
  /// The members that the predictions of both memory checks have.
  static llvm::json::Object predict(const AccessFact &Access);

private:
  std::string Name;
  Topic Subject;
  UnitFacts *Unit = nullptr;
  const clang::SourceManager *Sources = nullptr;
  llvm::DenseSet<clang::SourceLocation> Warned;
};

/// Each check's source file defines its factory.
#define CUDA_CHECK(Class, Name, Kind, Summary)                                 \
  std::unique_ptr<CudaCheck> create##Class(llvm::StringRef,                    \
                                           clang::tidy::ClangTidyContext *);
#include "checks/Checks.def"

#define CUDA_CHECK_FACTORY(Class)                                              \
  std::unique_ptr<CudaCheck> create##Class(                                    \
      llvm::StringRef Name, clang::tidy::ClangTidyContext *Context) {          \
    return std::make_unique<Class>(Name, Context);                             \
  }

} // namespace cudatidy

#endif
