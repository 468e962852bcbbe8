#include "Driver/DiagnosticSorter.h"
#include "Cuda/CompileErrors.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace llvm;
using namespace clang;

namespace cudatidy {
namespace {

constexpr unsigned Clashes[] = {diag::err_ambiguous_reference,
                                diag::err_ovl_ambiguous_call,
                                diag::err_ovl_ambiguous_oper_binary,
                                diag::err_redefinition,
                                diag::err_redefinition_different_kind,
                                diag::err_redefinition_different_typedef,
                                diag::err_redefinition_different_type,
                                diag::err_ovl_diff_return_type,
                                diag::err_static_non_static,
                                diag::err_different_language_linkage,
                                diag::err_specialization_after_instantiation};

constexpr unsigned UnknownNameErrors[] = {
    diag::err_unknown_typename, diag::err_undeclared_var_use,
    diag::err_no_template, diag::err_no_member};

constexpr unsigned UnmarkedTemplateErrors[] = {
    diag::err_template_kw_missing, diag::err_missing_dependent_template_keyword,
    diag::err_bound_member_function, diag::err_ovl_unresolvable};

bool isInRemovedHeader(const Diagnostic &Info) {
  const SourceManager &Sources = Info.getSourceManager();
  return Sources.getFilename(Sources.getFileLoc(Info.getLocation())) ==
         (CompatibilityRoot + "/removed.h").str();
}

} // namespace

void DiagnosticSorter::addToClash(const Diagnostic &Declared) {
  const SourceManager &Sources = Declared.getSourceManager();
  const SourceLocation Name = Declared.getLocation();
  if (Sources.isInSystemHeader(Name))
    Clash->IsWithLibrary = true;
  else if (Name.isFileID() && !Sources.getBufferData(Sources.getFileID(Name))
                                   .substr(Sources.getFileOffset(Name))
                                   .starts_with("operator"))
    Clash->Own.emplace(Sources.getFilename(Name), Sources.getFileOffset(Name));
  if (Clash->IsWithLibrary)
    OwnCopies.insert(Clash->Own.begin(), Clash->Own.end());
}

void DiagnosticSorter::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                        const Diagnostic &Info) {
  const unsigned Kind = Info.getID();
  if (Kind >= diag::DIAG_UPPER_LIMIT)
    return ClangTidyDiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (Level == DiagnosticsEngine::Note && Clash &&
      Info.getLocation().isValid()) {
    ClashesWithRemoved |= isInRemovedHeader(Info);
    addToClash(Info);
  }
  if (Level < DiagnosticsEngine::Error || leavesTreeWhole(Info))
    return;
  SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  constexpr size_t MaxUnknownNames = 32;
  const StringRef Name = Message.str().split('\'').second.split('\'').first;
  if (is_contained(UnknownNameErrors, Kind) &&
      UnknownNames.size() < MaxUnknownNames &&
      !is_contained(UnknownNames, Name))
    UnknownNames.push_back(Name.str());
  NarrowsPointer |= Kind == diag::err_bad_reinterpret_cast_small_int;
  const bool LacksTypename = Message.starts_with("missing 'typename'");
  if ((LacksTypename || is_contained(UnmarkedTemplateErrors, Kind)) &&
      Info.getLocation().isValid()) {
    const SourceManager &Sources = Info.getSourceManager();
    const auto [File, Offset] =
        Sources.getDecomposedSpellingLoc(Info.getLocation());
    Unmarked[{Sources.getFilename(Sources.getLocForStartOfFile(File)).str(),
              Offset}] = LacksTypename ? "typename" : "template";
  }
  const bool IsInFunction =
      Compiler && Compiler->hasSema() &&
      Compiler->getSema().getCurFunctionDecl(/*AllowLambda=*/true);
  Errors.emplace_back(Info.getLocation(),
                      CompilerError{{},
                                    std::string(Message),
                                    IsInFunction,
                                    Kind == diag::err_bracket_depth_exceeded});
  Clash.reset();
  if (!is_contained(Clashes, Kind))
    return;
  HasNameClash = true;
  Clash = Declarations{};
  if (Info.getLocation().isValid() && (Kind == diag::err_redefinition ||
                                       Kind == diag::err_ovl_diff_return_type ||
                                       Kind == diag::err_static_non_static))
    addToClash(Info);
}

} // namespace cudatidy
