#include "Report/Summary.h"
#include "Report/Gaps.h"
#include "Report/Printable.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include <map>
#include <set>

using namespace llvm;

namespace cudatidy {
namespace {

constexpr size_t MaxReasons = 10;

std::string describe(const Tally &Counts, StringRef Noun) {
  std::string Text = counted(Counts.total(), Noun);
  if (Counts.Analysed == Counts.total())
    return Text + " analysed";
  return Text + ": " + utostr(Counts.Analysed) + " analysed, " +
         utostr(Counts.Partial) + " partial, " + utostr(Counts.Lost) + " lost";
}

void writeReasons(const std::vector<Gap> &Gaps, raw_ostream &Out) {
  std::map<std::pair<StringRef, StringRef>, std::vector<const Gap *>> ByReason;
  for (const Gap &Each : Gaps)
    ByReason[{Each.Reason, Each.Remedy}].push_back(&Each);
  auto Groups = to_vector(make_second_range(ByReason));
  sort(Groups, [](const auto &A, const auto &B) {
    return std::pair(B.size(), A.front()) < std::pair(A.size(), B.front());
  });
  Out << "Not fully analysed:\n";
  for (const auto &Group : ArrayRef(Groups).take_front(MaxReasons)) {
    const Gap &First = *Group.front();
    Out << format_decimal(Group.size(), 7) << "  " << printable(First.Reason)
        << " (" << describe(First.Where);
    if (Group.size() > 1)
      Out << " and " << Group.size() - 1 << " more";
    Out << ")\n";
    if (!First.Remedy.empty())
      Out.indent(9) << "to mend: " << printable(First.Remedy) << '\n';
  }
  if (Groups.size() > MaxReasons)
    Out.indent(9) << "and "
                  << counted(Groups.size() - MaxReasons, "more reason")
                  << "; the output lists every gap\n";
}

} // namespace

void writeSummary(const Results &All, raw_ostream &Out) {
  CoverageSummary Covered = summariseCoverage(All);
  std::map<StringRef, unsigned> ByCheck;
  for (const Finding &Found : All.Findings)
    ++ByCheck[Found.Check];
  std::set<StringRef> Architectures;
  for (const FileResult &File : All.Files)
    if (!File.Architecture.empty())
      Architectures.insert(File.Architecture);

  Out << "cuda-tidy: " << counted(All.Findings.size(), "finding") << "; "
      << describe(Covered.Files, "file") << "; "
      << describe(Covered.Kernels, "kernel");
  if (!Architectures.empty())
    Out << " (" << printable(join(Architectures, ", ")) << ')';
  if (All.Part)
    Out << "; shard " << All.Part->Index << " of " << All.Part->Count;
  Out << '\n';
  for (const auto &[Check, Count] : ByCheck)
    Out << format_decimal(Count, 7) << "  " << printable(Check) << '\n';
  if (!Covered.Gaps.empty())
    writeReasons(Covered.Gaps, Out);
  for (const std::string &Remark : All.Remarks)
    Out << "note: " << printable(Remark) << '\n';
}

} // namespace cudatidy
