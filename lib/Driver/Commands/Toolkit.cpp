#include "Driver/Commands/Toolkit.h"
#include "Driver/Commands/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace cudatidy {
namespace {

/// Clang's prelude includes these; some packages ship only part of a toolkit.
constexpr StringLiteral RequiredHeaders[] = {"crt/host_runtime.h", "cuda.h",
                                             "cuda_runtime.h"};

bool hasRequiredHeaders(StringRef Folder, vfs::FileSystem &FS) {
  return all_of(RequiredHeaders, [&](StringRef Name) {
    return isFile(FS, Folder + "/" + Name);
  });
}

std::optional<Toolkit> toolkitIn(const std::string &Headers,
                                 vfs::FileSystem &FS) {
  if (!hasRequiredHeaders(Headers, FS))
    return std::nullopt;
  const auto Text = FS.getBufferForFile(Headers + "/cuda.h");
  if (!Text)
    return std::nullopt;
  StringRef Digits =
      (*Text)->getBuffer().split("#define CUDA_VERSION").second.ltrim();
  unsigned Version = 0;
  if (Digits.consumeInteger(10, Version))
    return std::nullopt;
  Toolkit Found{{realPath(FS, Headers)}, Version / 1000, Version % 1000 / 10};
  if (isFolder(FS, Headers + "/cccl"))
    Found.IncludeDirectories.push_back(realPath(FS, Headers + "/cccl"));
  return Found;
}

} // namespace

std::optional<Toolkit> toolkitAt(StringRef Root, vfs::FileSystem &FS) {
  if (Root.empty())
    return std::nullopt;
  for (const StringRef Below : {"include", "targets/x86_64-linux/include",
                                "targets/sbsa-linux/include", "."})
    if (std::optional<Toolkit> Found = toolkitIn(absolutePath(Below, Root), FS))
      return Found;
  return std::nullopt;
}

std::optional<StringRef> toolkitHeadersAt(StringRef Folder,
                                          vfs::FileSystem &FS) {
  Folder.consume_back("/cccl");
  return hasRequiredHeaders(Folder, FS) ? std::optional(Folder) : std::nullopt;
}

std::optional<Toolkit> findToolkit(StringRef Hint, vfs::FileSystem &FS) {
  std::vector<std::string> Roots{Hint.str()};
  for (const StringRef Variable : {"CUDA_PATH", "CUDA_HOME", "CUDA_ROOT"})
    Roots.push_back(sys::Process::GetEnv(Variable).value_or(""));
  if (const ErrorOr<std::string> Nvcc = sys::findProgramByName("nvcc"))
    Roots.emplace_back(
        sys::path::parent_path(sys::path::parent_path(realPath(FS, *Nvcc))));
  Roots.push_back(sys::Process::GetEnv("CONDA_PREFIX").value_or(""));
  Roots.insert(Roots.end(), {"/usr/local/cuda", "/opt/cuda", "/usr"});
  for (const std::string &Root : Roots)
    if (std::optional<Toolkit> Found = toolkitAt(Root, FS))
      return Found;
  return std::nullopt;
}

} // namespace cudatidy
