#include "Driver/Jobs.h"
#include "Driver/Parse.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "clang/Serialization/ASTWriter.h"

using namespace llvm;
using namespace clang;

namespace cudatidy {
namespace {

class PreambleWriter : public PCHGenerator {
public:
  PreambleWriter(CompilerInstance &Compiler, const Parse &Parsing,
                 StringRef Path, std::shared_ptr<PCHBuffer> Buffer,
                 PreambleSummary &Summary)
      : PCHGenerator(Compiler.getPreprocessor(), Compiler.getModuleCache(),
                     Path, "", std::move(Buffer), Compiler.getCodeGenOpts(), {},
                     /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false),
        Parsing(Parsing), Summary(Summary) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    PCHGenerator::HandleTranslationUnit(Context);
    if (isComplete())
      for (const Decl *One : Parsing.ownDeclarations())
        Summary.Declarations.push_back(
            getWriter().getDeclID(One).getRawValue());
  }

private:
  const Parse &Parsing;
  PreambleSummary &Summary;
};

} // namespace

void buildPreamble(const Preamble &Wanted,
                   IntrusiveRefCntPtr<vfs::FileSystem> Disk, raw_ostream &Out) {
  Parse Parsing({Wanted.virtualSource(),
                 clangCommand(Wanted.Flags, Wanted.Architecture, Wanted.Cuda),
                 Wanted.Parent, &Wanted},
                std::move(Disk));
  DiagnosticConsumer Errors;
  auto Buffer = std::make_shared<PCHBuffer>();
  PreambleSummary Summary;
  if (CompilerInstance *Compiler = Parsing.prepare(Errors)) {
    Compiler->getLangOpts().CompilingPCH = true;
    Compiler->getPreprocessorOpts().WriteCommentListToPCH = false;
    Parsing.run(TU_Prefix, [&] {
      return std::make_unique<PreambleWriter>(
          *Compiler, Parsing, Wanted.virtualPath(), Buffer, Summary);
    });
  }
  Summary.Includes = Parsing.includes();
  const bool IsUsable = Buffer->IsComplete && Errors.getNumErrors() == 0;
  Product::write(Out, Summary, Parsing.inputs(),
                 IsUsable ? StringRef(Buffer->Data.data(), Buffer->Data.size())
                          : "");
}

} // namespace cudatidy
