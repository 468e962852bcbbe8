#include "Report/Catalogue.h"
#include "Report/Fingerprint.h"
#include "Report/Formats.h"
#include "Report/Gaps.h"
#include "Report/JSONMembers.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using json::Array;
using json::Object;

namespace cudatidy {
namespace {

/// In a SARIF message `{0}` is a placeholder and `[a](b)` is a link, and both
/// occur in code.
Object message(StringRef Text) {
  bool LooksLikeLink = Text.contains("](");
  std::string Escaped;
  for (char C : asUnicode(Text)) {
    if (C == '{' || C == '}')
      Escaped += C;
    if (LooksLikeLink && (C == '[' || C == ']' || C == '\\'))
      Escaped += '\\';
    Escaped += C;
  }
  return Object{{"text", std::move(Escaped)}};
}

Object artifact(StringRef File) {
  std::string URI;
  for (char C : File) {
    if (isAlnum(C) || StringRef("/-._~").contains(C))
      URI += C;
    else
      URI += "%" + toHex(StringRef(&C, 1));
  }
  if (File.starts_with("/"))
    return Object{{"uri", "file://" + URI}};
  return Object{{"uri", std::move(URI)}, {"uriBaseId", "SRCROOT"}};
}

StringRef levelOf(StringRef Check) {
  return isCorrectnessCheck(Check) ? "warning" : "note";
}

Object rule(const CheckInfo &Check) {
  std::string Page = asUnicode(pageOf(Check));
  return Object{
      {"id", Check.Name},
      {"shortDescription", message(Check.Summary)},
      {"fullDescription", message(Check.Summary)},
      {"help", Object{{"text", Page}, {"markdown", Page}}},
      {"defaultConfiguration", Object{{"level", levelOf(Check.Name)}}},
      {"properties", Object{{"tags", Array{"cuda", nameOf(Check.Kind)}}}}};
}

class SarifWriter {
public:
  explicit SarifWriter(const Report &All) : All(All) {}

  Object result(const Finding &Found) {
    Object Primary = location(Found.Where);
    if (!Found.Kernel.empty())
      Primary["logicalLocations"] = Array{
          Object{{"name", asUnicode(Found.Kernel)}, {"kind", "function"}}};
    Object Result{
        {"ruleId", asUnicode(Found.Check)},
        {"level", Found.IsError ? "error" : levelOf(Found.Check)},
        {"message", message(Found.Message)},
        {"locations", Array{std::move(Primary)}},
        {"partialFingerprints", Object{{"cudaTidy/v1", Names.of(Found)}}},
        {"properties", Object{{"prediction", Object(Found.Prediction)}}}};
    if (const CheckInfo *Check = findCheck(Found.Check))
      Result["ruleIndex"] = Check - allChecks().data();
    if (!Found.Notes.empty())
      addNotes(Found, Result);
    if (Array Fixes = fixes(Found); !Fixes.empty())
      Result["fixes"] = std::move(Fixes);
    return Result;
  }

  Object invocation() const {
    Array Notifications;
    for (const Gap &Each : summariseCoverage(All).Gaps)
      Notifications.push_back(
          Object{{"descriptor", Object{{"id", CoverageRule}}},
                 {"level", "warning"},
                 {"message", message(Each.message())},
                 {"locations", Array{location(Each.Where)}}});
    for (const std::string &Remark : All.Remarks)
      Notifications.push_back(
          Object{{"level", "note"}, {"message", message(Remark)}});
    return Object{{"executionSuccessful", true},
                  {"toolExecutionNotifications", std::move(Notifications)}};
  }

private:
  Object location(const Position &Where) const {
    if (Where.File.empty())
      return {};
    Object Physical{{"artifactLocation", artifact(Where.File)}};
    if (Where.Line > 0)
      Physical["region"] =
          Object{{"startLine", Where.Line},
                 {"startColumn",
                  All.textColumn(Where.File, Where.Line, Where.Column)}};
    return Object{{"physicalLocation", std::move(Physical)}};
  }

