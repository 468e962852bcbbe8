#ifndef CUDA_TIDY_CUDA_HOSTWALKER_H
#define CUDA_TIDY_CUDA_HOSTWALKER_H

#include "Cuda/Assumptions.h"
#include "Cuda/BodyScan.h"
#include "Cuda/CompileErrors.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/DenseSet.h"

namespace cudatidy {

/// Whether a call starts a kernel: <<<>>>, cudaLaunchKernel and its kin.
bool isLaunch(const clang::CallExpr &Call);

/// The operands of a launch, on one path to it.
struct LaunchValues {
  HostRef Kernel = nullptr;
  std::array<HostRef, 3> Grid = {}, Block = {};
  llvm::SmallVector<HostRef, 8> Arguments;
  /// The launch, or the call that names the kernel for a wrapper to launch.
  clang::SourceLocation Loc;
};

/// Runs host code on symbolic values, from the functions that nothing calls
/// down to each launch. Both arms of a branch are run, and a loop once, with
/// all that it changes unknown.
class HostWalker {
public:
  using Visitor =
      llvm::function_ref<void(const LaunchValues &, const Assumptions &)>;

  HostWalker(const clang::ASTContext &Context, BodyScans &Scans,
             const CompileErrors &Errors, Visitor Visit)
      : Context(Context), Scans(Scans), Errors(Errors), Visit(Visit) {}

  /// Functions are in source order; a template is among them only if it has no
  /// instantiation.
  void walk(llvm::ArrayRef<const clang::FunctionDecl *> Functions);

private:
  using Expr = clang::Expr;
  using Stmt = clang::Stmt;
  using FunctionDecl = clang::FunctionDecl;

  struct State {
    State() = default;

    bool IsLive = false;
    /// `*this` has the null key, and a function's result the function's.
    llvm::DenseMap<const clang::ValueDecl *, HostRef> Variables;
    /// Stands for all globals, and all that pointers lead to.
    HostRef Memory = nullptr;
    Assumptions Assumed;
  };

  /// One function being run.
  struct Activation {
    Activation *Caller = nullptr;
    const FunctionDecl *Function = nullptr;
    const Expr *Call = nullptr;
    bool IsGivenKernel = false;
    std::optional<Damage> Damaged;
    State Returned;
    State *Broken = nullptr, *Continued = nullptr;
  };

  // HostStatements.cpp
  void walkAlone(const FunctionDecl &Function);
  HostRef walkBody(const FunctionDecl &Function, const Expr *Call,
                   llvm::ArrayRef<HostRef> Arguments);
  void execute(const Stmt *Node);
  void declare(const clang::VarDecl &Variable);
  void branch(HostRef Test, llvm::function_ref<void(bool)> Arm);
  void executeLoop(const Stmt &Loop, const Expr *Condition, const Stmt *Body,
                   const Expr *Increment);
  void executeSwitch(const clang::SwitchStmt &Switch);
  void forgetChanges(const Stmt &Within);
  void leaveFor(State *Target);
  void merge(State &Into, State From, HostRef IsFrom = nullptr);

  // HostExpressions.cpp
  HostRef evaluate(const Expr *Node);
  HostRef evaluateCast(const clang::CastExpr &Cast);
  HostRef evaluateUnary(const clang::UnaryOperator &Unary);
  HostRef evaluateBinary(const clang::BinaryOperator &Binary);
  HostRef evaluateOther(const Expr &Node);
  HostRef read(const clang::ValueDecl *Named);
  HostRef pointee(HostRef Pointer);
  void assign(const Expr *Target, HostRef Value);
  void store(const clang::ValueDecl *Variable, HostRef Value);
  void handOver(const Expr *Operand);

  // HostCalls.cpp
  HostRef evaluateCall(const clang::CallExpr &Call);
  HostRef evaluateConstruct(const clang::CXXConstructExpr &Construct);
  std::optional<HostRef> follow(const Expr &Call, const FunctionDecl *Callee,
                                const Expr *Object,
                                llvm::ArrayRef<const Expr *> Arguments);
  HostRef query(const clang::CallExpr &Call, const Expr *Object,
                llvm::ArrayRef<const Expr *> Arguments);
  void noteLambda(const clang::LambdaExpr &Lambda);
  void visitLaunch(const clang::CallExpr &Call);
  const FunctionDecl *userDefinition(const FunctionDecl *Function) const;
  bool reachesLaunch(const FunctionDecl *Function, unsigned Depth = 0);

  const clang::ASTContext &Context;
  BodyScans &Scans;
  const CompileErrors &Errors;
  Visitor Visit;
  HostValues Values;
  State Now;
  Activation *Current = nullptr;
  llvm::DenseMap<const clang::VarDecl *, HostRef> Constants;
  /// Variables that a lasting pointer, reference or lambda can change.
  llvm::DenseSet<const clang::ValueDecl *> Escaped;
  llvm::DenseMap<const FunctionDecl *, bool> Launchers;
  /// How often each function was run; Exhausted once it was run by itself.
  llvm::DenseMap<const FunctionDecl *, unsigned> Runs;
  /// Lambdas that launch, with the state in which each was made.
  std::vector<std::pair<const FunctionDecl *, State>> Lambdas;
  bool IsInArguments = false;
  unsigned Nesting = 0, Steps = 0;

  static constexpr unsigned Exhausted = UINT_MAX / 2;
  static constexpr unsigned MaxNesting = 400;
};

} // namespace cudatidy

#endif
