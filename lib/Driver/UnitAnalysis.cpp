#include "Driver/UnitAnalysis.h"
#include "Driver/Commands/Paths.h"
#include "Driver/DiagnosticSorter.h"
#include "Driver/Parse.h"
#include "Driver/UnitCoverage.h"
#include "Facts/UnitOutcome.h"
#include "clang-tidy/ClangTidy.h"
#include "clang-tidy/ClangTidyModule.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "llvm/Support/BuryPointer.h"

using namespace llvm;
using namespace clang;

namespace cudatidy {
namespace {

/// Notes which parts of the user's files the preprocessor reads.
class ActiveText : public PPCallbacks {
public:
  explicit ActiveText(const SourceManager &Sources) : Sources(Sources) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    if (Reason == LexedFileChangeReason::EnterFile && !SrcMgr::isSystem(Kind))
      Skipped[File];
  }
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (const auto Found = Skipped.find(Sources.getFileID(Range.getBegin()));
        Found != Skipped.end())
      Found->second.push_back(Range);
  }

  std::map<FileID, std::vector<SourceRange>> Skipped;

private:
  const SourceManager &Sources;
};

class UnitAnalysis {
public:
  UnitAnalysis(const Unit &Work, const Preamble *Base, AnalysisOptions Options,
               IntrusiveRefCntPtr<vfs::FileSystem> Disk)
      : Work(Work), Base(Base), Options(Options),
        Parsing({Work.File,
                 clangCommand(Work.Flags, Work.Architecture, Work.Cuda), Base,
                 nullptr, Options.SkipsBodies, Work.Respelled},
                std::move(Disk)),
        Where(Parsing.files()),
        Tidy(std::make_unique<tidy::DefaultOptionsProvider>(
            tidy::ClangTidyGlobalOptions(),
            *tidy::parseConfiguration({Work.Configuration, ".clang-tidy"}))),
        Diagnostics(Tidy) {}

  Attempt run() {
    analyse();
    Made.Inputs = Parsing.inputs();
    Made.Unmarked = Diagnostics.Unmarked;
    return std::move(Made);
  }

private:
  void analyse() {
    const auto Text = Parsing.files().getBufferForFile(Work.File);
    if (!Text)
      return lose("cannot read it: " + Text.getError().message(),
                  "if the build generates it, run the build first");
    if ((*Text)->getBuffer().take_front(4096).count('\0') > 1)
      return lose("it is a binary file, or UTF-16", "save it as UTF-8");
    Compiler = Diagnostics.Compiler = Parsing.prepare(Diagnostics);
    if (Compiler && Diagnostics.Errors.empty()) {
      Tidy.setDiagnosticsEngine(std::make_unique<DiagnosticOptions>(),
                                &Compiler->getDiagnostics());
      tidy::ClangTidyASTConsumerFactory Checks(Tidy);
      Parsing.run(TU_Complete, [&] {
        auto Watcher =
            std::make_unique<ActiveText>(Compiler->getSourceManager());
        Active = Watcher.get();
        Compiler->getPreprocessor().addPPCallbacks(std::move(Watcher));
        return std::make_unique<Consumer>(
            Checks.createASTConsumer(*Compiler, Work.File), *this);
      });
    }
    if (Result.Outcome.File.empty())
      return lose("Clang cannot run its command: " +
                      (Diagnostics.Errors.empty()
                           ? "it is not a compilation"
                           : Diagnostics.Errors.front().second.Message),
                  "mend that flag in the build or after '--'");
  }

  class Consumer : public MultiplexConsumer {
  public:
    Consumer(std::unique_ptr<ASTConsumer> Checks, UnitAnalysis &Owner)
        : MultiplexConsumer(std::move(Checks)), Owner(Owner) {}

    void HandleTranslationUnit(ASTContext &Context) override {
      setUserDeclarations(Context, Owner.Parsing.allDeclarations());
      // The checks match the unit alone, so there is nothing to walk.
      Context.setTraversalScope({});
      MultiplexConsumer::HandleTranslationUnit(Context);
      Owner.collect(Context);
    }

  private:
    UnitAnalysis &Owner;
  };

  void lose(std::string Reason, std::string Remedy) {
    Result.Outcome =
        lostUnit(Work, std::move(Reason), std::move(Remedy), Parsing.files());
  }

  void collect(ASTContext &Context) {
    ParseReport Report;
    for (const RootCoverage &Root : coverageOf(Context)) {
      Made.MissingBodies.insert(Root.MissingBodies.begin(),
                                Root.MissingBodies.end());
      Report.Roots.push_back({Root.Name, positionOf(Root.Loc), Root.IsKernel,
                              Root.Lost          ? Coverage::Lost
                              : Root.Gap.empty() ? Coverage::Analysed
                                                 : Coverage::Partial,
                              Root.Gap});
    }
    for (auto &[Loc, Error] : Diagnostics.Errors) {
      Error.Where = positionOf(Loc);
      Report.Errors.push_back(Error);
    }
    listWrittenKernels(Report);
    auto AddIncludes = [&](const IncludeLog &Log) {
      append_range(Result.Entered, Log.Entered);
      append_range(Report.MissingHeaders, Log.Missing);
    };
    for (const Preamble *Link = Base; Link; Link = Link->Parent)
      AddIncludes(Link->Summary.Includes);
    AddIncludes(Parsing.includes());
    sort(Report.MissingHeaders);
    Report.MissingHeaders.erase(unique(Report.MissingHeaders),
                                Report.MissingHeaders.end());

    Result.Outcome = judgeCoverage(Work, Report);
    proposeAmendments(Report);
    Result.HasNameClash = Diagnostics.HasNameClash;
    collectFindings(Context);
    if (Options.PrintsModel) {
      raw_string_ostream Out(Result.Model);
      printModel(Context, Out);
    }
  }