  Object step(const Position &Where, StringRef Text) const {
    Object Location = location(Where);
    Location["message"] = message(Text);
    return Location;
  }

  /// Notes lead back from the fault; a flow leads to it. A remedy is no step.
  void addNotes(const Finding &Found, Object &Result) const {
    Array Related, Steps;
    for (auto [Index, Each] : enumerate(Found.Notes)) {
      Object Location = step(Each.Where, Each.Message);
      Location["id"] = Index + 1;
      Related.push_back(std::move(Location));
    }
    for (const Note &Each : reverse(Found.Notes))
      if (Each.Fix.empty() && Each.Where.Line > 0 && Each.Where != Found.Where)
        Steps.push_back(Object{{"location", step(Each.Where, Each.Message)}});
    Steps.push_back(Object{{"location", step(Found.Where, Found.Message)}});
    Result["relatedLocations"] = std::move(Related);
    Result["codeFlows"] = Array{Object{
        {"threadFlows", Array{Object{{"locations", std::move(Steps)}}}}}};
  }

  Array fixes(const Finding &Found) const {
    Array Fixes;
    auto Add = [&](const std::vector<Edit> &Fix, StringRef Text, bool IsSafe) {
      if (Fix.empty())
        return;
      json::Value Next = Object{{"description", message(Text)},
                                {"artifactChanges", changes(Fix)},
                                {"properties", Object{{"safe", IsSafe}}}};
      if (!is_contained(Fixes, Next))
        Fixes.push_back(std::move(Next));
    };
    Add(Found.Fix, "The fix that cuda-tidy --fix applies", true);
    for (const Note &Each : Found.Notes)
      Add(Each.Fix, Each.Message, false);
    return Fixes;
  }

  Array changes(const std::vector<Edit> &Fix) const {
    MapVector<StringRef, Array> ByFile;
    for (const Edit &Change : Fix) {
      Object Region{{"startLine", std::max(Change.Line, 1U)},
                    {"startColumn",
                     All.textColumn(Change.File, Change.Line, Change.Column)},
                    {"endLine", std::max(Change.EndLine, 1U)},
                    {"endColumn", All.textColumn(Change.File, Change.EndLine,
                                                 Change.EndColumn)}};
      ByFile[Change.File].push_back(Object{
          {"deletedRegion", std::move(Region)},
          {"insertedContent", Object{{"text", asUnicode(Change.Text)}}}});
    }
    Array Changes;
    for (auto &[File, Replacements] : ByFile)
      Changes.push_back(Object{{"artifactLocation", artifact(File)},
                               {"replacements", std::move(Replacements)}});
    return Changes;
  }

  const Report &All;
  Fingerprints Names;
};

Object driver() {
  Array Rules;
  for (const CheckInfo &Check : allChecks())
    Rules.push_back(rule(Check));
  return Object{{"name", "cuda-tidy"},
                {"semanticVersion", programVersion()},
                {"rules", std::move(Rules)},
                {"notifications",
                 Array{Object{{"id", CoverageRule},
                              {"shortDescription",
                               message("Code that was not fully analysed")}}}}};
}

} // namespace

void writeSarif(const Report &All, raw_ostream &Out) {
  SarifWriter Writer(All);
  json::OStream JSON(Out);
  auto Run = [&] {
    JSON.attribute("tool", Object{{"driver", driver()}});
    JSON.attribute("columnKind", "utf16CodeUnits");
    JSON.attribute(
        "originalUriBaseIds",
        Object{{"SRCROOT",
                Object{{"description", message("The project's root")}}}});
    JSON.attribute("invocations", Array{Writer.invocation()});
    JSON.attributeArray("results", [&] {
      for (const Finding &Found : All.Findings)
        JSON.value(Writer.result(Found));
    });
  };
  JSON.object([&] {
    JSON.attribute("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/"
                              "errata01/os/schemas/sarif-schema-2.1.0.json");
    JSON.attribute("version", "2.1.0");
    JSON.attributeArray("runs", [&] { JSON.object(Run); });
  });
  Out << '\n';
}

} // namespace cudatidy
