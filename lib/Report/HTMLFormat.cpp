#include "Report/Catalogue.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JSONMembers.h"
#include "Report/Priority.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/SHA256.h"

// The page is fixed text around one JSON value, which html/report.js draws.
using namespace llvm;
using json::Array;
using json::Object;

namespace cudatidy {
namespace {

Object verdictData(const Verdict &Each) {
  return Object{{"check", asUnicode(Each.Check)},
                {"file", asUnicode(Each.File)},
                {"line", Each.Line},
                {"verdict", asUnicode(Each.Outcome)},
                {"evidence", asUnicode(Each.Evidence)}};
}

Object messageData(const Report &All, const Position &Where, StringRef Message,
                   const std::vector<Edit> &Fix) {
  Object Data{{"file", asUnicode(Where.File)},
              {"line", Where.Line},
              {"column", All.textColumn(Where.File, Where.Line, Where.Column)},
              {"message", asUnicode(Message)}};
  Array Edits;
  for (const Edit &Change : Fix)
    Edits.push_back(Object{
        {"file", asUnicode(Change.File)},
        {"line", Change.Line},
        {"column", All.textColumn(Change.File, Change.Line, Change.Column)},
        {"endLine", Change.EndLine},
        {"endColumn",
         All.textColumn(Change.File, Change.EndLine, Change.EndColumn)},
        {"text", asUnicode(Change.Text)}});
  if (!Edits.empty())
    Data["fix"] = std::move(Edits);
  return Data;
}

Object findingData(const Report &All, const Finding &Found) {
  Object Data = messageData(All, Found.Where, Found.Message, Found.Fix);
  Array Notes, Ranges;
  for (const Note &Each : Found.Notes)
    Notes.push_back(messageData(All, Each.Where, Each.Message, Each.Fix));
  for (const LineRange &Range : linesToShow(Found))
    Ranges.push_back(Array{asUnicode(Range.File), Range.First, Range.Last});
  Data["check"] = asUnicode(Found.Check);
  Data["kernel"] = asUnicode(Found.Kernel);
  Data["waste"] = predictedWaste(Found);
  Data["prediction"] = Object(Found.Prediction);
  Data["notes"] = std::move(Notes);
  Data["ranges"] = std::move(Ranges);
  return Data;
}

void writeData(const Report &All, const std::optional<Verdicts> &Measured,
               json::OStream &JSON) {
  JSON.attribute("version", programVersion());
  JSON.attribute("coverage", summariseCoverage(All));
  JSON.attributeArray("remarks", [&] {
    for (const std::string &Remark : All.Remarks)
      JSON.value(asUnicode(Remark));
  });
  JSON.attributeArray("checks", [&] {
    for (const CheckInfo &Check : allChecks())
      JSON.value(Object{{"name", Check.Name},
                        {"kind", nameOf(Check.Kind)},
                        {"summary", Check.Summary}});
  });
  JSON.attributeArray("sources", [&] {
    for (const Excerpt &Run : shownSource(All))
      JSON.value(Array{asUnicode(Run.File), Run.Line, asUnicode(Run.Text)});
  });
  DenseSet<const Verdict *> Shown;
  JSON.attributeArray("findings", [&] {
    for (const Finding *Found : byPriority(All)) {
      Object Data = findingData(All, *Found);
      if (const Verdict *Own = Measured ? Measured->on(*Found) : nullptr) {
        Data["verdict"] = verdictData(*Own);
        Shown.insert(Own);
      }
      JSON.value(std::move(Data));
    }
  });
  if (!Measured)
    return;
  Array Missed;
  for (const Verdict &Each : make_second_range(Measured->ByLine))
    if (Each.Outcome == "missed" && !Shown.contains(&Each))
      Missed.push_back(verdictData(Each));
  JSON.attribute("measured", Object{{"gpu", asUnicode(Measured->GPU)},
                                    {"driver", asUnicode(Measured->Driver)},
                                    {"nvcc", asUnicode(Measured->Nvcc)},
                                    {"missed", std::move(Missed)}});
}

/// With no `<` in it, the data cannot end its element or open another.
void writeWithoutMarkup(StringRef Data, raw_ostream &Out) {
  interleave(split(Data, '<'), Out, "\\u003c");
}

} // namespace

void writeHTML(const Report &All, const std::optional<Verdicts> &Measured,
               raw_ostream &Out) {
  std::string Data;
  raw_string_ostream DataStream(Data);
  json::OStream JSON(DataStream);
  JSON.object([&] { writeData(All, Measured, JSON); });
  std::string Script =
      (embeddedFile("elements.js") + embeddedFile("witness.js") +
       embeddedFile("finding.js") + embeddedFile("report.js"))
          .str();

  // The page has slots such as @STYLE@.
  for (StringRef Part : split(embeddedFile("report.html"), '@')) {
    if (Part == "STYLE")
      Out << embeddedFile("report.css");
    else if (Part == "SCRIPT")
      Out << Script;
    else if (Part == "SCRIPT_HASH")
      Out << encodeBase64(SHA256::hash(arrayRefFromStringRef(Script)));
    else if (Part == "DATA")
      writeWithoutMarkup(Data, Out);
    else
      Out << Part;
  }
}

} // namespace cudatidy
