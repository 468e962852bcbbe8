#include "Report/ResultsJSON.h"
#include "Report/JSONMembers.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr std::pair<Coverage, StringLiteral> CoverageNames[] = {
    {Coverage::Analysed, "analysed"},
    {Coverage::Partial, "partial"},
    {Coverage::Lost, "lost"}};

void putIfAny(json::Object &Object, StringRef Key, StringRef Text) {
  if (!Text.empty())
    putText(Object, Key, Text);
}

template <typename T>
void putIfAny(json::Object &Object, StringRef Key, const std::vector<T> &List) {
  if (!List.empty())
    Object[Key] = json::Array(List);
}

json::Object objectAt(const Position &Where) {
  json::Object Object{{"line", Where.Line}, {"column", Where.Column}};
  putText(Object, "file", Where.File);
  return Object;
}

template <typename T> void putCoverage(json::Object &Object, const T &Result) {
  Object["state"] = Result.State;
  putIfAny(Object, "reason", Result.Reason);
  putIfAny(Object, "remedy", Result.Remedy);
}

template <typename T> bool getCoverage(MemberReader &In, T &Result) {
  return In.map("state", Result.State) &&
         In.optionalText("reason", Result.Reason) &&
         In.optionalText("remedy", Result.Remedy);
}

} // namespace

json::Value toJSON(const Edit &Change) {
  json::Object Object{{"offset", Change.Offset}, {"length", Change.Length}};
  putText(Object, "file", Change.File);
  putText(Object, "text", Change.Text);
  if (Change.Line)
    Object["range"] = json::Object{{"line", Change.Line},
                                   {"column", Change.Column},
                                   {"endLine", Change.EndLine},
                                   {"endColumn", Change.EndColumn}};
  return Object;
}

bool fromJSON(const json::Value &Value, Edit &Out, json::Path Path) {
  MemberReader In(Value, Path);
  if (!In || !In.text("file", Out.File) || !In.count("offset", Out.Offset) ||
      !In.count("length", Out.Length) || !In.text("text", Out.Text))
    return false;
  const json::Value *Range = Value.getAsObject()->get("range");
  if (!Range)
    return true;
  MemberReader Ends(*Range, Path.field("range"));
  return Ends && Ends.count("line", Out.Line) &&
         Ends.count("column", Out.Column) &&
         Ends.count("endLine", Out.EndLine) &&
         Ends.count("endColumn", Out.EndColumn);
}

json::Value toJSON(const Note &Remark) {
  json::Object Object = objectAt(Remark.Where);
  putText(Object, "message", Remark.Message);
  putIfAny(Object, "fix", Remark.Fix);
  return Object;
}

bool fromJSON(const json::Value &Value, Note &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.position(Out.Where) && In.text("message", Out.Message) &&
         In.mapOptional("fix", Out.Fix);
}

json::Value toJSON(const Anchor &Identity) {
  return json::Object{{"function", asUnicode(Identity.Function)},
                      {"code", asUnicode(Identity.Code)},
                      {"hash", Identity.Hash},
                      {"context", Identity.Context}};
}

bool fromJSON(const json::Value &Value, Anchor &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.map("function", Out.Function) && In.map("code", Out.Code) &&
         In.map("hash", Out.Hash) && In.map("context", Out.Context);
}

json::Value toJSON(const Finding &Found) {
  json::Object Object = objectAt(Found.Where);
  putText(Object, "check", Found.Check);
  putText(Object, "message", Found.Message);
  putText(Object, "kernel", Found.Kernel);
  Object["prediction"] = json::Object(Found.Prediction);
  putIfAny(Object, "notes", Found.Notes);
  putIfAny(Object, "fix", Found.Fix);
  if (Found.IsError)
    Object["error"] = true;
  if (!Found.Identity.Hash.empty())
    Object["anchor"] = Found.Identity;
  return Object;
}

bool fromJSON(const json::Value &Value, Finding &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.text("check", Out.Check) && In.position(Out.Where) &&
         In.text("message", Out.Message) &&
         In.optionalText("kernel", Out.Kernel) &&
         In.optionalObject("prediction", Out.Prediction) &&
         In.mapOptional("notes", Out.Notes) && In.mapOptional("fix", Out.Fix) &&
         In.mapOptional("error", Out.IsError) &&
         In.mapOptional("anchor", Out.Identity);
}

json::Value toJSON(Coverage State) {
  return CoverageNames[std::to_underlying(State)].second;
}

bool fromJSON(const json::Value &Value, Coverage &Out, json::Path Path) {
  for (const auto &[State, Name] : CoverageNames)
    if (Value.getAsString() == Name) {
      Out = State;
      return true;
    }
  Path.report("expected 'analysed', 'partial' or 'lost'");
  return false;
}

json::Value toJSON(const KernelResult &Kernel) {
  json::Object Object = objectAt(Kernel.Where);
  putText(Object, "name", Kernel.Name);
  if (!Kernel.IsKernel)
    Object["isKernel"] = false;
  putCoverage(Object, Kernel);
  return Object;
}

bool fromJSON(const json::Value &Value, KernelResult &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.text("name", Out.Name) && In.position(Out.Where) &&
         In.mapOptional("isKernel", Out.IsKernel) && getCoverage(In, Out);
}

json::Value toJSON(const FileResult &File) {
  json::Object Object;
  putText(Object, "file", File.File);
  putIfAny(Object, "architecture", File.Architecture);
  putCoverage(Object, File);
  putIfAny(Object, "kernels", File.Kernels);
  return Object;
}

bool fromJSON(const json::Value &Value, FileResult &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.text("file", Out.File) &&
         In.optionalText("architecture", Out.Architecture) &&
         getCoverage(In, Out) && In.mapOptional("kernels", Out.Kernels);
}

json::Value toJSON(const Shard &Part) {
  return json::Object{{"index", Part.Index}, {"count", Part.Count}};
}

bool fromJSON(const json::Value &Value, Shard &Out, json::Path Path) {
  MemberReader In(Value, Path);
  if (!In || !In.count("index", Out.Index) || !In.count("count", Out.Count))
    return false;
  return (Out.Index >= 1 && Out.Index <= Out.Count) ||
         In.fail("index", "expected a number from 1 to the count");
}

json::Value toJSON(const Results &All) {
  json::Array Remarks;
  for (const std::string &Remark : All.Remarks)
    Remarks.push_back(asUnicode(Remark));
  json::Object Object{{"findings", json::Array(All.Findings)},
                      {"files", json::Array(All.Files)},
                      {"remarks", std::move(Remarks)}};
  if (All.Part)
    Object["shard"] = *All.Part;
  return Object;
}

bool fromJSON(const json::Value &Value, Results &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.map("findings", Out.Findings) && In.map("files", Out.Files) &&
         In.mapOptional("remarks", Out.Remarks) && In.map("shard", Out.Part);
}

} // namespace cudatidy
