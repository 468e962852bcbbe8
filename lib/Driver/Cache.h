#ifndef CUDA_TIDY_DRIVER_CACHE_H
#define CUDA_TIDY_DRIVER_CACHE_H

#include "Driver/Product.h"
#include "llvm/ADT/StringMap.h"

namespace cudatidy {

/// A name for \p Parts, in their order.
std::string digestOf(llvm::ArrayRef<std::string> Parts);

/// Products of earlier runs of this very program. Each is a file that appears
/// whole or not at all, so runs may share a folder and may be killed.
class Cache {
public:
  /// With no folder it finds and keeps nothing. \p HasOverrides keeps the
  /// products of overridden files beside those of the disk's.
  Cache(std::string Folder, uint64_t MaxBytes, llvm::vfs::FileSystem &FS,
        bool HasOverrides);
  /// Drops the entries that were used longest ago, down to the size limit.
  ~Cache();

  bool isEnabled() const { return !Folder.empty(); }

  /// The product kept under \p Key, if its inputs are as they were.
  std::optional<Product> find(llvm::StringRef Key);
  void keep(llvm::StringRef Key, const Product &Made);

  /// Stores inputs that many products have in common, once. Such a product
  /// names them, and its user must ask sharedInputsHold().
  std::string shareInputs(const Dependencies &Inputs);
  bool sharedInputsHold(llvm::StringRef Name);

  uint64_t digestOfFile(llvm::StringRef Path) {
    return Checker.answer(Dependencies::Question::Contents, Path);
  }

private:
  std::string pathOf(llvm::StringRef Key, bool Overridden) const;
  void write(llvm::StringRef Key, llvm::StringRef Bytes);

  std::string Folder;
  uint64_t MaxBytes;
  bool HasOverrides;
  /// Names this program, its libraries and the environment that Clang reads.
  std::string Program;
  DependencyChecker Checker;
  llvm::StringMap<bool> SharedInputs;
  uint64_t BytesWritten = 0;
  bool HasWarned = false;
};

} // namespace cudatidy

#endif
