#include "Driver/Preamble.h"

using namespace llvm;

namespace cudatidy {

json::Value toJSON(const PreambleSummary &Summary) {
  json::Object Object{{"declarations", Summary.Declarations}};
  putTexts(Object, "entered", Summary.Includes.Entered);
  putTexts(Object, "missing", Summary.Includes.Missing);
  putTexts(Object, "searched", Summary.Includes.Searched);
  return Object;
}

bool fromJSON(const json::Value &Value, PreambleSummary &Summary,
              json::Path Path) {
  MemberReader Object(Value, Path);
  return Object && Object.map("declarations", Summary.Declarations) &&
         readTexts(Object, "entered", Summary.Includes.Entered) &&
         readTexts(Object, "missing", Summary.Includes.Missing) &&
         readTexts(Object, "searched", Summary.Includes.Searched);
}

std::vector<const Preamble *> Preamble::chain() const {
  std::vector<const Preamble *> Chain;
  for (const Preamble *Link = this; Link; Link = Link->Parent)
    Chain.insert(Chain.begin(), Link);
  return Chain;
}

std::string Preamble::virtualPath() const {
  return (PreambleRoot + "/" + Key + ".pch").str();
}

std::string Preamble::source() const {
  std::string Text;
  for (const SharedHeader &Header : Headers)
    Text += "#include <" + Header.Name + ">\n";
  return Text;
}

} // namespace cudatidy
