#ifndef CUDA_TIDY_LOWERING_EMITTER_H
#define CUDA_TIDY_LOWERING_EMITTER_H

#include "Lowering/Lowering.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/IR/IRBuilder.h"

namespace cudatidy {

struct PTXInstruction;

/// An object that an expression names.
struct Place {
  /// Null if Value is set, or if the object is not understood.
  llvm::Value *Address = nullptr;
  /// Of a variable that never changes, and so needs no memory.
  llvm::Value *Value = nullptr;
  clang::QualType Type;
  /// Overrides the IR type, where Type is dependent and says nothing.
  llvm::Type *Stored = nullptr;
  const clang::Expr *Node = nullptr;
  bool InVector = false;
  bool IsBitField = false;
};

/// Emits one root as one IR function, inlining as it goes. It accepts any AST:
/// templates, which lack implicit casts, and code with errors. Each family of
/// members has its own source file.
class Emitter {
public:
  Emitter(Lowering &Unit, LoweredKernel &Kernel, const Launch &Start)
      : Unit(Unit), AST(Unit.AST), Types(Unit.Types), Kernel(Kernel),
        Start(Start), Builder(Unit.IR) {}

  /// Null, with the kernel's gap set, if nothing can be said of it.
  llvm::Function *emitRoot();

private:
  using Value = llvm::Value;
  using BasicBlock = llvm::BasicBlock;
  using Expr = clang::Expr;
  using Stmt = clang::Stmt;
  using QualType = clang::QualType;

  struct JumpTarget {
    BasicBlock *Block = nullptr;
    /// How many destructors are still pending there.
    size_t Destructors = 0;
  };

  /// The state of one inlined call.
  struct Activation {
    Activation *Caller = nullptr;
    const Frame *Info = nullptr;
    const BodyScan *Scan = nullptr;
    std::optional<Damage> Damaged;
    llvm::SmallDenseMap<const clang::ValueDecl *, Place, 8> Variables;
    llvm::SmallDenseMap<const void *, BasicBlock *, 2> Labels;
    llvm::SmallVector<Place, 0> Destructors;
    Value *This = nullptr;
    JumpTarget Break, Continue, Return;
    Place Result;
    /// Its end is the kernel's end.
    bool EndsKernel = false;
  };

  /// A call of any syntax: function, method, operator or constructor.
  struct Call {
    const Expr *Node = nullptr;
    const clang::FunctionDecl *Callee = nullptr;
    /// The object of a method, as written; or its address, for a constructor.
    const Expr *Object = nullptr;
    Value *This = nullptr;
    llvm::ArrayRef<const Expr *> Arguments;
    /// Where an aggregate result goes.
    Value *Destination = nullptr;
  };

  /// Counts the work and the nesting; false once either is past its limit.
  class Step {
  public:
    explicit Step(Emitter &Owner);
    Step(const Step &) = delete;
    Step &operator=(const Step &) = delete;
    ~Step() { --Owner.Nesting; }
    explicit operator bool() const { return !Owner.Abandoned; }

  private:
    Emitter &Owner;
  };

  // Emitter.cpp: the root, and primitives.
  void storeSideMembers(const Place &Record, const ArgumentFact &Fact);
  void bindRootParameter(const clang::ParmVarDecl &Parameter);
  Value *emitArgument(const clang::ParmVarDecl &Parameter, llvm::Type *Type);
  void noteGap(const llvm::Twine &Reason);
  void abandon(const llvm::Twine &Reason);
  Site &tag(llvm::Instruction *Inst, Operation What, const Stmt *Node);
  Value *emitOp(Operation What, llvm::Type *Result,
                llvm::ArrayRef<Value *> Operands, const Stmt *Node);
  Value *unknown(llvm::Type *Type);
  Value *unknown(QualType Type) { return unknown(Types.scalar(Type)); }
  Value *uninitialized(llvm::Type *Type);
  Value *emitRegister(Op Kind, unsigned Axis, const Stmt *Node);
  Value *templateConstant(const void *Identity, llvm::Type *Type);
  Value *convert(Value *Source, llvm::Type *Target, bool IsSigned);
  Value *convert(Value *Source, QualType From, QualType To);
  Value *toCondition(Value *Source);
  BasicBlock *newBlock();
  void continueIn(BasicBlock *Block);
  void endPath();
  bool isReachable() const;
  void name(Value *Named, const clang::ValueDecl *Variable,
            clang::SourceLocation Loc);

