#include "Driver/Commands/Architecture.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

struct Generation {
  unsigned Number;
  /// Whether there is an `a` variant, with features that later ones lack.
  bool HasSpecific = false;
};

constexpr Generation Generations[] = {
    {50},        {52},        {53},       {60},        {61},        {62},
    {70},        {72},        {75},       {80},        {86},        {87},
    {88},        {89},        {90, true}, {100, true}, {101, true}, {103, true},
    {110, true}, {120, true}, {121, true}};

} // namespace

std::optional<std::string> parseArchitecture(StringRef Name) {
  if (Name == "native")
    return DefaultArchitecture.str();
  if (Name == "all" || Name == "all-major")
    return "sm_120";
  unsigned Number = 0;
  if (!(Name.consume_front("sm_") || Name.consume_front("compute_") ||
        Name.consume_front("lto_")) ||
      Name.consumeInteger(10, Number) || !is_contained({"", "a", "f"}, Name))
    return std::nullopt;
  Generation Nearest = Generations[0];
  for (Generation Known : Generations)
    if (Known.Number <= Number)
      Nearest = Known;
  const bool Specific = !Name.empty() && Nearest.HasSpecific;
  return "sm_" + std::to_string(Nearest.Number) + (Specific ? "a" : "");
}

std::vector<std::string> orderArchitectures(ArrayRef<std::string> Names) {
  if (Names.empty())
    return {DefaultArchitecture.str()};
  std::vector<std::string> Ordered = Names.vec();
  sort(Ordered,
       [](StringRef A, StringRef B) { return A.compare_numeric(B) < 0; });
  Ordered.erase(unique(Ordered), Ordered.end());
  return Ordered;
}

} // namespace cudatidy
