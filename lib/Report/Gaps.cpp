#include "Report/Gaps.h"
#include "Report/JSONMembers.h"
#include "Report/ResultsJSON.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;

namespace cudatidy {
namespace {

auto keyOf(const Gap &Each) {
  return std::tie(Each.Where.File, Each.Where.Line, Each.Where.Column,
                  Each.Subject, Each.Architecture, Each.Reason, Each.Remedy,
                  Each.State);
}

void addFiles(const Results &All, CoverageSummary &Summary) {
  std::map<StringRef, Coverage> Worst;
  for (const FileResult &File : All.Files) {
    Worst[File.File] = std::max(Worst[File.File], File.State);
    bool KernelsSayWhy =
        File.Reason.empty() && any_of(File.Kernels, [](const auto &Kernel) {
          return Kernel.State != Coverage::Analysed;
        });
    if (File.State != Coverage::Analysed && !KernelsSayWhy)
      Summary.Gaps.push_back({{File.File},
                              "this file",
                              File.Architecture,
                              File.State,
                              File.Reason,
                              File.Remedy});
  }
  for (Coverage State : make_second_range(Worst))
    Summary.Files.add(State);
}

void addKernels(const Results &All, CoverageSummary &Summary) {
  // Each unit may have its own instantiations, so one that is whole does not
  // vouch for another.
  std::map<std::tuple<StringRef, unsigned, StringRef>,
           std::pair<StringRef, const KernelResult *>>
      ByPlace;
  for (const FileResult &File : All.Files)
    for (const KernelResult &Kernel : File.Kernels)
      if (auto &Known =
              ByPlace[{Kernel.Where.File, Kernel.Where.Line, Kernel.Name}];
          !Known.second || Kernel.State > Known.second->State)
        Known = {File.Architecture, &Kernel};
  for (const auto &[Architecture, Worst] : make_second_range(ByPlace)) {
    if (Worst->IsKernel)
      Summary.Kernels.add(Worst->State);
    if (Worst->State != Coverage::Analysed)
      Summary.Gaps.push_back(
          {Worst->Where,
           (Worst->IsKernel ? "kernel '" : "device function '") + Worst->Name +
               "'",
           Architecture.str(), Worst->State, Worst->Reason, Worst->Remedy});
  }
}

} // namespace

std::string Gap::message() const {
  std::string Text =
      Subject + (State == Coverage::Lost ? " was not analysed"
                                         : " was only partly analysed");
  if (!Architecture.empty())
    Text += " for " + Architecture;
  if (!Reason.empty())
    Text += ": " + Reason;
  if (!Remedy.empty())
    Text += "; " + Remedy;
  return Text;
}

void Tally::add(Coverage State) {
  Analysed += State == Coverage::Analysed;
  Partial += State == Coverage::Partial;
  Lost += State == Coverage::Lost;
}

CoverageSummary summariseCoverage(const Results &All) {
  CoverageSummary Summary;
  addFiles(All, Summary);
  addKernels(All, Summary);
  std::vector<Gap> &Gaps = Summary.Gaps;
  sort(Gaps, [](const Gap &A, const Gap &B) { return keyOf(A) < keyOf(B); });
  Gaps.erase(unique(Gaps, [](const Gap &A,
                             const Gap &B) { return keyOf(A) == keyOf(B); }),
             Gaps.end());
  return Summary;
}

json::Value toJSON(const CoverageSummary &Summary) {
  auto Counts = [](const Tally &Each) {
    return json::Object{{"analysed", Each.Analysed},
                        {"partial", Each.Partial},
                        {"lost", Each.Lost}};
  };
  json::Array Gaps;
  for (const Gap &Each : Summary.Gaps)
    Gaps.push_back(json::Object{{"file", asUnicode(Each.Where.File)},
                                {"line", Each.Where.Line},
                                {"state", Each.State},
                                {"message", asUnicode(Each.message())}});
  return json::Object{{"files", Counts(Summary.Files)},
                      {"kernels", Counts(Summary.Kernels)},
                      {"gaps", std::move(Gaps)}};
}

} // namespace cudatidy
