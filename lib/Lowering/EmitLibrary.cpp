// Cooperative groups, CUB, libcu++ and WMMA, by their documented meaning.
// Their sources branch on the thread index in ways that only they can justify.

#include "Lowering/Emitter.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudatidy {
namespace {

/// A library class as the user's code names it; it may be dependent.
struct ClassUse {
  StringRef Name;
  Library From = Library::None;
  ArrayRef<TemplateArgument> Arguments;

  std::optional<int64_t> integer(size_t Index) const {
    if (Index >= Arguments.size() ||
        Arguments[Index].getKind() != TemplateArgument::Integral)
      return std::nullopt;
    return Arguments[Index].getAsIntegral().getExtValue();
  }
};

ClassUse classOf(QualType Type) {
  if (Type->isPointerType())
    Type = Type->getPointeeType();
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl()) {
    const auto *Specialized = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    return {nameOf(Class), libraryOf(*Class),
            Specialized ? Specialized->getTemplateArgs().asArray()
                        : ArrayRef<TemplateArgument>()};
  }
  if (const auto *Dependent =
          Type.getCanonicalType()->getAs<TemplateSpecializationType>())
    if (const TemplateDecl *Template =
            Dependent->getTemplateName().getAsTemplateDecl())
      return {nameOf(Template), libraryOf(*Template),
              Dependent->template_arguments()};
  return {};
}

/// Methods are often inherited, so the conversion to a base is looked through.
ClassUse classOf(const Expr *Object) {
  return classOf(Object->IgnoreParenImpCasts()->getType());
}

StringRef calledName(const FunctionDecl *Callee, const Expr &Node) {
  const auto *Invoked = dyn_cast<CallExpr>(&Node);
  const auto *Member = Invoked ? dyn_cast<CXXDependentScopeMemberExpr>(
                                     Invoked->getCallee()->IgnoreParens())
                               : nullptr;
  const IdentifierInfo *Name =
      Member ? Member->getMember().getAsIdentifierInfo() : nullptr;
  return Name ? Name->getName() : nameOf(Callee);
}

} // namespace

std::optional<Emitter::Value *> Emitter::emitLibraryCall(const Call &Made,
                                                         Library From) {
  switch (From) {
  case Library::None:
    return std::nullopt;
  case Library::Groups:
    return emitGroupCall(Made);
  case Library::Cub:
    return emitCubCall(Made);
  case Library::Wmma:
    return emitMatrixCall(Made);
  case Library::LibCuda:
    if (const std::optional<Value *> Result = emitLibCudaCall(Made))
      return Result;
    [[fallthrough]];
  case Library::Standard:
    // Clang treats these as builtins, and never instantiates their bodies.
    if (Made.Arguments.size() == 1 &&
        llvm::is_contained<ArrayRef<StringRef>>({"move", "forward", "as_const",
                                                 "addressof", "__addressof",
                                                 "move_if_noexcept"},
                                                nameOf(Made.Callee)))
      return emitBuiltin(Made, {{}, Form::Identity});
    return std::nullopt;
  }
  llvm_unreachable("every library is handled");
}

Emitter::Value *Emitter::emitUnresolvedCall(const Call &Made) {
  const Expr *Callee = cast<CallExpr>(Made.Node)->getCallee()->IgnoreParens();
  if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee);
      Member && !Member->isImplicitAccess()) {
    Call Method = Made;
    Method.Object = Member->getBase();
    const Library From = classOf(Method.Object).From;
    if (From == Library::Groups || From == Library::Cub)
      if (const std::optional<Value *> Result = emitLibraryCall(Method, From))
        return *Result;
    return emitSummary(Method, {Op::Opaque}, Op::Unknown);
  }
  if (!Made.Node->isInstantiationDependent() &&
      !Current->Info->Function->isDependentContext())
    return emitIndirectCall(Made);
  return emitSummary(Made, {Op::Opaque}, Op::Unknown);
}

