// All that depends on clangd's insides. LLVM ships clangd's libraries without
// their headers, so functions are named by symbol and its classes stay opaque.
// The linker sends clangd's calls of each WRAPPED symbol here; CMakeLists.txt
// reads the names from this file and checks that the libraries have them.

#include "Clangd/CommandTranslator.h"
#include "Clangd/Fragments.h"
#include "Clangd/PublishedDiagnostics.h"
#include "Clangd/Server.h"
#include "Driver/Commands/CompatibilityFiles.h"
#include "Driver/Configuration.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/FunctionExtras.h"

// clang-format off
#define CALLED_MAIN "_ZN5clang6clangd10clangdMainEiPPc"
#define CALLED_PROJECT "_ZNK5clang6clangd13DelegatingCDB14getProjectInfoEN4llvm9StringRefE"
#define CALLED_DEFAULT_CHECKS "_ZN5clang6clangd20provideDefaultChecksEv"
#define WRAPPED_CONFIGURED_CHECKS "_ZN5clang6clangd19provideClangdConfigEv"
#define WRAPPED_IS_FAST "_ZN5clang6clangd15isFastTidyCheckEN4llvm9StringRefE"
#define WRAPPED_FILES "_ZNK5clang6clangd12ThreadsafeFS4viewEN4llvm9StringRefE"
#define WRAPPED_DATABASE "_ZN5clang6clangd10OverlayCDBC1EPKNS0_25GlobalCompilationDatabaseESt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaISB_EEN4llvm15unique_functionIKFvRNS_7tooling14CompileCommandENSE_9StringRefEEEESt8optionalISB_E"
#define WRAPPED_COMPILER "_ZN5clang6clangd23prepareCompilerInstanceESt10unique_ptrINS_18CompilerInvocationESt14default_deleteIS2_EEPKNS_19PrecompiledPreambleES1_IN4llvm12MemoryBufferES3_ISA_EENS9_18IntrusiveRefCntPtrINS9_3vfs10FileSystemEEERNS_18DiagnosticConsumerE"
#define WRAPPED_PUBLISH "_ZN5clang6clangd6toJSONERKNS0_24PublishDiagnosticsParamsE"
#define WRAPPED_TYPE_SUPPORT "_ZN5clang4Sema16checkTypeSupportENS_8QualTypeENS_14SourceLocationEPNS_9ValueDeclE"
#define REMOTE_INDEX "_ZN5clang6clangd6remote9getClientEN4llvm9StringRefES3_"
// clang-format on

/// Declares Name, which clangd calls instead of Symbol, and Name##Original.
#define INTERCEPT(Symbol, Result, Name, ...)                                   \
  Result Name(__VA_ARGS__) asm("__wrap_" Symbol);                              \
  Result Name##Original(__VA_ARGS__) asm("__real_" Symbol);                    \
  Result Name(__VA_ARGS__)

using namespace llvm;
using namespace clang;

