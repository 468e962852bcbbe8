#include "Analysis/ThreadFunctions.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/xxhash.h"
#include <numeric>

using namespace llvm;

namespace cudatidy {
namespace {

/// Small enough that sums cannot overflow, which would spoil min() and max().
bool isSmall(ThreadFn Value) {
  return isInt<60>(Value.min()) && isInt<60>(Value.max()) &&
         isInt<60>(Value.Offset);
}

} // namespace

uint64_t ThreadFn::divisor() const {
  return std::gcd(AbsoluteValue(Offset), AbsoluteValue(Scale));
}

ThreadFunctions::ThreadFunctions(BlockShape Shape)
    : Shape(Shape), All(ThreadSet::firstN(Shape.threads())) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Coordinates[Axis] = tabulate(hash_value(Axis), [&](unsigned Thread) {
      return Shape.coordinate(Thread, Axis);
    });
  Linear = tabulate(hash_value(3), [](unsigned Thread) { return Thread; });
}

ThreadFn ThreadFunctions::intern(std::vector<int64_t> Values) {
  const auto [Min, Max] = std::ranges::minmax(Values);
  if (Min == Max)
    return {Min};
  ThreadFn Result{0, 1};
  if (isInt<60>(Min) && isInt<60>(Max)) {
    Result.Offset = Values.front();
    int64_t Step = 0;
    for (size_t Thread = 1; Thread < Values.size() && std::abs(Step) != 1;
         ++Thread) {
      const int64_t Distance = Values[Thread] - Result.Offset;
      if (!Step || Distance % Step)
        Step = Step ? std::gcd(Step, Distance) * (Step < 0 ? -1 : 1) : Distance;
    }
    Result.Scale = Step;
    for (int64_t &Value : Values)
      Value -= Result.Offset;
    if (Step != 1)
      for (int64_t &Value : Values)
        Value /= Step;
  }
  const ArrayRef Bytes(reinterpret_cast<const uint8_t *>(Values.data()),
                       Values.size() * sizeof(int64_t));
  const ThreadTable *&Unique = ByContent[hash_code(xxh3_64bits(Bytes))];
  if (!Unique) {
    ThreadTable &Table = Tables.emplace_back();
    Table.Min = std::ranges::min(Values);
    Table.Max = std::ranges::max(Values);
    for (size_t Thread = 0; Thread < Values.size(); ++Thread) {
      Table.VariesInWarp |=
          Values[Thread] != Values[Thread - Thread % WarpSize];
      Table.VariesAcrossWarps |= Values[Thread] != Values[Thread % WarpSize];
    }
    Table.Values = std::move(Values);
    Unique = &Table;
  }
  Result.Table = Unique;
  return Result;
}

ThreadFn ThreadFunctions::add(ThreadFn Left, ThreadFn Right) {
  const auto Sum = [](uint64_t A, uint64_t B) { return A + B; };
  if (!isSmall(Left) || !isSmall(Right))
    return apply(Left, Right, 0, Sum);
  ThreadFn Result{0, Left.Scale + Right.Scale,
                  Left.Table ? Left.Table : Right.Table};
  if (Left.Table && Right.Table && Left.Table != Right.Table)
    Result = apply({0, Left.Scale, Left.Table}, {0, Right.Scale, Right.Table},
                   0, Sum);
  Result.Offset += Left.Offset + Right.Offset;
  return Result.Scale ? Result : ThreadFn{Result.Offset};
}

ThreadFn ThreadFunctions::multiply(ThreadFn Left, ThreadFn Right) {
  if (Left.isConstant())
    std::swap(Left, Right);
  if (Right.isZero())
    return {};
  if (Right.isConstant() && isInt<24>(Right.Offset) && isInt<36>(Left.min()) &&
      isInt<36>(Left.max()))
    return {Left.Offset * Right.Offset, Left.Scale * Right.Offset, Left.Table};
  return apply(Left, Right, 0, [](uint64_t A, uint64_t B) { return A * B; });
}

ThreadFn ThreadFunctions::floorDivide(ThreadFn Left, int64_t Right) {
  if (Left.Scale % Right == 0 && Left.Offset % Right == 0)
    return {Left.Offset / Right, Left.Scale / Right, Left.Table};
  if (const int64_t Lowest = divideFloorSigned(Left.min(), Right);
      Lowest == divideFloorSigned(Left.max(), Right))
    return {Lowest};
  return apply(Left, {Right}, 0,
               [](int64_t A, int64_t B) { return divideFloorSigned(A, B); });
}

ThreadFn ThreadFunctions::wrap(ThreadFn Value, unsigned Bits, bool IsSigned) {
  const auto Wrap = [&](int64_t Number, int64_t) -> int64_t {
    return IsSigned ? SignExtend64(Number, Bits)
                    : Number & maskTrailingOnes<uint64_t>(Bits);
  };
  if (Wrap(Value.min(), 0) == Value.min() &&
      Wrap(Value.max(), 0) == Value.max())
    return Value;
  return apply(Value, {}, 2 * Bits + IsSigned, Wrap);
}

ThreadFn ThreadFunctions::select(const ThreadSet &Chosen, ThreadFn IfChosen,
                                 ThreadFn Otherwise) {
  if (IfChosen == Otherwise || Chosen == All)
    return IfChosen;
  if (Chosen.empty())
    return Otherwise;
  const uint64_t Members = xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(&Chosen), sizeof(Chosen)));
  return tabulate(
      hash_combine(Members, IfChosen.hash(), Otherwise.hash()),
      [&](unsigned Thread) {
        return (Chosen.has(Thread) ? IfChosen : Otherwise).at(Thread);
      });
}

ThreadSet ThreadFunctions::within(ThreadFn Value, int64_t Low,
                                  int64_t High) const {
  if (Value.min() >= Low && Value.max() <= High)
    return All;
  ThreadSet Result;
  if (Value.max() < Low || Value.min() > High)
    return Result;
  for (unsigned First = 0, Threads = Shape.threads(); First < Threads;
       First += WarpSize) {
    uint32_t Lanes = 0;
    for (unsigned Lane = 0; Lane < std::min(WarpSize, Threads - First);
         ++Lane) {
      const int64_t Own = Value.at(First + Lane);
      Lanes |= static_cast<uint32_t>(Own >= Low && Own <= High) << Lane;
    }
    Result.setLanes(First / WarpSize, Lanes);
  }
  return Result;
}

void ShapeCache::trim() {
  constexpr size_t MaxEntries = 4'000'000;
  size_t Entries = 0;
  for (const auto &[Shape, Functions] : Shapes)
    Entries += Functions.tableCount() * Shape.threads();
  if (Entries > MaxEntries)
    Shapes.clear();
}

} // namespace cudatidy
