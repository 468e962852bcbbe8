#include "Report/Fingerprint.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JSONMembers.h"
#include "Report/ResultsJSON.h"
#include "Report/StoredFormat.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

constexpr StoredFormat FindingsFormat{"cuda-tidy-findings", 1, "findings file"};

static bool fromJSON(const json::Value &Value, Excerpt &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.text("file", Out.File) && In.count("line", Out.Line) &&
         In.text("text", Out.Text);
}

void writeJSON(const Report &All, raw_ostream &Out) {
  json::Value Value = toJSON(static_cast<const Results &>(All));
  json::Object &Top = *Value.getAsObject();
  Fingerprints Names;
  for (auto [Found, Written] : zip(All.Findings, *Top.getArray("findings")))
    (*Written.getAsObject())["fingerprint"] = Names.of(Found);
  json::Array Sources;
  for (const Excerpt &Run : shownSource(All)) {
    json::Object Object{{"line", Run.Line}};
    putText(Object, "file", Run.File);
    putText(Object, "text", Run.Text);
    Sources.push_back(std::move(Object));
  }
  Top["sources"] = std::move(Sources);
  Top["coverage"] = summariseCoverage(All);
  FindingsFormat.write(Top, Out);
}

Expected<Report> parseFindings(MemoryBufferRef File) {
  Report All;
  std::vector<Excerpt> Runs;
  if (Error Failure = FindingsFormat.read(
          File, [&](const json::Value &Value, json::Path Path) {
            return fromJSON(Value, static_cast<Results &>(All), Path) &&
                   MemberReader(Value, Path).mapOptional("sources", Runs);
          }))
    return Failure;
  for (Excerpt &Run : Runs)
    for (StringRef Line : split(Run.Text, '\n'))
      All.Sources[Run.File][Run.Line++] = Line;
  return All;
}

} // namespace cudatidy
