#include "Analysis/PathConstraints.h"

using namespace llvm;

namespace cudatidy {

std::optional<ThreadSet> PathConstraints::decide(FormAlgebra &Forms,
                                                 const Comparison &Test,
                                                 const ThreadSet &Among,
                                                 bool Wanted) {
  const IndexForm &Difference = Test.Difference;
  const ThreadFn Base = Difference.Base;
  if ((Test.IsEquality && !Base.isConstant()) || !isInt<48>(Base.min()) ||
      !isInt<48>(Base.max()) || !isUInt<32>(Difference.termDivisor()))
    return std::nullopt;
  // The symbolic part is Factor * Unit, and the bounds are kept on Unit.
  const int64_t Factor =
      Difference.termDivisor() *
      (Difference.Terms.front().Coefficient.Offset < 0 ? -1 : 1);
  SmallVector<Term, 4> Unit(Difference.Terms);
  for (Term &Each : Unit) {
    Each.Coefficient.Offset /= Factor;
    Mentioned.insert_range(Each.Symbols);
  }
  Interval &Known =
      Bounds
          .try_emplace(IndexForm{{}, Unit}.hash(), Forms.termRange({{}, Unit}))
          .first->second;
  const auto HoldsAt = [&](int64_t Value) {
    constexpr int64_t Far = int64_t(1) << 30;
    return Test.holdsAt(std::clamp(Value, -Far << 1, Far << 1) * Factor);
  };

  Interval Goal;
  if (Test.IsEquality) {
    const int64_t Root = -Base.Offset / Factor;
    if (Wanted != Test.IsNegated)
      Goal = {Root, Root};
    else if (Known.High > Root)
      Goal.Low = Root + 1;
    else
      Goal.High = Root - 1;
  } else if (const int64_t Limit = Wanted ? -Base.max() - 1 : -Base.min();
             Wanted == (Factor > 0)) {
    Goal.High = divideFloorSigned(Limit, Factor);
  } else {
    Goal.Low = divideCeilSigned(Limit, Factor);
  }
  if (Goal.Low <= Known.High && Known.Low <= Goal.High) {
    Known = {std::max(Known.Low, Goal.Low), std::min(Known.High, Goal.High)};
    if (Test.IsEquality)
      return HoldsAt(Known.Low);
    return Wanted ? Among : ThreadSet();
  }
  const int64_t Nearest = Goal.Low > Known.High ? Known.High : Known.Low;
  if ((HoldsAt(Known.Low) & Among) != (HoldsAt(Known.High) & Among))
    Known = {Nearest, Nearest};
  return HoldsAt(Nearest);
}

} // namespace cudatidy
