#include "Confirm/Base/Files.h"
#include "Confirm/Base/Text.h"
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace cudatidy::confirm {

std::string readFile(const Path &File) {
  if (is_directory(File))
    throw Error("cannot read ", File, ": it is a folder");
  const std::ifstream In(File, std::ios::binary);
  if (!In)
    throw Error("cannot read ", File, ": ", std::strerror(errno));
  return concat(In.rdbuf());
}

void writeFile(const Path &File, std::string_view Bytes) {
  std::ofstream Out(File, std::ios::binary);
  if (!(Out << Bytes << std::flush))
    throw Error("cannot write ", File, ": ", std::strerror(errno));
}

WorkFolder::WorkFolder(const Path &KeepIn) : Keep(!KeepIn.empty()) {
  const Path Parent =
      absolute(Keep ? KeepIn : std::filesystem::temp_directory_path());
  create_directories(Parent);
  std::string Name = Parent / "cuda-tidy-confirm-XXXXXX";
  if (!mkdtemp(Name.data()))
    throw Error("cannot make a folder in ", Parent, ": ", std::strerror(errno));
  Folder = Name;
}

WorkFolder::~WorkFolder() {
  std::error_code Ignored;
  if (!Keep)
    remove_all(Folder, Ignored);
}

} // namespace cudatidy::confirm