  // EmitMemory.cpp
  Value *allocate(QualType Type, llvm::Type *Stored = nullptr);
  Value *offset(Value *Base, std::optional<uint64_t> Bytes);
  Value *advance(Value *Pointer, Value *Index, QualType Element, bool IsSigned);
  Value *sizeOf(QualType Type);
  Value *addressOf(const Place &Object);
  Value *globalObject(const clang::VarDecl &Variable, MemorySpace Space);
  Site *tagAccess(llvm::Instruction *Access, const Place &Object, bool IsFirst);
  Value *load(const Place &Source);
  void store(const Place &Target, Value *Stored);
  void loadLeaves(const Place &Source, llvm::SmallVectorImpl<Value *> &Leaves);
  void fill(const Place &Target,
            llvm::function_ref<Value *(llvm::Type *)> Make);
  void fillUnknown(const Place &Target);
  void leaveUninitialized(const Place &Target);
  void copy(const Place &Target, const Place &Source);
  static bool isLocal(const Value *Address);

  // EmitStatement.cpp
  void emitStmt(const Stmt *Node);
  void emitCompound(const clang::CompoundStmt &Node);
  void emitVariable(const clang::VarDecl &Variable);
  void bind(const clang::VarDecl &Variable, Value *Initial);
  void emitIf(const clang::IfStmt &Node);
  void emitLoop(const Stmt &Node, const Stmt *Declaration,
                const Expr *Condition, llvm::ArrayRef<const Stmt *> Body,
                const Expr *Increment);
  void emitSwitch(const clang::SwitchStmt &Node);
  void emitReturn(const clang::ReturnStmt &Node);
  void emitBranch(const Expr *Condition, BasicBlock *True, BasicBlock *False);
  void branchOn(Value *Condition, BasicBlock *True, BasicBlock *False,
                const Stmt *Node);
  llvm::BranchInst *jump(JumpTarget Target);
  BasicBlock *labelBlock(const void *Label);
  void runDestructors(size_t Keep);

  // EmitPlace.cpp
  Place emitPlace(const Expr *Node);
  Place placeOf(const Expr &Node);
  Place emitReference(const clang::ValueDecl &Named, const Expr *Node);
  Place emitCapture(const clang::ValueDecl &Named);
  Place emitMember(const clang::MemberExpr &Node);
  Place fieldOf(const Place &Record, const clang::FieldDecl &Field);
  Place emitSubscript(const clang::ArraySubscriptExpr &Node);
  Place emitPlaceCast(const clang::CastExpr &Node);
  Place materialize(const Expr &Node);
  Value *emitAddress(const Expr *Node) { return addressOf(emitPlace(Node)); }
  Value *adjustBase(Value *Address, const clang::CastExpr &Cast);

  // EmitScalar.cpp
  Value *emitScalar(const Expr *Node);
  Value *emitScalarAs(const Expr *Node, QualType Type);
  Value *emitRead(const Expr &Node);
  Value *emitCast(const clang::CastExpr &Node);
  Value *emitConstant(const Expr &Node);
  Value *constantOf(const clang::APValue &Known, QualType Type);
  Value *emitCoordinate(const Expr &Node);
  Value *emitChoice(const Expr &Node, const Expr *Condition,
                    llvm::function_ref<Value *(bool)> Arm);
  void emitDiscarded(const Expr *Node);
  void emitOperands(const Stmt &Node);

  // EmitOperator.cpp
  /// A built-in operator, or one that a template has not resolved yet.
  struct Operator {
    const Expr *Node = nullptr;
    std::optional<clang::BinaryOperatorKind> Binary;
    clang::UnaryOperatorKind Unary = clang::UO_Plus;
    const Expr *Left = nullptr;
    const Expr *Right = nullptr;
  };
  static std::optional<Operator> asOperator(const Expr &Node);
  Value *emitOperator(const Operator &Applied);
  std::optional<Place> emitOperatorPlace(const Operator &Applied);
  Value *emitUpdate(const Operator &Applied, Place &Target);
  Value *emitArithmetic(clang::BinaryOperatorKind Kind, Value *Left,
                        QualType LeftType, Value *Right, QualType RightType);

