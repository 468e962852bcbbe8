#include "Analysis/Comparison.h"

using namespace llvm;

namespace cudatidy {

Comparison::Comparison(FormAlgebra &Forms, const ICmpInst &Inst,
                       const IndexForm &Left, const IndexForm &Right)
    : Comparison(Forms, Inst.getPredicate(), bitsOf(*Inst.getOperand(0)), Left,
                 Right) {}

Comparison::Comparison(FormAlgebra &Forms, CmpInst::Predicate Predicate,
                       unsigned Bits, IndexForm Left, IndexForm Right)
    : IsEquality(ICmpInst::isEquality(Predicate)),
      IsNegated(Predicate == CmpInst::ICMP_NE), Forms(&Forms) {
  const bool IsUnsigned = CmpInst::isUnsigned(Predicate);
  bool IsHuge = false;
  for (IndexForm *Side : {&Left, &Right}) {
    const int64_t Lowest = Forms.termRange(*Side).Low;
    if (Side->isConcrete())
      Side->Base = Forms.Threads.wrap(Side->Base, Bits, !IsUnsigned);
    IsHuge |= !isInt<58>(Side->Base.min()) || !isInt<58>(Side->Base.max());
    MayWrap |= IsUnsigned && Lowest > -Interval::Infinity &&
               Side->Base.min() < -Lowest;
  }
  MayWrap |= IsHuge;
  if (MayWrap && Left.isConcrete() && Right.isConcrete()) {
    const auto Holds = [&](int64_t A, int64_t B) {
      return -ICmpInst::compare(APInt(64, A), APInt(64, B), Predicate);
    };
    Difference = {Forms.Threads.apply(Left.Base, Right.Base, Predicate, Holds)};
    IsEquality = IsNegated = MayWrap = false;
    return;
  }
  if (ICmpInst::isGT(Predicate) || ICmpInst::isGE(Predicate))
    std::swap(Left, Right);
  Difference = Forms.subtract(Left, Right);
  if (CmpInst::isNonStrictPredicate(Predicate))
    Difference = Forms.add(Difference, {{-1}});
}

ThreadSet Comparison::holdsAt(int64_t Symbolic) const {
  const ThreadSet Holds =
      IsEquality
          ? Forms->Threads.within(Difference.Base, -Symbolic, -Symbolic)
          : Forms->Threads.within(Difference.Base, INT64_MIN, -Symbolic - 1);
  return IsNegated ? Forms->Threads.all() - Holds : Holds;
}

Truth Comparison::truth() const {
  ThreadFunctions &Threads = Forms->Threads;
  if (Difference.isConcrete() && !MayWrap) {
    const ThreadSet Holds = holdsAt(0);
    return {Holds, Threads.all() - Holds};
  }
  if (MayWrap)
    return {Threads.all(), Threads.all()};
  const Interval Symbolic = Forms->termRange(Difference);
  if (!IsEquality)
    return {holdsAt(Symbolic.Low), Threads.all() - holdsAt(Symbolic.High)};
  const int64_t Step =
      std::min<uint64_t>(Difference.termDivisor(), Interval::Infinity);
  const ThreadFn Residue = Threads.add(
      Difference.Base,
      Threads.multiply(Threads.floorDivide(Difference.Base, Step), {-Step}));
  const Truth Equal{
      Threads.within(Difference.Base, -Symbolic.High, -Symbolic.Low) &
          Threads.within(Residue, 0, 0),
      Threads.all()};
  return IsNegated ? !Equal : Equal;
}

ThreadFn Comparison::classes() const {
  ThreadFunctions &Threads = Forms->Threads;
  const Truth Outcome = truth();
  if (IsEquality || Difference.isConcrete())
    return Threads.select(IsNegated ? Outcome.MayFail : Outcome.MayHold,
                          Difference.Base, {Interval::Infinity / 4});
  return Threads.floorDivide(
      Difference.Base,
      std::min<uint64_t>(Difference.termDivisor(), Interval::Infinity));
}

std::optional<int64_t> Comparison::findSplit(const ThreadSet &Among) const {
  if (MayWrap || Among.empty())
    return std::nullopt;
  SmallVector<int64_t, 0> Values;
  for (unsigned Thread = 0; Thread < Forms->Threads.shape().threads(); ++Thread)
    if (Among.has(Thread))
      Values.push_back(Difference.Base.at(Thread));
  sort(Values);
  const int64_t Step =
      std::clamp<uint64_t>(Difference.termDivisor(), 1, Interval::Infinity);
  const Interval Range = Forms->termRange(Difference);
  // A little past the middle, so that a free boundary also splits a warp.
  for (const int64_t Boundary :
       {Values[std::min(Values.size() / 2 + 5, Values.size() - 1)],
        Values.back(), Values.front()})
    for (const int64_t Multiple : {divideFloorSigned(-Boundary, Step),
                                   divideCeilSigned(-Boundary, Step)}) {
      const int64_t Symbolic =
          std::clamp(Multiple * Step, Range.Low, Range.High);
      const ThreadSet Holds = holdsAt(Symbolic) & Among;
      if (!Holds.empty() && Holds != Among)
        return Symbolic;
    }
  return std::nullopt;
}

} // namespace cudatidy
