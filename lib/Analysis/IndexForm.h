#ifndef CUDA_TIDY_ANALYSIS_INDEXFORM_H
#define CUDA_TIDY_ANALYSIS_INDEXFORM_H

#include "Analysis/ThreadFunctions.h"
#include "Cuda/Interval.h"
#include "Cuda/Launches.h"
#include "Lowering/LoweredKernel.h"
#include "llvm/Support/Allocator.h"

namespace cudatidy {

/// A value that is not known, but can be told from others.
struct Symbol {
  enum KindType : uint8_t {
    /// Varies between threads just as Source does.
    Opaque,
    BlockIndex,
    /// How often Scope has gone round.
    Iteration,
    /// The same for all threads, whatever Source does.
    Shared,
  };
  KindType Kind = Opaque;
  const llvm::Value *Source = nullptr;
  /// The innermost loop in which it can change.
  const llvm::Loop *Scope = nullptr;
  Interval Range;
};

/// Numbers of symbols, largest first; 0 fills the rest.
using Monomial = std::array<uint32_t, 3>;

struct Term {
  Monomial Symbols = {};
  ThreadFn Coefficient;

  bool isLinear() const { return !Symbols[1]; }
  bool operator==(const Term &) const = default;
};

/// An integer or an address, as a polynomial in symbols whose coefficients are
/// known functions of the thread index. In a block of 64,
///
///   (blockIdx.x * blockDim.x + threadIdx.x) * n + k
///
/// has Base 0 and the terms 64 * blockIdx.x * n, tid * n and 1 * k.
/// Arithmetic on symbols is taken not to overflow.
struct IndexForm {
  ThreadFn Base;
  /// Sorted by monomial.
  llvm::ArrayRef<Term> Terms;

  bool isConcrete() const { return Terms.empty(); }
  bool isConstant() const { return Terms.empty() && Base.isConstant(); }
  /// A number that divides the symbolic part; 0 if there is none.
  uint64_t termDivisor() const;
  bool operator==(const IndexForm &Other) const {
    return Base == Other.Base && Terms == Other.Terms;
  }
  llvm::hash_code hash() const;
};

/// The width at which an integer or a pointer is computed.
inline unsigned bitsOf(const llvm::Value &Integer) {
  return Integer.getType()->isIntegerTy()
             ? std::min(Integer.getType()->getIntegerBitWidth(), 64U)
             : 64;
}

/// Computes with index forms for one kernel and one block shape.
class FormAlgebra {
public:
  FormAlgebra(const LoweredKernel &Kernel, const Launch &Start,
              ThreadFunctions &Threads)
      : Threads(Threads), Kernel(Kernel), Start(Start) {}

  const Symbol &symbol(uint32_t Number) const { return Symbols[Number]; }
  IndexForm newSymbol(const Symbol &Described);
  /// A new symbol for whatever Source yields where it stands.
  IndexForm newSymbol(const llvm::Value &Source);
  /// The one symbol for Key.
  IndexForm symbolFor(llvm::hash_code Key, const Symbol &Described);
  /// Whether Test holds for any symbol of the form.
  bool anySymbol(const IndexForm &Form,
                 llvm::function_ref<bool(const Symbol &)> Test) const;
  bool changesIn(const IndexForm &Form, const llvm::Loop &Around) const;
  /// Bounds on the symbolic part.
  Interval termRange(const IndexForm &Form) const;

  IndexForm add(const IndexForm &Left, const IndexForm &Right);
  IndexForm scale(const IndexForm &Form, ThreadFn Factor);
  IndexForm subtract(const IndexForm &Left, const IndexForm &Right) {
    return add(Left, scale(Right, {-1}));
  }
  /// No value if the product is too large a polynomial.
  std::optional<IndexForm> multiply(const IndexForm &Left,
                                    const IndexForm &Right);
  /// No value unless the symbolic parts are equal.
  std::optional<IndexForm> select(const ThreadSet &Chosen,
                                  const IndexForm &IfChosen,
                                  const IndexForm &Otherwise);

  /// The form of a constant, a variable's address or a register.
  std::optional<IndexForm> leaf(const llvm::Value &Value);
  /// The operands that decide the result, if nothing else does.
  std::optional<llvm::ArrayRef<llvm::Use>>
  inputsOf(const llvm::Instruction &Inst) const;
  /// The result of such an instruction, where it has a form.
  std::optional<IndexForm> compute(const llvm::Instruction &Inst,
                                   llvm::ArrayRef<IndexForm> Inputs);
  /// A symbol for its result; equal inputs give the same one.
  IndexForm opaque(const llvm::Instruction &Inst,
                   llvm::ArrayRef<IndexForm> Inputs);
  /// The innermost loop in which any of the forms changes.
  const llvm::Loop *scopeOf(llvm::ArrayRef<IndexForm> Forms) const;

  ThreadFunctions &Threads;

private:
  /// Of `256 * blockIdx.x - n`, where the host keeps the grid within n threads.
  Interval rangeWithinGrid(const Term &Block, const Term &Bound) const;
  std::optional<IndexForm> computeBinary(const llvm::BinaryOperator &Inst,
                                         const IndexForm &Left,
                                         const IndexForm &Right);
  std::optional<IndexForm> divide(const llvm::BinaryOperator &Inst,
                                  const IndexForm &Left, int64_t Divisor,
                                  bool WantsRemainder);
  std::optional<IndexForm> bitwise(unsigned Opcode, const IndexForm &Left,
                                   ThreadFn Right);
  std::optional<IndexForm> extreme(const llvm::Instruction &Inst,
                                   const IndexForm &Left,
                                   const IndexForm &Right);
  IndexForm make(ThreadFn Base, llvm::ArrayRef<Term> Terms);

  const LoweredKernel &Kernel;
  const Launch &Start;
  llvm::BumpPtrAllocator Storage;
  std::deque<Symbol> Symbols = {Symbol()};
  llvm::DenseMap<llvm::hash_code, IndexForm> Named;
};

} // namespace cudatidy

#endif
