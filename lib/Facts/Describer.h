#ifndef CUDA_TIDY_FACTS_DESCRIBER_H
#define CUDA_TIDY_FACTS_DESCRIBER_H

#include "Analysis/KernelModel.h"
#include "Facts/Facts.h"

namespace cudatidy {

/// Puts what a model knows into the words and places of the source.
class Describer {
public:
  explicit Describer(KernelModel &Model);

  /// A node of the user's code, in the call that it was inlined for.
  struct Position {
    const clang::Stmt *Node = nullptr;
    const Frame *In = nullptr;
  };
  /// The node, or the call that leads to it from Outer or else from the
  /// nearest code that is not in a system header.
  Position positionOf(const clang::Stmt *Node, const Frame *In,
                      const Frame *Outer = nullptr) const;
  Position positionOf(const llvm::Instruction &Inst,
                      const Frame *Outer = nullptr) const;
  clang::SourceLocation locate(const llvm::Instruction &Inst) const {
    return locate(positionOf(Inst).Node);
  }
  clang::SourceLocation locate(const clang::Stmt *Node) const;
  /// The innermost call that both are in.
  static const Frame *commonFrame(const Frame *First, const Frame *Second);

  /// The node's text on one line, cut short if it is long.
  std::string text(const clang::Stmt *Node) const;
  /// The name of the function that a call runs, or else the node's text.
  std::string calleeName(const clang::Stmt *Node) const;
  /// The variable that holds a value; empty if there is none.
  std::string nameOf(const llvm::Value *Value);
  const SourceLoop *sourceLoop(const llvm::Loop &Lowered) const;

  /// Fills in the part that all facts have. False if no user code is involved.
  bool start(Fact &Into, Position At, const BlockShape *Shape = nullptr) const;
  bool start(Fact &Into, const llvm::Instruction &Inst,
             const BlockShape *Shape = nullptr,
             const Frame *Outer = nullptr) const;
  std::vector<CauseLink> explain(const llvm::Value *Varying,
                                 CauseLink::KindType Kind,
                                 clang::SourceLocation Loc);
  std::vector<CauseLink> explain(const Guard &Deciding);

  /// Threads that take the guard's side while others that get there do not.
  std::optional<Witness> witness(const Guard &Deciding,
                                 LaneEvaluator &Lanes) const;

  KernelModel &Model;
  const clang::SourceManager &Sources;

private:
  const NamedValue *findName(const llvm::Value *Value);
  std::string describeSource(const llvm::Value *Source) const;

  llvm::DenseMap<const llvm::Value *, const NamedValue *> Names;
};

} // namespace cudatidy

#endif