/// A group object holds its tile size, or 0 for a block or more, so that a
/// plain thread_group still says what it is once SROA has run.
Emitter::Value *Emitter::emitGroupCall(const Call &Made) {
  const StringRef Name = calledName(Made.Callee, *Made.Node);
  const auto Constant = [&](Value *Result) {
    return deliver(
        Made, [&](llvm::Type *Type) { return convert(Result, Type, false); });
  };
  if (Name == "this_thread_block" || Name == "this_grid" ||
      Name == "this_cluster")
    return Constant(Builder.getInt32(0));
  if (const ClassUse Created = classOf(Made.Node->getType());
      Created.Name == "thread_block_tile" && Created.integer(0))
    return Constant(Builder.getInt32(*Created.integer(0)));
  if (Name == "tiled_partition" && Made.Arguments.size() == 2 &&
      classOf(Made.Arguments[0]).Name != "coalesced_group")
    return Constant(emitScalar(Made.Arguments[1]));

  // `sync(group)` is `group.sync()`.
  Call Method = Made;
  if (!Made.Object && !Made.Arguments.empty() && !Made.This)
    Method.Object = Method.Arguments.consume_front();
  ClassUse Group = Method.Object ? classOf(Method.Object) : ClassUse();
  if (const auto *Static = dyn_cast_or_null<CXXMethodDecl>(Made.Callee);
      Static && !Made.Object && !Made.This)
    Group = classOf(AST.getCanonicalTagType(Static->getParent()));
  if (Group.From != Library::Groups)
    return emitSummary(Made, {Name == "sync" ? Op::OtherBarrier : Op::Effect},
                       Op::Unknown);

  Value *TileSize = nullptr;
  if (llvm::is_contained<ArrayRef<StringRef>>(
          {"thread_block", "grid_group", "cluster_group"}, Group.Name))
    TileSize = Builder.getInt32(0);
  else if (Group.Name.contains("tile") && Group.integer(0))
    TileSize = Builder.getInt32(*Group.integer(0));
  else if (Group.Name == "thread_group" && Method.Object)
    TileSize = load({.Address = emitObject(Method), .Type = AST.IntTy});
  else
    TileSize = unknown(Builder.getInt32Ty());

  Value *AnyMask = llvm::UndefValue::get(Builder.getInt32Ty());
  if (Name == "sync" || Name == "synchronize" || Name == "wait" ||
      Name == "wait_prior") {
    if (Group.Name == "coalesced_group")
      TileSize = Builder.getInt32(WarpSize);
    emitOp({Op::GroupBarrier,
            Group.Name == "grid_group" ? Scope::Device : Scope::Block},
           Builder.getVoidTy(), TileSize, Made.Node);
    return nullptr;
  }
  if (Value *Answer = emitGroupQuery(Made, Group.Name, TileSize))
    return Constant(Answer);
  const Op Coordinates = llvm::StringSwitch<Op>(Name)
                             .Case("thread_index", Op::ThreadIdx)
                             .Case("group_index", Op::BlockIdx)
                             .Cases({"group_dim", "dim_threads"}, Op::BlockDim)
                             .Default(Op::None);
  if (Group.Name == "thread_block" && Coordinates != Op::None &&
      Made.Destination) {
    storeCoordinates(Coordinates, Made.Destination, Made.Node);
    return nullptr;
  }
  const Op Exchange = llvm::StringSwitch<Op>(Name)
                          .Case("shfl", Op::ShuffleIndex)
                          .Case("shfl_up", Op::ShuffleUp)
                          .Case("shfl_down", Op::ShuffleDown)
                          .Case("shfl_xor", Op::ShuffleXor)
                          .Cases({"any", "all", "ballot"}, Op::WarpVote)
                          .Default(Op::None);
  const auto *Lanes = dyn_cast<llvm::ConstantInt>(TileSize);
  const bool FitsWarp =
      Lanes && !Lanes->isZero() && Lanes->getZExtValue() <= WarpSize;
  if (FitsWarp && (isShuffle(Exchange) ||
                   (Exchange == Op::WarpVote && Lanes->equalsInt(WarpSize))))
    return emitWarpCall(Method, Exchange, AnyMask, TileSize);
  const bool MayOrder = Name.starts_with("barrier") || Name == "memcpy_async" ||
                        (Lanes && Lanes->getZExtValue() > WarpSize);
  return emitSummary(Method, {MayOrder ? Op::OtherBarrier : Op::Effect},
                     Op::Unknown);
}

/// Ranks and sizes; null for any other method.
Emitter::Value *Emitter::emitGroupQuery(const Call &Made, StringRef Class,
                                        Value *TileSize) {
  const StringRef Name = calledName(Made.Callee, *Made.Node);
  const auto Register = [&](Op Kind, unsigned Axis = 0) {
    return emitRegister(Kind, Axis, Made.Node);
  };
  const auto Count = [&](Op Kind) {
    return Builder.CreateMul(
        Register(Kind, 0),
        Builder.CreateMul(Register(Kind, 1), Register(Kind, 2)));
  };
  const bool IsRank = Name == "thread_rank";
  const bool IsSize =
      Name == "size" || Name == "num_threads" || Name == "group_size";
  if (Class == "grid_group" || Class == "cluster_group") {
    if (!IsRank && !IsSize && !Name.contains("block") &&
        !Name.contains("cluster"))
      return nullptr;
    Value *Blocks = Register(Op::Uniform);
    if (!IsRank && !IsSize)
      return Blocks;
    Value *Threads = Builder.CreateMul(Blocks, Count(Op::BlockDim));
    return IsRank ? Builder.CreateAdd(Threads, Register(Op::LinearThread))
                  : Threads;
  }
  if (Name.starts_with("meta_group_")) {
    // Only a tile cut straight from the block has a known parent.
    const ClassUse Tile = Made.Object ? classOf(Made.Object) : ClassUse();
    const bool IsNested =
        Tile.Arguments.size() > 1 &&
        Tile.Arguments[1].getKind() == TemplateArgument::Type &&
        classOf(Tile.Arguments[1].getAsType()).Name == "thread_block_tile";
    if (IsNested || !isa<llvm::ConstantInt>(TileSize) ||
        cast<llvm::ConstantInt>(TileSize)->isZero())
      return nullptr;
    return Builder.CreateUDiv(Name == "meta_group_rank"
                                  ? Register(Op::LinearThread)
                                  : Count(Op::BlockDim),
                              TileSize);
  }
  if (!IsRank && !IsSize)
    return nullptr;
  Value *IsBlock = Builder.CreateICmpEQ(TileSize, Builder.getInt32(0));
  if (IsSize)
    return Builder.CreateSelect(IsBlock, Count(Op::BlockDim), TileSize);
  return Builder.CreateURem(
      Register(Op::LinearThread),
      Builder.CreateSelect(IsBlock, Builder.getInt32(MaxBlockThreads),
                           TileSize));
}

