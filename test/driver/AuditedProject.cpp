#include "AuditedProject.h"

using namespace llvm;

namespace cudatidy {
namespace {

Texts membersOf(const json::Value &Report, StringRef List, StringRef Path) {
  Texts Found;
  if (const json::Object *Object = Report.getAsObject())
    for (const json::Value &Item : *Object->getArray(List))
      Found.push_back(at(Item, Path));
  return Found;
}

} // namespace

std::string barrierUnder(StringRef Condition, StringRef Name) {
  return ("__global__ void " + Name + "() { if (" + Condition +
          ") __syncthreads(); }\n")
      .str();
}

Texts Audited::findings() const {
  Texts Places = membersOf(Report, "findings", "file");
  for (auto [Place, Line] : zip(Places, membersOf(Report, "findings", "line")))
    Place += ":" + Line;
  return Places;
}

Texts Audited::ofFiles(StringRef Path) const {
  return membersOf(Report, "files", Path);
}

Audited AuditedProject::audit(StringRef Arguments) const {
  Audited Run{shell(
      ("cuda-tidy -j2 --format=json --cuda-path=none " + Arguments).str())};
  if (!Run.Out.empty())
    Run.Report = parsed(Run.Out);
  return Run;
}

} // namespace cudatidy
