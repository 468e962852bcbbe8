#ifndef CUDA_TIDY_CUDA_OP_H
#define CUDA_TIDY_CUDA_OP_H

#include <cstdint>

namespace cudatidy {

/// Everything that a kernel can do beyond arithmetic. The comments give the
/// operands of the call that stands for it in the IR.
enum class Op : uint8_t {
  None,
  Branch,

  ThreadIdx,
  LinearThread,
  BlockIdx,
  BlockDim,
  GridDim,

  /// A kernel's parameter, or one scalar of it.
  Argument,
  /// A parameter of a device function whose callers are out of sight.
  CallerValue,
  /// A constant of a template that is not instantiated.
  TemplateConstant,
  /// A value that the block shares.
  Uniform,
  /// Data that differs from thread to thread.
  PerThread,
  Unknown,
  /// (inputs...): a function of its operands alone.
  Pure,
  Clock,

  Load,
  Store,
  /// (address, inputs...): a read-modify-write.
  Atomic,

  BlockBarrier,
  /// (predicate): a barrier whose result the block shares.
  BlockVote,
  /// (scratch): a CUB collective with barriers inside.
  BlockCollective,
  /// (tile size, or 0 for a block): resolved once the group is known.
  GroupBarrier,
  /// Ordering that the model does not follow: counted barriers, mbarriers.
  OtherBarrier,

  /// (mask)
  WarpBarrier,
  /// (mask, value, lane or distance, width)
  ShuffleIndex,
  ShuffleUp,
  ShuffleDown,
  ShuffleXor,
  /// (mask, value): the named lanes share the result.
  WarpVote,
  /// (mask, value): each lane has its own result.
  WarpMatch,
  ActiveMask,

  Fence,
  Sleep,
  /// (value): a store to a volatile local variable.
  Pin,
  /// (inputs...): an effect that the compiler keeps, such as volatile asm.
  Effect,
  /// (inputs...): code that the model cannot see.
  Opaque,
  Trap,
  Exit,
};

/// How far an ordering reaches.
enum class Scope : uint8_t { Block, Device };

enum class Ordering : uint8_t {
  Plain,
  /// With a cache hint, such as __ldg or ld.cg.
  Hinted,
  Volatile,
  Atomic,
};

enum class MemorySpace : uint8_t { Unknown, Local, Shared, Global, Constant };

constexpr bool isBlockBarrier(Op Kind) {
  return Kind == Op::BlockBarrier || Kind == Op::BlockVote ||
         Kind == Op::BlockCollective;
}
constexpr bool isShuffle(Op Kind) {
  return Kind >= Op::ShuffleIndex && Kind <= Op::ShuffleXor;
}
constexpr bool takesMask(Op Kind) {
  return Kind >= Op::WarpBarrier && Kind <= Op::WarpMatch;
}
constexpr bool isAccess(Op Kind) {
  return Kind >= Op::Load && Kind <= Op::Atomic;
}
constexpr bool isWrite(Op Kind) {
  return Kind == Op::Store || Kind == Op::Atomic;
}
constexpr bool synchronizes(Op Kind) {
  return Kind >= Op::BlockBarrier && Kind <= Op::WarpMatch;
}

/// An operation with the details that tell its forms apart.
struct Operation {
  Op Kind = Op::None;
  Scope Reach = Scope::Block;
  Ordering Order = Ordering::Plain;
  /// Of a register: 0 to 2 for x to z.
  uint8_t Axis = 0;
  /// Roughly how many machine instructions it takes.
  uint8_t Cost = 1;
  /// A matrix instruction, which has no mask and no meaning for part of a warp.
  bool NeedsWholeWarp = false;
};

/// The cost of what takes a routine of its own, such as a sine.
constexpr uint8_t HeavyCost = 20;

} // namespace cudatidy

#endif
