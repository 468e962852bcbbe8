#ifndef CUDA_TIDY_DRIVER_COMMANDS_BUILDCOMMAND_H
#define CUDA_TIDY_DRIVER_COMMANDS_BUILDCOMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace cudatidy {

inline constexpr unsigned DefaultStandard = 17;

struct IncludeDirectory {
  /// In the order of searching: -iquote, -I, -isystem, -idirafter.
  enum SearchKind { Quoted, Angled, System, After } Kind;
  std::string Path;

  auto operator<=>(const IncludeDirectory &) const = default;
};

struct MacroFlag {
  /// `NAME`, `NAME=VALUE` or `NAME(X)=VALUE`.
  std::string Text;
  bool Undefines = false;

  llvm::StringRef name() const {
    return llvm::StringRef(Text).substr(0, Text.find_first_of("=("));
  }
  auto operator<=>(const MacroFlag &) const = default;
};

/// What a compiler's command line says about how its source is parsed.
struct BuildFlags {
  /// Absolute paths.
  std::vector<IncludeDirectory> Directories;
  std::vector<MacroFlag> Macros;
  std::vector<std::string> ForcedIncludes;
  /// The year of the C++ standard, such as 17; 0 if none was named.
  unsigned Standard = 0;
  /// Other options, spelled for Clang.
  std::vector<std::string> Options;
  /// As parseArchitecture() returns them.
  std::vector<std::string> Architectures;
  /// False where Clang builds the project, so nvcc's macros stay undefined.
  bool ForNvcc = true;

  /// Adds \p Later, whose standard and architectures replace these.
  void append(const BuildFlags &Later);
  auto operator<=>(const BuildFlags &) const = default;
};

/// One CUDA source file and how it is compiled.
struct BuildCommand {
  /// Absolute.
  std::string File;
  BuildFlags Flags;
  /// The toolkit that the command uses, where it says.
  std::string ToolkitHint;
  /// What was wrong with the command, such as a missing response file.
  std::string Problem;
};

/// Whether \p Program is nvcc or Clang, by its name.
bool isCudaCompiler(llvm::StringRef Program);

/// Reads a command line of nvcc, Clang or a host compiler that ran in
/// \p Directory. Returns a command for each file that it compiles as CUDA.
std::vector<BuildCommand> parseCommand(llvm::ArrayRef<std::string> Words,
                                       llvm::StringRef Directory,
                                       llvm::vfs::FileSystem &FS);

/// Reads flags alone, in nvcc's spelling or Clang's.
llvm::Expected<BuildFlags> parseFlags(llvm::ArrayRef<std::string> Words,
                                      llvm::StringRef Directory,
                                      llvm::vfs::FileSystem &FS);

} // namespace cudatidy

#endif
