#include "Driver/Parse.h"
#include "Cuda/Builtins.h"
#include "Driver/Commands/Paths.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Serialization/ASTReader.h"

using namespace llvm;
using namespace clang;

/// See SkippedRules.cmake.
extern "C" void cudaTidySkipRule() {}

namespace cudatidy {
namespace {

class IncludeWatcher : public PPCallbacks {
public:
  IncludeWatcher(IncludeLog &Log, SourceManager &Sources)
      : Log(Log), Sources(Sources) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason != LexedFileChangeReason::EnterFile || SrcMgr::isSystem(Kind))
      return;
    if (const OptionalFileEntryRef Entry = Sources.getFileEntryRefForID(File))
      note(Log.Entered, "e",
           realPath(Sources.getFileManager().getVirtualFileSystem(),
                    Entry->getName()));
  }

  /// A missing header is a fatal error, after which nothing is instantiated.
  bool FileNotFound(StringRef Name) override {
    note(Log.Missing, "m", Name);
    note(Log.Searched, "s", Name);
    return true;
  }

  void InclusionDirective(SourceLocation Hash, const Token &, StringRef Name,
                          bool IsAngled, CharSourceRange, OptionalFileEntryRef,
                          StringRef Folder, StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    // These two are answered before any folder of the user's is tried.
    const StringRef Includer = Sources.getFilename(Hash);
    if (!IsAngled && (Folder == sys::path::parent_path(Includer) ||
                      Folder == (CompatibilityRoot + "/first").str()))
      return;
    note(Log.Searched, "s", Name);
  }

  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    note(Log.Searched, "s", Name);
  }

private:
  void note(std::vector<std::string> &List, StringRef Tag, StringRef Item) {
    if (!isWithin(Item, CompatibilityRoot) && !isWithin(Item, PreambleRoot) &&
        Seen.insert((Tag + Item).str()).second)
      List.push_back(Item.str());
  }

  IncludeLog &Log;
  SourceManager &Sources;
  StringSet<> Seen;
};

/// Treats each header of the user's that a preamble lists as `#pragma once`:
/// the unit still has its `#include` line, and the header may have no guard.
class OnceMarker : public PPCallbacks {
public:
  explicit OnceMarker(Preprocessor &PP) : PP(PP) {}

  void LexedFileChanged(FileID Now, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID Left,
                        SourceLocation) override {
    const SourceManager &Sources = PP.getSourceManager();
    if (Reason != LexedFileChangeReason::ExitFile ||
        Now != Sources.getMainFileID() ||
        Sources.isInSystemHeader(Sources.getLocForStartOfFile(Left)))
      return;
    if (const OptionalFileEntryRef File = Sources.getFileEntryRefForID(Left))
      PP.getHeaderSearchInfo().MarkFileIncludeOnce(*File);
  }

private:
  Preprocessor &PP;
};

/// Keeps Clang from work that cannot change a finding.
class FrugalConsumer : public MultiplexConsumer {
public:
  using MultiplexConsumer::MultiplexConsumer;

  void InitializeSema(Sema &Given) override {
    Semantics = &Given;
    MultiplexConsumer::InitializeSema(Given);
  }

  bool shouldSkipFunctionBody(Decl *Declared) override {
    return !needsBody(*Declared);
  }

  /// These lead to errors at the end of the unit, about calls to the wrong side
  /// or to what has no definition, which leave the tree whole.
  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    Semantics->DeviceDeferredDiags.clear();
    Semantics->UndefinedButUsed.clear();
    return MultiplexConsumer::HandleTopLevelDecl(Group);
  }

  /// Each parse would load all that these lists of a preamble name, for the
  /// sake of diagnostics that are off. That was most of a small file's time.
  void HandleTranslationUnit(ASTContext &Context) override {
    Semantics->DeclsToCheckForDeferredDiags.clear();

    Semantics->UnusedLocalTypedefNameCandidates.clear();
    auto &Unused = Semantics->UnusedFileScopedDecls;
    Unused.erase(Unused.begin(nullptr, /*LocalOnly=*/true), Unused.end());
    MultiplexConsumer::HandleTranslationUnit(Context);
  }

private:
  Sema *Semantics = nullptr;
};

} // namespace

class Parse::Action : public ASTFrontendAction {
public:
  Action(Parse &Owner, TranslationUnitKind Kind, ConsumerMaker MakeConsumer)
      : Owner(Owner), Kind(Kind), MakeConsumer(MakeConsumer) {}

private:
  TranslationUnitKind getTranslationUnitKind() override { return Kind; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    Compiler.getPreprocessor().addPPCallbacks(std::make_unique<IncludeWatcher>(
        Owner.Includes, Compiler.getSourceManager()));
    if (Owner.Request.Building)
      Compiler.getPreprocessor().addPPCallbacks(
          std::make_unique<OnceMarker>(Compiler.getPreprocessor()));
    return std::make_unique<FrugalConsumer>(MakeConsumer());
  }

  Parse &Owner;
  TranslationUnitKind Kind;
  ConsumerMaker MakeConsumer;
};

