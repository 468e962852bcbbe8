#ifndef CUDA_TIDY_DRIVER_CONFIGURATION_H
#define CUDA_TIDY_DRIVER_CONFIGURATION_H

#include "Driver/Commands/BuildCommand.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace clang::tidy {
class ClangTidyOptionsProvider;
} // namespace clang::tidy

namespace cudatidy {

bool isOurCheck(llvm::StringRef Name);

/// Those of ours that run, given the `Checks` of `.clang-tidy` and the globs of
/// the command or the editor.
std::vector<llvm::StringRef> enabledChecks(llvm::StringRef Project,
                                           llvm::StringRef Later);

/// Reads `.clang-tidy` files as clang-tidy does.
class Configurations {
public:
  /// \p Checks are globs that apply after each file's own.
  explicit Configurations(std::string Checks);
  ~Configurations();

  struct Effective {
    /// With our enabled checks, by name, as its only checks.
    std::string Text;
    bool HasChecks = false;
    /// ExtraArgsBefore and ExtraArgs.
    std::vector<std::string> FlagsBefore, FlagsAfter;
  };

  /// Fails, naming the file and the cause, if a `.clang-tidy` is broken.
  llvm::Expected<const Effective &> forFile(llvm::StringRef File);

private:
  std::string Checks;
  std::string Broken;
  std::unique_ptr<clang::tidy::ClangTidyOptionsProvider> Provider;
  llvm::StringMap<Effective> ByFolder;
};

} // namespace cudatidy

#endif