  void proposeAmendments(const ParseReport &Report) {
    Symptoms Seen{.MissingBodies = Made.MissingBodies,
                  .MissingHeaders = Report.MissingHeaders,
                  .ClashesWithRemoved = Diagnostics.ClashesWithRemoved,
                  .Entered = Result.Entered,
                  .IsMacroDefined = [this](StringRef Name) {
                    return Compiler->getPreprocessor().isMacroDefined(Name);
                  }};
    const std::vector<KernelResult> &Roots = Result.Outcome.Kernels;
    if (none_of(Roots, [](const KernelResult &Root) { return Root.IsKernel; }))
      for (const KernelResult &Kernel : Report.LeftOut)
        Seen.LeftOutKernels.push_back(Kernel.Name);
    Made.Errors = Report.Errors.size();
    // A kernel that is left out is worse off than one with an error.
    Made.Gaps = 2 * Seen.LeftOutKernels.size() +
                (Result.Outcome.State != Coverage::Analysed &&
                 Seen.MissingHeaders.empty()) +
                count_if(Roots, [](const KernelResult &Root) {
                  return Root.State != Coverage::Analysed;
                });
    if (Made.Gaps) {
      Seen.UnknownNames = Diagnostics.UnknownNames;
      Seen.Unmarked = Diagnostics.Unmarked;
      Seen.OwnCopies = Diagnostics.OwnCopies;
      Seen.NarrowsPointer = Diagnostics.NarrowsPointer;
    }
    Made.Amendments = amendmentsFor(Work, Seen, Parsing.files());
  }

  void listWrittenKernels(ParseReport &Report) {
    const SourceManager &Sources = Compiler->getSourceManager();
    for (const auto &[File, Skipped] : Active->Skipped) {
      const bool IsMain = File == Sources.getMainFileID();
      if (Report.Errors.empty() && (!IsMain || Skipped.empty()))
        continue;
      const SourceOutline Outline = outlineOf(Sources.getBufferData(File));
      Report.MentionsDevice |=
          IsMain && (Outline.MentionsDevice || Outline.MentionsKernel);
      for (const SourceOutline::Kernel &Kernel : Outline.Kernels) {
        const SourceLocation Name =
            Sources.getComposedLoc(File, Kernel.NameOffset);
        const bool IsLeftOut = any_of(Skipped, [&](SourceRange Range) {
          return Range.getBegin() < Name && Name < Range.getEnd();
        });
        if (!IsLeftOut || IsMain)
          (IsLeftOut ? Report.LeftOut : Report.Written)
              .push_back({Kernel.Name, positionOf(Name)});
      }
    }
  }

  void collectFindings(ASTContext &Context) {
    std::map<std::tuple<std::string, std::string, unsigned, unsigned>,
             const Evidence *>
        ByPlace;
    for (const Evidence &One : evidenceOf(Context)) {
      const Position At = positionOf(One.Loc);
      ByPlace.try_emplace({One.Check, At.File, At.Line, At.Column}, &One);
    }
    for (const tidy::ClangTidyError &Error : Diagnostics.take()) {
      if (Error.DiagnosticName == "clang-tidy-config") {
        Result.BadOption = Error.Message.Message;
        continue;
      }
      const Note Main = noteOf(Error.Message);
      Finding &Found = Result.Findings.emplace_back(Finding{
          Error.DiagnosticName, Main.Where, Main.Message, {}, Main.Fix});
      Found.IsError = Error.IsWarningAsError;
      for (const tooling::DiagnosticMessage &Extra : Error.Notes)
        Found.Notes.push_back(noteOf(Extra));
      const auto Match = ByPlace.find(
          {Found.Check, Main.Where.File, Main.Where.Line, Main.Where.Column});
      if (Match != ByPlace.end()) {
        Found.Kernel = Match->second->Kernel;
        Found.Prediction = Match->second->Prediction;
      }
    }
  }

  Note noteOf(const tooling::DiagnosticMessage &Message) {
    Note Made{Where.at(Message.FilePath, Message.FileOffset), Message.Message};
    for (const auto &[File, Replacements] : Message.Fix)
      for (const tooling::Replacement &One : Replacements)
        Made.Fix.push_back({realPath(Parsing.files(), File), One.getOffset(),
                            One.getLength(), One.getReplacementText().str()});
    sort(Made.Fix, [](const Edit &A, const Edit &B) {
      return std::tie(A.File, A.Offset, A.Length) <
             std::tie(B.File, B.Offset, B.Length);
    });
    return Made;
  }

  Position positionOf(SourceLocation Loc) {
    if (Loc.isInvalid())
      return {};
    const SourceManager &Sources = Compiler->getSourceManager();
    Loc = Sources.getFileLoc(Loc);
    return Where.at(Sources.getFilename(Loc), Sources.getFileOffset(Loc));
  }

  const Unit &Work;
  const Preamble *Base;
  AnalysisOptions Options;
  Parse Parsing;
  Positions Where;
  tidy::ClangTidyContext Tidy;
  DiagnosticSorter Diagnostics;
  CompilerInstance *Compiler = nullptr;
  const ActiveText *Active = nullptr;
  Attempt Made;
  UnitResult &Result = Made.Result;
};

} // namespace

Attempt attemptUnit(const Unit &Work, const Preamble *Base,
                    AnalysisOptions Options,
                    IntrusiveRefCntPtr<vfs::FileSystem> Disk) {
  auto Analysis =
      std::make_unique<UnitAnalysis>(Work, Base, Options, std::move(Disk));
  Attempt Made = Analysis->run();
  BuryPointer(std::move(Analysis));
  return Made;
}

} // namespace cudatidy
