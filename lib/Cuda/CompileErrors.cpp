#include "Cuda/CompileErrors.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace cudatidy {
namespace {

bool isAssignment(const Token &Operator) {
  return Operator.isOneOf(tok::equal, tok::plusequal, tok::minusequal,
                          tok::starequal, tok::slashequal, tok::percentequal,
                          tok::ampequal, tok::pipeequal, tok::caretequal,
                          tok::lesslessequal, tok::greatergreaterequal,
                          tok::plusplus, tok::minusminus);
}

/// Adds the names on an error's line that start a statement or are assigned.
void addSuspects(SourceLocation Error, const ASTContext &Context,
                 llvm::StringSet<> &Suspects) {
  const SourceManager &Sources = Context.getSourceManager();
  const auto [File, Offset] = Sources.getDecomposedLoc(Error);
  const StringRef Text = Sources.getBufferData(File);
  const size_t LineStart = Text.rfind('\n', Offset) + 1;
  Lexer Line(Sources.getLocForStartOfFile(File), Context.getLangOpts(),
             Text.begin(), Text.begin() + LineStart, Text.end());
  Token Previous;
  Previous.startToken();
  Previous.setKind(tok::semi);
  for (Token Current; !Line.LexFromRawLexer(Current); Previous = Current) {
    if (Current.isAtStartOfLine() &&
        Sources.getFileOffset(Current.getLocation()) > Offset)
      break;
    if (Current.is(tok::raw_identifier) &&
        Previous.isOneOf(tok::semi, tok::l_brace, tok::r_brace, tok::r_paren,
                         tok::amp, tok::plusplus, tok::minusminus))
      Suspects.insert(Current.getRawIdentifier());
    if (Previous.is(tok::raw_identifier) && isAssignment(Current))
      Suspects.insert(Previous.getRawIdentifier());
  }
}

/// Whether `__shared__` is written in the declaration that has this name.
bool isSharedVariable(SourceLocation Name, const SourceManager &Sources) {
  const auto [File, Offset] = Sources.getDecomposedSpellingLoc(Name);
  const StringRef Before = Sources.getBufferData(File).take_front(Offset);
  return Before.substr(Before.find_last_of(";{}\n") + 1).contains("__shared__");
}

} // namespace

bool leavesTreeWhole(const Diagnostic &Error) {
  // `__device__ __shared__` on a local, where Clang drops the first word.
  if (Error.getID() == diag::err_cuda_nonstatic_constdev)
    return true;
  // A local named like a template parameter, which it hides.
  if (Error.getID() == diag::err_template_param_shadow)
    return true;
  // nvcc never runs this constructor, so it may be the host's.
  if (Error.getID() == diag::err_ovl_no_viable_function_in_init)
    return isSharedVariable(Error.getLocation(), Error.getSourceManager());
  // `pair = {}` and `pair = {a, b}` for a __half2.
  if (Error.getID() != diag::err_ovl_ambiguous_oper_binary)
    return false;
  SmallString<128> Message;
  Error.FormatDiagnostic(Message);
  return Message.str().contains("operator '='") &&
         Message.ends_with("and 'void')");
}

std::optional<Damage>
CompileErrors::damageTo(const FunctionDecl &Function) const {
  if (Messages.empty())
    return std::nullopt;
  const ASTContext &Context = Function.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  const CharSourceRange Range = Sources.getExpansionRange(
      (Pattern ? Pattern : &Function)->getSourceRange());
  if (Range.isInvalid() ||
      !Sources.isWrittenInSameFile(Range.getBegin(), Range.getEnd()))
    return std::nullopt;
  std::optional<Damage> Result;
  for (auto Error = Messages.lower_bound(Range.getBegin());
       Error != Messages.end() && Error->first <= Range.getEnd(); ++Error) {
    const auto &[Loc, Message] = *Error;
    if (!Result)
      Result.emplace().FirstError = llvm::formatv(
          "line {0}: {1}", Sources.getSpellingLineNumber(Loc), Message);
    Result->IsMisshapen |= Message == "expected '}'" ||
                           Message == "function definition is not allowed here";
    addSuspects(Loc, Context, Result->Suspects);
  }
  return Result;
}

} // namespace cudatidy
