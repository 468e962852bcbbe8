#include "Report/Merge.h"
#include "Report/CanonicalOrder.h"
#include "Report/Formats.h"
#include "Report/StoredFormat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr size_t MaxNamedShards = 20;

/// Checks that the inputs are whole runs, or all the shards of one run.
class ShardRoll {
public:
  Error add(StringRef Path, const std::optional<Shard> &Part) {
    unsigned Own = Part ? Part->Count : 0;
    if (FirstPath.empty()) {
      FirstPath = Path;
      Count = Own;
    }
    if (Own != Count)
      return createStringError("'" + FirstPath + "' is " + describe(Count) +
                               " but '" + Path + "' is " + describe(Own));
    if (Part && !Present.emplace(Part->Index, Path).second)
      return createStringError("'" + Present[Part->Index] + "' and '" + Path +
                               "' are both shard " + name(Part->Index));
    return Error::success();
  }

  Error checkComplete() const {
    size_t Absent = Count - Present.size();
    if (Absent == 0)
      return Error::success();
    std::vector<std::string> Names;
    for (unsigned I = 1; I <= Count && Names.size() < MaxNamedShards; ++I)
      if (!Present.contains(I))
        Names.push_back(name(I));
    if (Absent > Names.size())
      Names.push_back("and " + utostr(Absent - Names.size()) + " more");
    return createStringError(
        (Absent == 1 ? "missing shard " : "missing shards ") +
        join(Names, ", "));
  }

private:
  static std::string describe(unsigned Shards) {
    return Shards ? "one of " + utostr(Shards) + " shards" : "a whole run";
  }
  std::string name(unsigned Index) const {
    return utostr(Index) + "/" + utostr(Count);
  }

  StringRef FirstPath;
  unsigned Count = 0;
  std::map<unsigned, StringRef> Present;
};

template <typename T> void moveAll(std::vector<T> &From, std::vector<T> &To) {
  std::move(From.begin(), From.end(), std::back_inserter(To));
}

} // namespace

Expected<Report> mergeFindings(ArrayRef<std::string> Paths) {
  if (Paths.empty())
    return createStringError("merge needs the files that --format=json wrote");
  Report All;
  ShardRoll Roll;
  for (const std::string &Path : Paths) {
    Expected<Report> Part = readFile(Path, parseFindings);
    if (!Part)
      return Part.takeError();
    if (Error Failure = Roll.add(Path, Part->Part))
      return Failure;
    moveAll(Part->Findings, All.Findings);
    moveAll(Part->Files, All.Files);
    moveAll(Part->Remarks, All.Remarks);
    for (auto &[File, Lines] : Part->Sources)
      for (auto &[Line, Text] : Lines)
        if (All.Sources[File].try_emplace(Line, Text).first->second != Text)
          return createStringError("'" + Twine(Path) +
                                   "' was made from another version of '" +
                                   File + "' than the files before it");
  }
  if (Error Failure = Roll.checkComplete())
    return Failure;
  putInCanonicalOrder(All);
  return All;
}

} // namespace cudatidy
