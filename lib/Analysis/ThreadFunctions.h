#ifndef CUDA_TIDY_ANALYSIS_THREADFUNCTIONS_H
#define CUDA_TIDY_ANALYSIS_THREADFUNCTIONS_H

#include "Cuda/Block.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/Hashing.h"
#include <deque>
#include <map>

namespace cudatidy {

/// One number for each thread of a block, not all equal.
struct ThreadTable {
  std::vector<int64_t> Values;
  int64_t Min = 0;
  int64_t Max = 0;
  /// Two lanes of one warp differ.
  bool VariesInWarp = false;
  /// The same lane differs between two warps.
  bool VariesAcrossWarps = false;
};

/// A known function of the thread index: Offset + Scale * Table[thread].
/// Tables are unique up to offset and scale, so `2 * tid + 1` and `tid` share
/// one, equal functions compare equal, and affine arithmetic takes O(1).
struct ThreadFn {
  int64_t Offset = 0;
  int64_t Scale = 0;
  const ThreadTable *Table = nullptr;

  bool isConstant() const { return !Table; }
  bool isZero() const { return !Table && !Offset; }
  int64_t at(unsigned Thread) const {
    return Table ? of(Table->Values[Thread]) : Offset;
  }
  int64_t min() const {
    return Table ? of(Scale > 0 ? Table->Min : Table->Max) : Offset;
  }
  int64_t max() const {
    return Table ? of(Scale > 0 ? Table->Max : Table->Min) : Offset;
  }
  /// A number that divides every value; 0 for the zero function.
  uint64_t divisor() const;
  bool operator==(const ThreadFn &) const = default;
  llvm::hash_code hash() const {
    return llvm::hash_combine(Offset, Scale, Table);
  }

private:
  int64_t of(int64_t Entry) const {
    return static_cast<uint64_t>(Offset) + static_cast<uint64_t>(Scale) * Entry;
  }
};

/// Arithmetic, modulo 2^64, on functions of the thread index of one block
/// shape. Results are remembered, so kernels with one shape share the work.
class ThreadFunctions {
public:
  explicit ThreadFunctions(BlockShape Shape);

  const BlockShape &shape() const { return Shape; }
  const ThreadSet &all() const { return All; }
  ThreadFn coordinate(unsigned Axis) const { return Coordinates[Axis]; }
  ThreadFn linear() const { return Linear; }
  size_t tableCount() const { return Tables.size(); }

  ThreadFn add(ThreadFn Left, ThreadFn Right);
  ThreadFn multiply(ThreadFn Left, ThreadFn Right);
  ThreadFn floorDivide(ThreadFn Left, int64_t Right);
  /// The value of the low Bits bits.
  ThreadFn wrap(ThreadFn Value, unsigned Bits, bool IsSigned);
  ThreadFn select(const ThreadSet &Chosen, ThreadFn IfChosen,
                  ThreadFn Otherwise);
  /// The threads whose value lies in [Low, High].
  ThreadSet within(ThreadFn Value, int64_t Low, int64_t High) const;

  /// Thread by thread. Combine must depend on nothing but its arguments and
  /// Key.
  template <class Combiner>
  ThreadFn apply(ThreadFn Left, ThreadFn Right, unsigned Key,
                 Combiner Combine) {
    if (Left.isConstant() && Right.isConstant())
      return {static_cast<int64_t>(Combine(Left.Offset, Right.Offset))};
    static const char Identity = 0;
    return tabulate(
        llvm::hash_combine(&Identity, Key, Left.hash(), Right.hash()),
        [&](unsigned Thread) {
          return Combine(Left.at(Thread), Right.at(Thread));
        });
  }

private:
  template <class Generator>
  ThreadFn tabulate(llvm::hash_code Key, Generator Generate) {
    if (const auto Found = Results.find(Key); Found != Results.end())
      return Found->second;
    std::vector<int64_t> Values(Shape.threads());
    for (unsigned Thread = 0; Thread < Values.size(); ++Thread)
      Values[Thread] = Generate(Thread);
    return Results[Key] = intern(std::move(Values));
  }
  ThreadFn intern(std::vector<int64_t> Values);

  BlockShape Shape;
  ThreadSet All;
  std::deque<ThreadTable> Tables;
  llvm::DenseMap<llvm::hash_code, const ThreadTable *> ByContent;
  llvm::DenseMap<llvm::hash_code, ThreadFn> Results;
  std::array<ThreadFn, 3> Coordinates;
  ThreadFn Linear;
};

/// The ThreadFunctions of each shape that a translation unit needs.
class ShapeCache {
public:
  ThreadFunctions &of(BlockShape Shape) {
    return Shapes.try_emplace(Shape, Shape).first->second;
  }
  /// Bounds the memory. Nothing that was handed out may still be in use.
  void trim();

private:
  std::map<BlockShape, ThreadFunctions> Shapes;
};

} // namespace cudatidy

#endif