  // EmitAggregate.cpp
  void initialize(const Place &Target, const Expr *Initial);
  void emitAggregate(const Expr *Node, const Place &Target);
  void emitInitList(llvm::ArrayRef<const Expr *> Values,
                    const clang::FieldDecl *UnionField, const Place &Target);
  void emitConstruct(const clang::CXXConstructExpr &Node, const Place &Target);
  void emitClosure(const clang::LambdaExpr &Node, const Place &Target);
  void storeConstant(const Place &Target, const clang::APValue &Known);
  void storeCoordinates(Op Kind, Value *Destination, const Stmt *Node);

  // EmitCall.cpp. A result is a scalar, an address, or null.
  Value *emitCallExpr(const clang::CallExpr &Node, Value *Destination);
  const clang::FunctionDecl *resolveCallee(const clang::CallExpr &Node);
  Value *emitCall(const Call &Made);
  Value *emitObject(const Call &Made);
  Value *emitInlined(const Call &Made, const clang::FunctionDecl &Definition);
  Value *emitBody(Activation &Callee, const Stmt *CallNode,
                  const clang::FunctionDecl &Definition,
                  llvm::ArrayRef<Value *> Arguments);
  void emitMemberInitializers(const clang::CXXConstructorDecl &Constructor);
  Value *emitSummary(const Call &Made, Operation What, Op Outputs);
  Value *deliver(const Call &Made,
                 llvm::function_ref<Value *(llvm::Type *)> Make);

  // EmitIndirectCall.cpp
  Value *emitIndirectCall(const Call &Made);

  // EmitBuiltin.cpp
  Value *emitBuiltin(const Call &Made, const Builtin &Known);
  Value *emitBuiltinRegister(const Builtin &Known, const Stmt *Node);
  Value *emitWarpCall(const Call &Made, Op Kind, Value *Mask, Value *Width);
  Value *emitAccessCall(const Call &Made, Operation What, Value *Address,
                        QualType Type, llvm::ArrayRef<const Expr *> Operands);
  Value *emitByteCopy(const Call &Made);

  // EmitLibrary.cpp. No value means that the body should be used instead.
  std::optional<Value *> emitLibraryCall(const Call &Made, Library From);
  Value *emitGroupCall(const Call &Made);
  Value *emitGroupQuery(const Call &Made, llvm::StringRef Class,
                        Value *TileSize);
  std::optional<Value *> emitCubCall(const Call &Made);
  std::optional<Value *> emitLibCudaCall(const Call &Made);
  Value *emitUnresolvedCall(const Call &Made);

  // EmitMatrix.cpp
  Value *emitMatrixCall(const Call &Made);

  // EmitAsm.cpp
  void emitAsm(const clang::GCCAsmStmt &Node);
  void emitPTX(const clang::GCCAsmStmt &Node, const PTXInstruction &Instruction,
               llvm::MutableArrayRef<Value *> Registers);

  Lowering &Unit;
  const clang::ASTContext &AST;
  TypeLayout &Types;
  LoweredKernel &Kernel;
  const Launch &Start;
  llvm::IRBuilder<> Builder;

  llvm::Function *Body = nullptr;
  BasicBlock *Exit = nullptr;
  Activation *Current = nullptr;
  const Statement *Within = nullptr;
  /// The object whose default member initialisers are running.
  Value *InitializedObject = nullptr;
  llvm::SmallDenseMap<llvm::Type *, llvm::Function *, 8> OpFunctions;
  llvm::SmallDenseMap<const void *, Value *, 8> Globals;
  llvm::SmallDenseMap<const Value *, const clang::FunctionDecl *, 2> Functions;
  llvm::SmallDenseMap<const clang::OpaqueValueExpr *, Place, 2> OpaqueValues;
  unsigned Steps = 0;
  unsigned Nesting = 0;
  bool Abandoned = false;

  // Budgets are counts, so that results repeat. Past the first, calls are no
  // longer inlined; past twice that, the root is given up.
  static constexpr unsigned MaxSteps = 2'000'000;
  static constexpr unsigned MaxCallDepth = 100;
  static constexpr unsigned MaxNesting = 1'500;
};

} // namespace cudatidy

#endif
