#ifndef CUDA_TIDY_TEST_CLANGD_EDITEDPROJECT_H
#define CUDA_TIDY_TEST_CLANGD_EDITEDPROJECT_H

#include "LanguageClient.h"
#include "test/report/ScratchProject.h"
#include "gmock/gmock.h"

namespace cudatidy {

using Texts = std::vector<std::string>;

/// A kernel with one finding, which brief() gives as DivergentFinding.
inline constexpr llvm::StringLiteral DivergentKernel =
    "__global__ void step(int *out) {\n"
    "  if (threadIdx.x < 10)\n"
    "    __syncthreads();\n"
    "}\n";
inline constexpr char DivergentFinding[] = "3:cuda-divergent-barrier";

/// A scratch project, open in an editor that talks to the built cuda-clangd.
class EditedProject : public ScratchProject {
protected:
  void SetUp() override;
  void TearDown() override;

  /// The server starts with these on first use.
  Texts Options{"--background-index=false"};
  llvm::json::Object InitializationOptions;
  LanguageClient &editor();

  /// Gives the diagnostics once the server is idle.
  llvm::json::Array type(llvm::StringRef Name, llvm::StringRef Text);
  llvm::json::Array open(llvm::StringRef Name) {
    return type(Name, read(Name));
  }
  /// Saves a file, opens it and gives its brief() diagnostics.
  Texts check(llvm::StringRef Name, llvm::StringRef Text);

  /// Each entry is a file and the start of a command that compiles it.
  void
  writeDatabase(llvm::ArrayRef<std::pair<std::string, std::string>> Entries,
                llvm::StringRef Name = "build/compile_commands.json") const;
  /// Has the editor use the built-in declarations.
  void useNoToolkit() const;
  /// Copies a folder of the repository here, and lists its `.cu` files.
  Texts copySources(llvm::StringRef Folder) const;

private:
  std::optional<LanguageClient> Client;
};

bool hasToolkit();

/// "LINE:CODE" for each diagnostic, with lines counted from 1.
Texts brief(const llvm::json::Array &Diagnostics);

/// The line or the character of an LSP position, counted from 1.
unsigned ordinal(const llvm::json::Value &Value, const llvm::Twine &Path);

} // namespace cudatidy

#endif
