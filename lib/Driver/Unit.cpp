#include "Driver/Unit.h"
#include "Report/ResultsJSON.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {

void putTexts(json::Object &Object, StringRef Key,
              ArrayRef<std::string> Texts) {
  putText(Object, Key, join(Texts, StringRef("\0", 1)));
}

bool readTexts(MemberReader &Object, StringLiteral Key,
               std::vector<std::string> &Texts) {
  std::string Joined;
  if (!Object.text(Key, Joined))
    return false;
  if (!Joined.empty())
    for (const StringRef Text : split(Joined, '\0'))
      Texts.push_back(Text.str());
  return true;
}

json::Value toJSON(const UnitResult &Result) {
  json::Object Object{{"findings", Result.Findings},
                      {"outcome", Result.Outcome},

                      {"nameClash", Result.HasNameClash},
                      {"sharedInputs", Result.SharedInputs}};
  putTexts(Object, "entered", Result.Entered);
  putText(Object, "model", Result.Model);
  putText(Object, "badOption", Result.BadOption);
  return Object;
}

bool fromJSON(const json::Value &Value, UnitResult &Result, json::Path Path) {
  MemberReader Object(Value, Path);
  return Object && Object.map("findings", Result.Findings) &&
         Object.map("outcome", Result.Outcome) &&
         Object.map("nameClash", Result.HasNameClash) &&
         Object.map("sharedInputs", Result.SharedInputs) &&
         readTexts(Object, "entered", Result.Entered) &&
         Object.text("model", Result.Model) &&
         Object.text("badOption", Result.BadOption);
}

} // namespace cudatidy
