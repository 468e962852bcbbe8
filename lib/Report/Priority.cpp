#include "Report/Priority.h"
#include "Report/Catalogue.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {

double predictedWaste(const Finding &Found) {
  auto Ratio = [&](StringRef Actual, StringRef Ideal) {
    double Divisor = Found.Prediction.getNumber(Ideal).value_or(0);
    return Divisor >= 1
               ? Found.Prediction.getNumber(Actual).value_or(0) / Divisor
               : 0;
  };
  // A split warp runs both arms.
  if (double Split = Ratio("splitWarps", "warps"); Split > 0)
    return 1 + Split;
  return std::max(Ratio("sectors", "idealSectors"),
                  Ratio("passes", "idealPasses"));
}

std::vector<const Finding *> byPriority(const Results &All) {
  std::vector<std::tuple<size_t, double, const Finding *>> Ranked;
  for (const Finding &Found : All.Findings) {
    size_t Rank = isCorrectnessCheck(Found.Check)
                      ? findCheck(Found.Check) - allChecks().data()
                      : allChecks().size();
    Ranked.emplace_back(Rank, -predictedWaste(Found), &Found);
  }
  sort(Ranked);
  std::vector<const Finding *> Order;
  Order.reserve(Ranked.size());
  for (const auto &Each : Ranked)
    Order.push_back(std::get<const Finding *>(Each));
  return Order;
}

} // namespace cudatidy
