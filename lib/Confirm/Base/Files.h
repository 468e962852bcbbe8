#ifndef CUDA_TIDY_CONFIRM_BASE_FILES_H
#define CUDA_TIDY_CONFIRM_BASE_FILES_H

#include <filesystem>
#include <string>
#include <string_view>

namespace cudatidy::confirm {

using Path = std::filesystem::path;

std::string readFile(const Path &File);
void writeFile(const Path &File, std::string_view Bytes);

/// A new, empty folder for the files of one run.
class WorkFolder {
public:
  /// It is made and left inside KeepIn, or is temporary if that is empty.
  explicit WorkFolder(const Path &KeepIn = {});
  WorkFolder(const WorkFolder &) = delete;
  WorkFolder &operator=(const WorkFolder &) = delete;
  ~WorkFolder();

  const Path &path() const { return Folder; }

private:
  Path Folder;
  bool Keep;
};

} // namespace cudatidy::confirm

#endif
