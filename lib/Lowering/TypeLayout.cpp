#include "Lowering/TypeLayout.h"
#include "Cuda/Builtins.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/IR/DerivedTypes.h"

using namespace clang;

namespace cudatidy {
namespace {

constexpr size_t MaxLeaves = 48;

bool hasLayout(const RecordDecl *Record) {
  Record = Record ? Record->getDefinition() : nullptr;
  return Record && Record->isCompleteDefinition() && !Record->isInvalidDecl() &&
         !Record->isDependentContext();
}

} // namespace

bool TypeLayout::isAggregate(QualType Type) {
  return Type->isArrayType() ||
         (!Type->isDependentType() &&
          (Type->isRecordType() || Type->isVectorType() ||
           Type->isAnyComplexType()));
}

llvm::Type *TypeLayout::scalar(QualType Type) {
  if (Type.isNull())
    return llvm::Type::getInt32Ty(IR);
  if (Type->isPointerType() || Type->isReferenceType() ||
      Type->isNullPtrType() || Type->isFunctionType() || Type->isArrayType())
    return llvm::PointerType::get(IR, 0);
  if (Type->isDependentType() || Type->isUndeducedType() ||
      !(Type->isRealFloatingType() || Type->isIntegralOrEnumerationType()))
    return llvm::Type::getInt32Ty(IR);
  const uint64_t Bits = AST.getTypeSize(Type);
  if (!Type->isRealFloatingType())
    return llvm::Type::getIntNTy(IR, std::min<uint64_t>(Bits, 64));
  if (Bits == 16)
    return llvm::Type::getHalfTy(IR);
  return Bits == 32 ? llvm::Type::getFloatTy(IR) : llvm::Type::getDoubleTy(IR);
}

const Layout &TypeLayout::of(QualType Type) {
  const clang::Type *Key = Type.getCanonicalType().getTypePtr();
  if (const auto Found = Layouts.find(Key); Found != Layouts.end())
    return Found->second;
  return Layouts.emplace(Key, compute(QualType(Key, 0))).first->second;
}

Layout TypeLayout::compute(QualType Type) {
  Layout Result;
  if (!isAggregate(Type)) {
    llvm::Type *Scalar = scalar(Type);
    Result.Bytes =
        Scalar->isPointerTy() ? 8 : Scalar->getPrimitiveSizeInBits() / 8;
    if (Type->isVoidType())
      Result.Bytes = 1;
    else if (Type->isIntegerType() && !Type->isDependentType())
      Result.Bytes = AST.getTypeSizeInChars(Type).getQuantity();
    Result.Alignment = Result.Bytes;
    Result.Leaves.push_back({0, Scalar});
  } else if (const ConstantArrayType *Array =
                 AST.getAsConstantArrayType(Type)) {
    const Layout &Element = of(Array->getElementType());
    Result.Bytes = Element.Bytes * Array->getZExtSize();
    Result.Alignment = Element.Alignment;
    Result.HasArray = true;
    Result.IsBulk = Array->getZExtSize() > MaxLeaves;
    for (uint64_t Index = 0; Index < Array->getZExtSize() && !Result.IsBulk;
         ++Index)
      add(Result, Array->getElementType(), Index * Element.Bytes);
  } else if (Type->isArrayType() ||
             (Type->isRecordType() && !hasLayout(Type->getAsRecordDecl()))) {
    Result.IsBulk = true;
  } else {
    Result.Bytes = AST.getTypeSizeInChars(Type).getQuantity();
    Result.Alignment = AST.getTypeAlignInChars(Type).getQuantity();
    if (const RecordDecl *Record = Type->getAsRecordDecl())
      addRecord(Result, *Record->getDefinition());
    else
      Result.IsBulk = true;
  }
  if (Result.IsBulk)
    Result.Leaves.clear();
  return Result;
}

void TypeLayout::addRecord(Layout &Into, const RecordDecl &Record) {
  // A cooperative group is modelled as one number: see Emitter::emitGroupCall.
  if (libraryOf(Record) == Library::Groups) {
    Into.Bytes = std::max<uint64_t>(Into.Bytes, 4);
    Into.Leaves.push_back({0, llvm::Type::getInt32Ty(IR)});
    return;
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      add(Into, Base.getType(),
          offsetOf(*Class, Base.getType()->getAsCXXRecordDecl()));
  const FieldDecl *Widest = nullptr;
  for (const FieldDecl *Field : Record.fields()) {
    Into.IsBulk |= Field->isBitField();
    if (!Record.isUnion())
      add(Into, Field->getType(), offsetOf(*Field));
    else if (!Widest ||
             of(Field->getType()).Bytes > of(Widest->getType()).Bytes)
      Widest = Field;
  }
  if (Widest)
    add(Into, Widest->getType(), 0);
}

void TypeLayout::add(Layout &Into, QualType Part,
                     std::optional<uint64_t> Offset) {
  const Layout &Inner = of(Part);
  Into.HasArray |= Inner.HasArray;
  Into.IsBulk |= Inner.IsBulk || !Offset ||
                 Into.Leaves.size() + Inner.Leaves.size() > MaxLeaves;
  if (!Into.IsBulk)
    for (const Leaf &Each : Inner.Leaves)
      Into.Leaves.push_back({*Offset + Each.Offset, Each.Type});
}

std::optional<uint64_t> TypeLayout::offsetOf(const FieldDecl &Field) {
  if (!hasLayout(Field.getParent()) || Field.isInvalidDecl())
    return std::nullopt;
  return AST.getASTRecordLayout(Field.getParent())
             .getFieldOffset(Field.getFieldIndex()) /
         8;
}

std::optional<uint64_t> TypeLayout::offsetOf(const CXXRecordDecl &Derived,
                                             const CXXRecordDecl *Base) {
  if (libraryOf(Derived) == Library::Groups)
    return 0;
  if (!hasLayout(&Derived) || !hasLayout(Base) || Derived.getNumVBases())
    return std::nullopt;
  return AST.getASTRecordLayout(&Derived)
      .getBaseClassOffset(Base)
      .getQuantity();
}

} // namespace cudatidy
