#include "Report/Catalogue.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr CheckInfo Checks[] = {
#define CUDA_CHECK(Class, Name, Kind, Summary) {Name, CheckKind::Kind, Summary},
#include "checks/Checks.def"
};

constexpr std::pair<StringLiteral, StringLiteral> Files[] = {
#include "EmbeddedFiles.inc"
};

} // namespace

ArrayRef<CheckInfo> allChecks() { return Checks; }

const CheckInfo *findCheck(StringRef Name) {
  const CheckInfo *Found =
      find_if(Checks, [&](const CheckInfo &Each) { return Each.Name == Name; });
  return Found == std::end(Checks) ? nullptr : Found;
}

bool isCorrectnessCheck(StringRef Name) {
  const CheckInfo *Check = findCheck(Name);
  return Check && Check->Kind == CheckKind::Correctness;
}

StringRef nameOf(CheckKind Kind) {
  return Kind == CheckKind::Correctness ? "correctness" : "performance";
}

StringRef pageOf(const CheckInfo &Check) {
  StringRef Page = embeddedFile((Check.Name + ".md").str());
  return Page.empty() ? StringRef(Check.Summary) : Page;
}

StringRef embeddedFile(StringRef Name) {
  for (const auto &[Each, Contents] : Files)
    if (Each == Name)
      return Contents;
  return {};
}

StringRef programVersion() { return embeddedFile("VERSION"); }

} // namespace cudatidy
