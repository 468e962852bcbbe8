// WMMA's loads and stores of a tile.

#include "Cuda/Block.h"
#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {
namespace {

struct Tile {
  unsigned Rows = 0, Columns = 0;
  bool IsColumnMajor = false;
};

/// Of `fragment<use, m, n, k, type, layout>`; no rows for anything else.
Tile tileOf(QualType Fragment) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Fragment->getAsCXXRecordDecl());
  const ArrayRef<TemplateArgument> Arguments =
      Class ? Class->getTemplateArgs().asArray() : ArrayRef<TemplateArgument>();
  if (Arguments.size() != 6 ||
      !llvm::all_of(Arguments.slice(1, 3), [](const TemplateArgument &Each) {
        return Each.getKind() == TemplateArgument::Integral;
      }))
    return {};
  const auto Name = [&](unsigned Index) {
    return Arguments[Index].getKind() == TemplateArgument::Type
               ? nameOf(Arguments[Index].getAsType()->getAsRecordDecl())
               : "";
  };
  const auto Size = [&](unsigned Index) -> unsigned {
    return Arguments[Index].getAsIntegral().getLimitedValue(256);
  };
  return {Size(Name(0) == "matrix_b" ? 3 : 1),
          Size(Name(0) == "matrix_a" ? 3 : 2), Name(5) == "col_major"};
}

} // namespace

/// Which lane moves which element is not specified, so the lanes share the tile
/// out evenly and the warp meets before and after.
Emitter::Value *Emitter::emitMatrixCall(const Call &Made) {
  const Operation Work{.Kind = Op::Effect, .Cost = 8};
  const bool IsStore = nameOf(Made.Callee) == "store_matrix_sync";
  if ((!IsStore && nameOf(Made.Callee) != "load_matrix_sync") ||
      Made.Arguments.size() < 3 || Made.Node->isInstantiationDependent())
    return emitSummary(Made, Work, Op::Unknown);
  const Expr *Pointer = Made.Arguments[IsStore ? 0 : 1];
  Call Rest = Made;
  Rest.Callee = nullptr;
  Rest.Arguments = Made.Arguments.slice(IsStore, 1);
  Tile Shape = tileOf(Rest.Arguments[0]->getType());
  Value *Base = convert(emitScalar(Pointer), Builder.getPtrTy(), false);
  Value *Pitch = emitScalarAs(Made.Arguments[2], AST.IntTy);
  if (Made.Arguments.size() > 3) {
    const auto *Order =
        dyn_cast<llvm::ConstantInt>(emitScalar(Made.Arguments[3]));
    Shape = Order ? Tile{Shape.Rows, Shape.Columns, !Order->isZero()} : Tile();
  }
  emitSummary(Rest, Work, Op::Unknown);
  if (Shape.IsColumnMajor)
    std::swap(Shape.Rows, Shape.Columns);
  const QualType Element = Pointer->getType()->getPointeeType();
  const unsigned PerLane = Shape.Rows * Shape.Columns / WarpSize;
  if (!PerLane || Shape.Rows > WarpSize || Element.isNull() ||
      Element->isVoidType())
    return nullptr;

  const auto Meet = [&] {
    emitOp({.Kind = Op::WarpBarrier, .Cost = 0, .NeedsWholeWarp = true},
           Builder.getVoidTy(), llvm::UndefValue::get(Builder.getInt32Ty()),
           Made.Node);
  };
  Value *Lane = emitBuiltinRegister({{}, Form::Lane}, Made.Node);
  Value *Rows = Builder.getInt32(Shape.Rows);
  Value *Address =
      advance(Base,
              Builder.CreateAdd(
                  Builder.CreateMul(Builder.CreateURem(Lane, Rows), Pitch),
                  Builder.CreateMul(Builder.CreateUDiv(Lane, Rows),
                                    Builder.getInt32(PerLane))),
              Element, true);
  Meet();
  llvm::Type *Byte = Builder.getInt8Ty();
  Site &Access =
      IsStore ? tag(Builder.CreateStore(unknown(Byte), Address), {Op::Store},
                    Made.Node)
              : tag(Builder.CreateLoad(Byte, Address), {Op::Load}, Made.Node);
  Access.Bytes = PerLane * Types.of(Element).Bytes;
  Access.IsTile = true;
  Meet();
  return nullptr;
}

} // namespace cudatidy
