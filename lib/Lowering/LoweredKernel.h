#ifndef CUDA_TIDY_LOWERING_LOWEREDKERNEL_H
#define CUDA_TIDY_LOWERING_LOWEREDKERNEL_H

#include "Cuda/Interval.h"
#include "Cuda/Op.h"
#include "clang/AST/ASTContext.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueHandle.h"
#include <deque>

namespace cudatidy {

/// One inlined call.
struct Frame {
  /// Null for the root.
  const Frame *Caller = nullptr;
  const clang::Stmt *Call = nullptr;
  const clang::FunctionDecl *Function = nullptr;
  unsigned Depth = 0;
};

/// A statement that stands directly in a compound statement.
struct Statement {
  /// The one around it, in this frame or a caller's.
  const Statement *Outer = nullptr;
  const clang::Stmt *Node = nullptr;
  const Frame *In = nullptr;
  llvm::WeakVH StartBlock;
};

/// Where an instruction came from, and what it means.
struct Site {
  Operation What;
  const clang::Stmt *Node = nullptr;
  const Frame *In = nullptr;
  const Statement *Within = nullptr;
  /// Of an argument: the parameter, and what the host says of the value.
  const clang::ValueDecl *Declaration = nullptr;
  Interval Range;
  /// Of an access: its size and alignment. An aggregate is moved scalar by
  /// scalar; the first carries the whole size and the others 0.
  unsigned Bytes = 0;
  unsigned Alignment = 0;
  /// The access is to a member of a record that moves as one vector.
  bool InVector = false;
  /// The lane's share of a tile that the warp moves as the hardware sees fit.
  bool IsTile = false;
  /// The element type is a template parameter, taken to be 4 bytes.
  bool SizeAssumed = false;
  /// Of a branch: it is a `return` that ends the kernel early.
  bool IsEarlyReturn = false;
};

/// An if, a switch or a ?: and the blocks at which its arms start.
struct Choice {
  const clang::Stmt *Node = nullptr;
  const Frame *In = nullptr;
  llvm::WeakVH Start;
  llvm::SmallVector<llvm::WeakVH, 2> Arms;
};

struct SourceLoop {
  const clang::Stmt *Node = nullptr;
  const Frame *In = nullptr;
  llvm::WeakVH Header;
};

/// A value that was given to a variable.
struct NamedValue {
  llvm::WeakTrackingVH Value;
  const clang::ValueDecl *Variable = nullptr;
  clang::SourceLocation Loc;
};

/// A variable outside the thread's own memory.
struct MemoryObject {
  const clang::VarDecl *Variable = nullptr;
  MemorySpace Space = MemorySpace::Unknown;
  /// 0 if the size is not known.
  uint64_t Bytes = 0;
};

/// One root with all its calls inlined, in SSA and LCSSA form, with one exit
/// block and only two-way branches. Paths that can only trap are gone.
struct LoweredKernel {
  std::unique_ptr<llvm::Module> Module;
  /// Null if nothing could be lowered.
  llvm::Function *Function = nullptr;
  const clang::FunctionDecl *Root = nullptr;
  bool IsKernel = false;

  llvm::DominatorTree Dominators;
  llvm::LoopInfo Loops;

  std::deque<Frame> Frames;
  std::deque<Statement> Statements;
  std::deque<Site> Sites;
  std::deque<Choice> Choices;
  std::deque<SourceLoop> SourceLoops;
  std::deque<NamedValue> Names;
  llvm::DenseMap<const llvm::Value *, MemoryObject> Objects;
  /// Every tagged instruction that survived.
  llvm::DenseMap<const llvm::Value *, const Site *> SiteOf;

  /// Why part of it is not in the IR; empty if all is.
  std::string Gap;
  /// Functions that it calls and that the unit only declares.
  std::vector<std::string> MissingBodies;
  /// The source has compile errors, so statements may be missing.
  bool HasErrors = false;

  const Site *site(const llvm::Value *Value) const {
    return SiteOf.lookup(Value);
  }
  /// The declared type of a root's argument; void for any other value.
  clang::QualType parameterType(const llvm::Value *Value) const {
    const Site *Found = site(Value);
    return Found && Found->Declaration ? Found->Declaration->getType()
                                       : Root->getASTContext().VoidTy;
  }
  Op op(const llvm::Value *Value) const {
    const Site *Found = site(Value);
    return Found ? Found->What.Kind : Op::None;
  }
};

/// What a variable holds before anything is assigned to it. Any other unknown
/// value is frozen poison.
inline bool isUninitialized(const llvm::Value &Value) {
  const auto *Frozen = llvm::dyn_cast<llvm::FreezeInst>(&Value);
  return Frozen && !llvm::isa<llvm::PoisonValue>(Frozen->getOperand(0));
}

/// The address of a load, a store or an atomic.
inline const llvm::Value *addressOf(const llvm::Instruction &Access) {
  return Access.getOperand(llvm::isa<llvm::StoreInst>(Access) ? 1 : 0);
}

} // namespace cudatidy

#endif
