#ifndef CUDA_TIDY_REPORT_PROJECT_H
#define CUDA_TIDY_REPORT_PROJECT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>

namespace cudatidy {

/// The folder to which reported paths are relative.
class Project {
public:
  /// \p Root is an absolute, real path.
  explicit Project(std::string Root) : Root(std::move(Root)) {}

  static llvm::Expected<Project> at(llvm::StringRef Folder);

  /// The project that holds \p Paths: their git checkout; else the working
  /// folder, if it holds them all; else the deepest folder that does.
  static Project around(llvm::ArrayRef<std::string> Paths);

  const std::string &root() const { return Root; }
  /// A path outside the project stays as it is.
  std::string relative(llvm::StringRef Path) const;
  std::string absolute(llvm::StringRef Path) const;
  /// \p Text with the project's paths in it made relative.
  std::string withoutRoot(llvm::StringRef Text) const;

private:
  std::string Root;
};

/// \p Path made absolute and, if it exists, real.
std::string realPath(llvm::StringRef Path);

} // namespace cudatidy

#endif
