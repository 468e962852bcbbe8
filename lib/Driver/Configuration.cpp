#include "Driver/Configuration.h"
#include "clang-tidy/ClangTidyOptions.h"
#include "clang-tidy/GlobList.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using clang::tidy::ClangTidyOptions;

namespace cudatidy {
namespace {

constexpr StringLiteral CheckNames[] = {
#define CUDA_CHECK(Class, Name, Kind, Summary) Name,
#include "checks/Checks.def"
};

class OptionsReader : public clang::tidy::FileOptionsProvider {
public:
  OptionsReader(const ClangTidyOptions &Defaults,
                const ConfigFileHandler::second_type &Parse)
      : FileOptionsProvider({}, Defaults, {}, {{".clang-tidy", Parse}}) {
    // The constructor that takes a parser leaves this null.
    FS = vfs::getRealFileSystem();
  }
};

} // namespace

std::vector<StringRef> enabledChecks(StringRef Project, StringRef Later) {
  // A `-*` written for clang-tidy's own checks, by a project that has never
  // heard of ours, must not make an audit pass in silence.
  const clang::tidy::GlobList Globs(
      ("cuda-*," + (Project.contains("cuda") ? Project : "") + "," + Later)
          .str());
  std::vector<StringRef> Enabled;
  copy_if(CheckNames, std::back_inserter(Enabled),
          [&](StringRef Name) { return Globs.contains(Name); });
  return Enabled;
}

bool isOurCheck(StringRef Name) { return is_contained(CheckNames, Name); }

Configurations::Configurations(std::string Checks) : Checks(std::move(Checks)) {
  // clang-tidy would print the error and go on with the defaults.
  auto Parse = [this](MemoryBufferRef Text) -> ErrorOr<ClangTidyOptions> {
    std::string Cause;
    auto Parsed = clang::tidy::parseConfigurationWithDiags(
        Text, [&](const SMDiagnostic &Problem) {
          if (Cause.empty())
            Cause = formatv(":{0}:{1}: {2}", Problem.getLineNo(),
                            Problem.getColumnNo() + 1, Problem.getMessage());
        });
    if (Parsed)
      return Parsed;
    Broken = (Text.getBufferIdentifier() + Cause).str();
    return ClangTidyOptions();
  };
  ClangTidyOptions Defaults = ClangTidyOptions::getDefaults();
  Defaults.HeaderFilterRegex = ".*";
  Provider = std::make_unique<OptionsReader>(Defaults, Parse);
}

Configurations::~Configurations() = default;

Expected<const Configurations::Effective &>
Configurations::forFile(StringRef File) {
  const auto [Entry, IsNew] =
      ByFolder.try_emplace(sys::path::parent_path(File));
  Effective &Result = Entry->second;
  if (!IsNew)
    return Result;
  ClangTidyOptions Options = Provider->getOptions(File);
  if (!Broken.empty())
    return createStringError(Broken);

  const std::vector<StringRef> Enabled =
      enabledChecks(Options.Checks.value_or(""), Checks);
  Options.Checks = "-*," + join(Enabled, ",");
  Result.HasChecks = !Enabled.empty();
  Result.FlagsBefore =
      Options.ExtraArgsBefore.value_or(ClangTidyOptions::ArgList());
  Result.FlagsAfter = Options.ExtraArgs.value_or(ClangTidyOptions::ArgList());
  Result.Text = clang::tidy::configurationAsText(Options);
  return Result;
}

} // namespace cudatidy
