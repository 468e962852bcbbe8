#include "Clangd/EnabledChecks.h"
#include "clang-tidy/GlobList.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr StringLiteral OurChecks[] = {
#define CUDA_CHECK(Class, Name, Kind, Summary) Name,
#include "checks/Checks.def"
};

} // namespace

bool isOurCheck(StringRef Name) { return is_contained(OurChecks, Name); }

std::string globsForOurChecks(StringRef Project, StringRef Editor) {
  // As in an audit, a `-*` by a project that never mentions ours spares them.
  const clang::tidy::GlobList Globs(
      ("cuda-*," + (Project.contains("cuda") ? Project : "") + "," + Editor)
          .str());
  std::string Suffix = ",cuda-*";
  for (const StringRef Name : OurChecks)
    if (!Globs.contains(Name))
      Suffix += (",-" + Name).str();
  return Suffix;
}

} // namespace cudatidy