namespace cudatidy {

using ChecksProvider =
    unique_function<void(tidy::ClangTidyOptions &, StringRef) const>;
using CommandAdjuster =
    unique_function<void(tooling::CompileCommand &, StringRef) const>;

int clangdMain(int Argc, char **Argv) asm(CALLED_MAIN);
/// clangd's ProjectInfo holds just this string.
std::optional<std::string> sourceRoot(const void *Database,
                                      StringRef File) asm(CALLED_PROJECT);
ChecksProvider defaultChecks() asm(CALLED_DEFAULT_CHECKS);

int runServer(int Argc, char **Argv) {
  // clangd would look for Clang's own headers beside this program.
  std::string Resources = "--resource-dir=" CUDA_TIDY_RESOURCE_DIR;
  std::vector<char *> Words(Argv, Argv + Argc + 1);
  Words.insert(Words.begin() + 1, Resources.data());
  return clangdMain(Argc + 1, Words.data());
}

INTERCEPT(WRAPPED_CONFIGURED_CHECKS, ChecksProvider, configuredChecks) {
  static const ChecksProvider Configured = configuredChecksOriginal(),
                              Defaults = defaultChecks();
  return [](tidy::ClangTidyOptions &Options, StringRef File) {
    tidy::ClangTidyOptions Editor;
    Configured(Editor, File);
    const std::string Ours =
        ",-cuda-*," + join(enabledChecks(Options.Checks.value_or(""),
                                         Editor.Checks.value_or("")),
                           ",");
    Configured(Options, File);
    // These apply only while no check is named.
    Defaults(Options, File);
    Options.Checks = Options.Checks.value_or("") + Ours;
  };
}

/// clangd silently drops the checks that it has not timed.
INTERCEPT(WRAPPED_IS_FAST, std::optional<bool>, isFastCheck, StringRef Name) {
  return isOurCheck(Name) ? true : isFastCheckOriginal(Name);
}

INTERCEPT(WRAPPED_FILES, IntrusiveRefCntPtr<vfs::FileSystem>, viewFiles,
          const void *Files, StringRef Directory) {
  return withCompatibilityFiles(
      withTextsBeforeFragments(viewFilesOriginal(Files, Directory)));
}

/// Every command passes through this database's adjuster, wherever it is from.
INTERCEPT(WRAPPED_DATABASE, void, constructDatabase, void *Database,
          const void *Base, std::vector<std::string> FallbackFlags,
          CommandAdjuster Adjust, std::optional<std::string> Directory) {
  auto Translator = std::make_unique<CommandTranslator>(
      std::move(Adjust),
      [Database](StringRef File) { return sourceRoot(Database, File); });
  constructDatabaseOriginal(
      Database, Base, std::move(FallbackFlags),
      [Translator = std::move(Translator)](tooling::CompileCommand &Command,
                                           StringRef File) {
        Translator->translate(Command, File);
      },
      std::move(Directory));
}

/// The text being edited does not come through the file system.
INTERCEPT(WRAPPED_COMPILER, std::unique_ptr<CompilerInstance>, prepareCompiler,
          std::unique_ptr<CompilerInvocation> Invocation, const void *Preamble,
          std::unique_ptr<MemoryBuffer> Text,
          IntrusiveRefCntPtr<vfs::FileSystem> Files,
          DiagnosticConsumer &Diagnostics) {
  if (Invocation->getLangOpts().CUDA)
    if (const auto Respelled = inClangsDialect(Text->getBuffer()))
      Text = MemoryBuffer::getMemBufferCopy(*Respelled,
                                            Text->getBufferIdentifier());
  return prepareCompilerOriginal(std::move(Invocation), Preamble,
                                 std::move(Text), std::move(Files),
                                 Diagnostics);
}

INTERCEPT(WRAPPED_PUBLISH, json::Value, diagnosticsToJSON,
          const void *Published) {
  json::Value Parameters = diagnosticsToJSONOriginal(Published);
  mendPublishedDiagnostics(Parameters);
  return Parameters;
}

/// One of the driver's SkippedRules.cmake, which C++ files still need.
INTERCEPT(WRAPPED_TYPE_SUPPORT, void, checkTypeSupport, Sema &Semantics,
          QualType Type, SourceLocation Loc, ValueDecl *Declared) {
  if (!Semantics.getLangOpts().CUDA)
    checkTypeSupportOriginal(Semantics, Type, Loc, Declared);
}

/// Where the others of those rules go.
extern "C" void cudaTidySkipEditorRule() {}

/// clangd's own client would bring in gRPC. The result is a SymbolIndex.
std::unique_ptr<char> remoteIndex(StringRef, StringRef) asm(REMOTE_INDEX);
std::unique_ptr<char> remoteIndex(StringRef Address, StringRef) {
  errs() << "cuda-clangd cannot use the remote index at " << Address << "\n";
  return nullptr;
}

} // namespace cudatidy
