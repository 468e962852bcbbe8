#include "Report/Verdicts.h"
#include "Report/JSONMembers.h"
#include "Report/StoredFormat.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {

constexpr StoredFormat VerdictsFormat{"cuda-tidy-verdicts", 1, "verdicts file"};

static bool fromJSON(const json::Value &Value, Verdict &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.text("check", Out.Check) && In.text("file", Out.File) &&
         In.count("line", Out.Line) && In.text("verdict", Out.Outcome) &&
         In.optionalText("evidence", Out.Evidence);
}

/// How well two paths match: 0 unless one ends with the other, most if equal.
static size_t closeness(StringRef A, StringRef B) {
  A = sys::path::remove_leading_dotslash(A);
  B = sys::path::remove_leading_dotslash(B);
  if (A.size() < B.size())
    std::swap(A, B);
  if (!A.consume_back(B))
    return 0;
  return A.empty() ? B.size() + 1 : A.ends_with("/") ? B.size() : 0;
}

const Verdict *Verdicts::on(const Finding &Found) const {
  const Verdict *Best = nullptr;
  size_t BestCloseness = 0;
  for (const Verdict &Each :
       make_second_range(make_range(ByLine.equal_range(Found.Where.Line)))) {
    size_t Closeness =
        Each.Check == Found.Check ? closeness(Each.File, Found.Where.File) : 0;
    if (Closeness > BestCloseness) {
      Best = &Each;
      BestCloseness = Closeness;
    }
  }
  return Best;
}

Expected<Verdicts> parseVerdicts(MemoryBufferRef File) {
  Verdicts All;
  std::vector<Verdict> List;
  if (Error Failure = VerdictsFormat.read(File, [&](const json::Value &Value,
                                                    json::Path Path) {
        MemberReader In(Value, Path);
        return In.optionalText("gpu", All.GPU) &&
               In.optionalText("driver", All.Driver) &&
               In.optionalText("nvcc", All.Nvcc) && In.map("verdicts", List);
      }))
    return Failure;
  for (const Verdict &Each : List)
    All.ByLine.emplace(Each.Line, Each);
  return All;
}

} // namespace cudatidy