Parse::Parse(ParseRequest Asked, IntrusiveRefCntPtr<vfs::FileSystem> Disk)
    : Request(std::move(Asked)) {
  auto Memory = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  for (const Preamble *Link = Request.Building ? Request.Building
                                               : Request.Base;
       Link; Link = Link->Parent)
    Memory->addFile(Link->virtualSource(), 0,
                    MemoryBuffer::getMemBufferCopy(Link->source()));
  for (const Preamble *Link = Request.Base; Link; Link = Link->Parent)
    Memory->addFile(
        Link->virtualPath(), 0,
        MemoryBuffer::getMemBuffer(Link->Built->payload(), "",
                                   /*RequiresNullTerminator=*/false));
  auto Layers = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(
      withCompatibilityFiles(recordInto(Inputs, std::move(Disk))));
  Layers->pushOverlay(std::move(Memory));
  Files = std::move(Layers);
}

CompilerInstance *Parse::prepare(DiagnosticConsumer &Diagnostics) {
  noteBottomOfStack();
  SmallVector<const char *, 64> Words;
  for (const std::string &Word : Request.Command)
    Words.push_back(Word.c_str());
  Words.push_back(Request.File.c_str());
  DiagnosticOptions Options;
  std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
      Words, {CompilerInstance::createDiagnostics(*Files, Options, &Diagnostics,
                                                  /*ShouldOwnClient=*/false),
              Files});
  if (!Invocation)
    return nullptr;
  Invocation->getFrontendOpts().SkipFunctionBodies = Request.SkipsBodies;
  Invocation->getDiagnosticOpts().ShowCarets = false;
  Invocation->getLangOpts().PCHInstantiateTemplates = true;
  // `__DATE__` must not make one run differ from the next.
  Invocation->getPreprocessorOpts().SourceDateEpoch = 0;
  // CPATH often names a toolkit, and is searched ahead of the one in use.
  erase_if(Invocation->getHeaderSearchOpts().UserEntries,
           [&](const HeaderSearchOptions::Entry &Folder) {
             return (Folder.Group == frontend::Angled ||
                     Folder.Group == frontend::CXXSystem) &&
                    toolkitHeadersAt(Folder.Path, *Files);
           });
  if (Request.Base)
    usePreamble(*Invocation);
  StringMap<std::string> Texts;
  for (const auto &[File, Offset] : Request.Respelled) {
    const auto [Text, IsNew] = Texts.try_emplace(File);
    if (IsNew)
      if (const auto Saved = Files->getBufferForFile(File))
        Text->second = (*Saved)->getBuffer();
    if (Offset < Text->second.size())
      Text->second[Offset] = '$';
  }
  for (const auto &[File, Text] : Texts)
    Invocation->getPreprocessorOpts().addRemappedFile(
        File, MemoryBuffer::getMemBufferCopy(Text, File).release());
  if (!Texts.empty())
    Invocation->getLangOpts().DollarIdents = true;

  Compiler = new CompilerInstance(std::move(Invocation));
  Compiler->setVirtualFileSystem(Files);
  Compiler->createDiagnostics(&Diagnostics, /*ShouldOwnClient=*/false);
  Compiler->getDiagnostics().setFatalsAsError(true);
  return Compiler;
}

void Parse::usePreamble(CompilerInvocation &Invocation) const {
  PreprocessorOptions &Options = Invocation.getPreprocessorOpts();
  Options.ImplicitPCHInclude = Request.Base->virtualPath();
  // The store has compared contents, where Clang would compare times and flags.
  Options.DisablePCHOrModuleValidation = DisableValidationForModuleKind::PCH;
  // What the preamble has applied must not be applied again: its headers may
  // have changed a macro since.
  const std::vector<std::string> Applied = clangCommand(
      Request.Base->Flags, Request.Base->Architecture, Request.Base->Cuda);
  erase_if(Options.Macros, [&](const std::pair<std::string, bool> &Macro) {
    return is_contained(Applied, (Macro.second ? "-U" : "-D") + Macro.first);
  });
  erase_if(Options.Includes,
           [&](StringRef Header) { return is_contained(Applied, Header); });
}

void Parse::run(TranslationUnitKind Kind, ConsumerMaker MakeConsumer) {
  Action Parsing(*this, Kind, MakeConsumer);
  Compiler->ExecuteAction(Parsing);
}

std::vector<Decl *> Parse::ownDeclarations() const {
  const SourceManager &Sources = Compiler->getSourceManager();
  std::vector<Decl *> Found;
  for (Decl *One :
       Compiler->getASTContext().getTranslationUnitDecl()->noload_decls())
    if (!One->isFromASTFile() && !One->isImplicit() &&
        One->getLocation().isValid() &&
        !Sources.isInSystemHeader(One->getLocation()))
      Found.push_back(One);
  return Found;
}

std::vector<Decl *> Parse::allDeclarations() const {
  std::vector<Decl *> Found;
  if (Request.Base) {
    ASTReader &Reader = *Compiler->getASTReader();
    for (const Preamble *Link : Request.Base->chain()) {
      serialization::ModuleFile &File =
          *Reader.getModuleManager().lookupByFileName(Link->virtualPath());
      for (const uint64_t Number : Link->Summary.Declarations)
        Found.push_back(
            Reader.GetLocalDecl(File, LocalDeclID::get(Reader, File, Number)));
    }
  }
  append_range(Found, ownDeclarations());
  return Found;
}

Dependencies Parse::inputs() {
  for (const Preamble *Link = Request.Base; Link; Link = Link->Parent)
    Inputs.subtract(Link->Inputs);
  return Inputs;
}

} // namespace cudatidy
