#include "Driver/Commands/ClangCommand.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr StringLiteral FixedOptions[] = {
    "-xcuda", "--cuda-device-only", "-fsyntax-only", "-resource-dir",
    CUDA_TIDY_RESOURCE_DIR,
    // The prelude is ours, so the driver need not find or accept a toolkit.
    "-nocudainc", "-nocudalib", "--cuda-path=/nonexistent",
    "--cuda-feature=+ptx88", "-Xclang", "-target-sdk-version=12.9", "-Xclang",
    "-fcuda-allow-variadic-functions",
    // Allows `extern __shared__` variables that are not open arrays.
    "-fgpu-rdc", "-fuse-cuid=none",
    // This includes the errors by default that nvcc accepts, such as narrowing.
    "-Wno-everything",
    // Past the limit Clang stops instantiating, and a "corrected" name would
    // have us analyse code that nobody wrote.
    "-ferror-limit=0", "-fno-spell-checking"};

constexpr StringLiteral SearchOptions[] = {"-iquote", "-I", "-isystem",
                                           "-idirafter"};

/// A toolkit that a distribution put here must keep its place in the order.
constexpr StringLiteral HostHeaders = "/usr/include";

} // namespace

StringRef clangProgram() { return CUDA_TIDY_LLVM_ROOT "/bin/clang++"; }

std::vector<std::string> clangCommand(const BuildFlags &Flags,
                                      StringRef Architecture,
                                      const std::optional<Toolkit> &Cuda,
                                      StringRef Headers) {
  std::vector<std::string> Words{clangProgram().str()};
  auto Add = [&](const auto &...Each) {
    (Words.push_back(Twine(Each).str()), ...);
  };
  for (const StringRef Option : FixedOptions)
    Add(Option);
  Add("--cuda-gpu-arch=" + Architecture,
      "-std=gnu++" + Twine(Flags.Standard ? Flags.Standard : DefaultStandard));
  append_range(Words, Flags.Options);
  if (Flags.ForNvcc)
    Add("-D__CUDA_TIDY_NVCC_MAJOR=" + Twine(Cuda ? Cuda->Major : 12),
        "-D__CUDA_TIDY_NVCC_MINOR=" + Twine(Cuda ? Cuda->Minor : 0));
  if (!Cuda)
    Add("-D__CUDA_TIDY_NO_TOOLKIT");
  for (const MacroFlag &Macro : Flags.Macros)
    Add((Macro.Undefines ? "-U" : "-D") + Macro.Text);

  Add("-iquote", Headers + "/first");
  for (const IncludeDirectory &Directory : Flags.Directories)

    Add(SearchOptions[Directory.Kind], Directory.Path);
  Add("-isystem", Headers + (Cuda ? "/wrappers" : "/builtin"));
  if (Cuda)
    for (const std::string &Directory : Cuda->IncludeDirectories)
      if (Directory != HostHeaders)
        Add("-isystem", Directory);
  Add("-idirafter", Headers + "/last");

  Add("-include", Headers + "/prelude.h");
  for (const std::string &Header : Flags.ForcedIncludes)
    Add("-include", Header);
  return Words;
}

} // namespace cudatidy
