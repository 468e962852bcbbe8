#include "Report/Statements.h"
#include "clang/Basic/CharInfo.h"
#include "clang/Lex/Lexer.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
namespace tok = clang::tok;

namespace cudatidy {

/// Takes tokens one at a time and appends statements.
class Statements::Splitter {
public:
  explicit Splitter(Statements &Result) : Result(Result) {}

  void add(unsigned Offset, tok::TokenKind Kind, StringRef Text) {
    if (Kind == tok::l_brace || Kind == tok::r_brace)
      return addBrace(Kind == tok::l_brace);
    if (Kind == tok::semi && Parentheses == 0)
      return endStatement();
    // Kernels do not nest, so this recovers from braces unbalanced by #if.
    if (Text == "__global__")
      Braces = 0;
    append(Offset, Text);
    if (Kind == tok::raw_identifier && Parentheses == 0)
      return addWord(Text);
    if (Kind == tok::l_paren && Parentheses++ == 0 && Callee.empty())
      Callee = LastWord;
    if (Kind != tok::r_paren || Parentheses == 0)
      return;
    if (--Parentheses == 0 && IsHead)
      endStatement();
  }

  void endStatement() {
    Open.reset();
    Parentheses = 0;
    IsHead = false;
    Callee = LastWord = {};
  }

private:
  void append(unsigned Offset, StringRef Text) {
    if (!Open) {
      Open = Result.List.size();
      Result.List.push_back({Braces ? Function.str() : "", ""});
    }
    std::string &Code = Result.List[*Open].Code;
    if (!Code.empty() && clang::isAsciiIdentifierContinue(Code.back()) &&
        clang::isAsciiIdentifierContinue(Text.front()))
      Code += ' ';
    Result.Tokens.push_back({Offset, *Open, unsigned(Code.size())});
    Code += Text;
  }

  void addWord(StringRef Word) {
    if (Word == "else" || Word == "do")
      return endStatement();
    IsHead |= is_contained({"if", "for", "while", "switch"}, Word);
    // Attributes such as __launch_bounds__(256) do not name a function.
    bool IsAttribute = Word.starts_with("__") && Word.ends_with("__");
    LastWord = IsAttribute ? StringRef() : Word;
  }

  void addBrace(bool Opens) {
    if (Braces > 0) {
      Braces += Opens ? 1 : -1;
    } else if (Opens && !Callee.empty()) {
      Function = Callee;
      Braces = 1;
    }
    endStatement();
  }

  Statements &Result;
  std::optional<unsigned> Open;
  unsigned Parentheses = 0;
  /// Counted from the enclosing function's own; zero outside a function.
  int Braces = 0;
  bool IsHead = false;
  StringRef Function, Callee, LastWord;
};

Statements::Statements(StringRef Source) {
  clang::LangOptions Language;
  Language.CPlusPlus = Language.CPlusPlus11 = Language.CPlusPlus14 = true;
  Language.LineComment = Language.RawStringLiterals = true;
  clang::Lexer Lexer(clang::SourceLocation(), Language, Source.begin(),
                     Source.begin(), Source.end());
  Splitter Code(*this), Directives(*this);
  bool InDirective = false;
  clang::Token Next;
  for (Lexer.LexFromRawLexer(Next); Next.isNot(tok::eof);
       Lexer.LexFromRawLexer(Next)) {
    if (Next.isAtStartOfLine()) {
      Directives.endStatement();
      InDirective = Next.is(tok::hash);
    }
    StringRef Text(Lexer.getBufferLocation() - Next.getLength(),
                   Next.getLength());
    unsigned Offset = Text.begin() - Source.begin();
    // A token that starts a continued line includes the backslash before it.
    if (Text = Text.ltrim("\\\r\n"); !Text.empty())
      (InDirective ? Directives : Code).add(Offset, Next.getKind(), Text);
  }
}

Statements::Spot Statements::at(unsigned Offset) const {
  auto Next = partition_point(
      Tokens, [&](const Token &Each) { return Each.Offset <= Offset; });
  if (Next == Tokens.begin())
    return {};
  const Token &Found = *std::prev(Next);
  const Statement &Own = List[Found.StatementIndex];
  auto Neighbour = [&](size_t Index) {
    return Index < List.size() && List[Index].Function == Own.Function
               ? StringRef(List[Index].Code)
               : StringRef();
  };
  return {Own.Function, Own.Code, Found.Index,
          Neighbour(size_t(Found.StatementIndex) - 1),
          Neighbour(Found.StatementIndex + 1)};
}

} // namespace cudatidy
