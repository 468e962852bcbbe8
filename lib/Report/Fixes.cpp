#include "Report/Fixes.h"
#include "Report/PendingFile.h"
#include "Report/Printable.h"
#include "clang/Tooling/Core/Replacement.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;
namespace fs = sys::fs;
using clang::tooling::Replacement;
using clang::tooling::Replacements;

namespace cudatidy {
namespace {

/// The fixes accepted so far.
class FixPlan {
public:
  FixPlan(const Project &Home, sys::TimePoint<> AnalysedAt)
      : Home(Home), AnalysedAt(AnalysedAt) {}

  /// Accepts all of \p Fix, or says why not and accepts none of it.
  Error add(const std::vector<Edit> &Fix) {
    std::map<std::string, Replacements> Trial;
    std::set<Replacement> Added;
    for (const Edit &Change : Fix) {
      if (Error Failure = checkEditable(Change))
        return Failure;
      // Several findings often share a cure, such as one `volatile`.
      Replacement Next(Change.File, Change.Offset, Change.Length, Change.Text);
      if (Accepted.contains(Next) || !Added.insert(Next).second)
        continue;
      auto Entry = Trial.try_emplace(Change.File, ByFile[Change.File]).first;
      if (errorToBool(Entry->second.add(Next)))
        return createStringError("it overlaps another fix; run --fix again");
    }
    for (auto &[File, Changes] : Trial)
      ByFile[File] = std::move(Changes);
    Accepted.merge(Added);
    return Error::success();
  }

  /// Returns the number of files changed.
  Expected<unsigned> apply() const {
    std::vector<PendingFile> Ready;
    for (const auto &[File, Changes] : ByFile) {
      if (Changes.empty())
        continue;
      std::string Path = Home.absolute(File);
      auto Old = MemoryBuffer::getFile(Path);
      if (!Old)
        return createFileError(File, Old.getError());
      Expected<std::string> New =
          clang::tooling::applyAllReplacements((*Old)->getBuffer(), Changes);
      if (!New)
        return createFileError(File, New.takeError());
      Expected<PendingFile> Pending = PendingFile::prepare(Path, *New);
      if (!Pending)
        return Pending.takeError();
      Ready.push_back(std::move(*Pending));
    }
    for (PendingFile &Each : Ready)
      if (Error Failure = Each.commit())
        return Failure;
    return Ready.size();
  }

private:
  Error checkEditable(const Edit &Change) const {
    auto Refuse = [&](StringRef Why) {
      return createStringError("'" + Change.File + "' " + Why);
    };
    if (sys::path::is_absolute(Change.File))
      return Refuse("is outside the project");
    fs::file_status Status;
    bool IsGone = bool(fs::status(Home.absolute(Change.File), Status));
    // A time in the future is a wrong clock, not an edit.
    sys::TimePoint<> Saved = Status.getLastModificationTime();
    if (IsGone || uint64_t(Change.Offset) + Change.Length > Status.getSize() ||
        (Saved > AnalysedAt && Saved <= std::chrono::system_clock::now()))
      return Refuse("changed during the run");
    if (!(Status.permissions() & fs::all_write))
      return Refuse("is read-only");
    return Error::success();
  }

  const Project &Home;
  sys::TimePoint<> AnalysedAt;
  std::map<std::string, Replacements> ByFile;
  std::set<Replacement> Accepted;
};

} // namespace

Expected<FixOutcome> applyFixes(const Report &All, const Project &Home,
                                sys::TimePoint<> AnalysedAt) {
  FixOutcome Outcome;
  FixPlan Plan(Home, AnalysedAt);
  for (const Finding &Found : All.Findings) {
    if (Found.Fix.empty())
      continue;
    if (Error Failure = Plan.add(Found.Fix))
      Outcome.Skipped.push_back(describe(Found.Where) + ": not fixed: " +
                                printable(toString(std::move(Failure))));
    else
      ++Outcome.Applied;
  }
  if (Error Failure = Plan.apply().moveInto(Outcome.Files))
    return Failure;
  return Outcome;
}

} // namespace cudatidy