/// A collective object holds the address of its scratch space.
std::optional<Emitter::Value *> Emitter::emitCubCall(const Call &Made) {
  const ClassUse Class =
      Made.Object ? classOf(Made.Object) : classOf(Made.Node->getType());
  const bool IsBlock = Class.Name.starts_with("Block");
  if ((!IsBlock && !Class.Name.starts_with("Warp")) ||
      (!Made.Object && !Made.This))
    return std::nullopt;
  if (!Made.Object) {
    const bool HasScratch = Made.Destination && !Made.Arguments.empty();
    store({.Address = Made.Destination, .Type = AST.VoidPtrTy},
          HasScratch ? emitAddress(Made.Arguments[0])
                     : unknown(Builder.getPtrTy()));
    return nullptr;
  }
  Value *Scratch =
      Made.Object->isTypeDependent()
          ? unknown(Builder.getPtrTy())
          : load({.Address = emitObject(Made), .Type = AST.VoidPtrTy});
  Call Rest = Made;
  Rest.Object = nullptr;
  const bool HasBarrier = cubMethodHasBarrier(
      Class.Name, calledName(Made.Callee, *Made.Node), Class.Arguments);
  Value *Result = emitSummary(
      Rest, {.Kind = Op::Effect, .Cost = 20},
      HasBarrier && Class.Name == "BlockReduce" ? Op::PerThread : Op::Unknown);
  if (HasBarrier)
    emitOp({Op::BlockCollective}, Builder.getVoidTy(), Scratch, Made.Node);
  else if (!IsBlock)
    emitOp({Op::WarpBarrier}, Builder.getVoidTy(),
           llvm::UndefValue::get(Builder.getInt32Ty()), Made.Node);
  return Result;
}

std::optional<Emitter::Value *> Emitter::emitLibCudaCall(const Call &Made) {
  const StringRef Name = nameOf(Made.Callee);
  const ClassUse Class = Made.Object ? classOf(Made.Object)
                         : Made.This ? classOf(Made.Node->getType())
                                     : ClassUse();
  if (Class.Name.contains("barrier") || Class.Name.contains("pipeline") ||
      Class.Name.contains("semaphore") || Class.Name == "latch" ||
      Name.contains("memcpy_async") || Name.contains("pipeline") ||
      Name.contains("barrier_") || Name == "init")
    return emitSummary(Made, {Op::OtherBarrier}, Op::Unknown);
  const bool IsReference = Class.Name == "atomic_ref";
  if ((!IsReference && Class.Name != "atomic") || Class.Arguments.empty() ||
      Class.Arguments[0].getKind() != TemplateArgument::Type)
    return std::nullopt;
  if (!Made.Object) {
    if (!IsReference || Made.Arguments.size() != 1)
      return emitSummary(Made, {Op::None}, Op::Unknown);
    store({.Address = Made.Destination, .Type = AST.VoidPtrTy},
          emitAddress(Made.Arguments[0]));
    return nullptr;
  }
  if (Name == "wait" || Name.starts_with("notify"))
    return emitSummary(Made, {Op::OtherBarrier}, Op::Unknown);
  Value *Address = emitObject(Made);
  if (IsReference)
    Address = load({.Address = Address, .Type = AST.VoidPtrTy});
  // cuda::thread_scope counts system, device, block and thread from 0.
  const Scope Reach =
      Class.integer(1).value_or(0) >= 2 ? Scope::Block : Scope::Device;
  const Op Kind = Name == "load" || isa<CXXConversionDecl>(Made.Callee)
                      ? Op::Load
                      : Op::Atomic;
  if (Name.starts_with("compare_exchange") && !Made.Arguments.empty())
    fillUnknown(emitPlace(Made.Arguments[0]));
  return emitAccessCall(Made, {Kind, Reach, Ordering::Atomic}, Address,
                        Class.Arguments[0].getAsType(), Made.Arguments);
}

} // namespace cudatidy
