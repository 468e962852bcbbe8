#include "Cuda/Builtins.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace cudatidy {
namespace {

struct Row {
  /// Separated by spaces. A trailing '*' matches any ending.
  llvm::StringLiteral Names;
  Builtin Meaning;
};

// The first match wins.
constexpr Row Table[] = {
    {"__syncthreads __barrier_sync __nvvm_bar_sync __nvvm_barrier_sync",
     {{Op::BlockBarrier}}},
    {"__syncthreads_and __syncthreads_or __syncthreads_count __nvvm_bar0_* "
     "syncthreads_and syncthreads_or syncthreads_count",
     {{Op::BlockVote}}},
    {"__barrier_sync_count __nvvm_barrier_* __cluster_barrier_* __mbarrier_* "
     "__nvvm_mbarrier_* __pipeline_arrive_on",
     {{Op::OtherBarrier}}},
    {"__syncwarp __nvvm_bar_warp_sync", {{Op::WarpBarrier}}},
    {"__shfl_sync", {{Op::ShuffleIndex}}},
    {"__shfl_up_sync", {{Op::ShuffleUp}}},
    {"__shfl_down_sync", {{Op::ShuffleDown}}},
    {"__shfl_xor_sync", {{Op::ShuffleXor}}},
    {"__shfl", {{Op::ShuffleIndex}, Form::Maskless}},
    {"__shfl_up", {{Op::ShuffleUp}, Form::Maskless}},
    {"__shfl_down", {{Op::ShuffleDown}, Form::Maskless}},
    {"__shfl_xor", {{Op::ShuffleXor}, Form::Maskless}},
    {"__all_sync __any_sync __uni_sync", {{Op::WarpVote}, Form::Direct, true}},
    {"__ballot_sync __match_all_sync __reduce_*", {{Op::WarpVote}}},
    {"__all __any", {{Op::WarpVote}, Form::Maskless, true}},
    {"__ballot", {{Op::WarpVote}, Form::Maskless}},
    {"__match_any_sync", {{Op::WarpMatch}}},
    {"__activemask __nvvm_activemask", {{Op::ActiveMask}}},
    {"__threadfence_block __threadfence_cluster __nvvm_membar_cta",
     {{Op::Fence}}},
    {"__threadfence __threadfence_system __nvvm_membar_* __sync_synchronize "
     "__nv_atomic_thread_fence __atomic_thread_fence atomic_thread_fence",
     {{Op::Fence, Scope::Device}}},
    {"__nanosleep", {{Op::Sleep}}},
    {"clock clock64", {{Op::Clock}}},
    {"__trap __builtin_trap __builtin_unreachable __assert_fail __assertfail "
     "__brkpt abort",
     {{Op::Trap}}},
    {"__ldg __ldca __ldcg __ldcs __ldlu __ldcv",
     {{Op::Load, Scope::Block, Ordering::Hinted}}},
    {"__stwb __stcg __stcs __stwt",
     {{Op::Store, Scope::Block, Ordering::Hinted}}},
    {"atomicAdd* atomicSub* atomicExch* atomicMin* atomicMax* atomicInc* "
     "atomicDec* atomicCAS* atomicAnd* atomicOr* atomicXor* __nv_atomic_* "
     "__nvvm_atom_* __sync_* __iAtomic* __uAtomic* __fAtomic* __ullAtomic*",
     {{Op::Atomic, Scope::Device, Ordering::Atomic}}},
    {"__mul24 __umul24", {{}, Form::Multiply}},
    {"min umin llmin ullmin", {{}, Form::Minimum}},
    {"max umax llmax ullmax", {{}, Form::Maximum}},
    {"__builtin_expect __builtin_expect_with_probability __builtin_launder "
     "__builtin_assume_aligned __builtin_addressof __cvta_* "
     "__nvvm_get_smem_pointer",
     {{}, Form::Identity}},
    {"memcpy __builtin_memcpy memmove", {{}, Form::CopyBytes}},
    {"__builtin_assume __assume __builtin_is_constant_evaluated "
     "__builtin_constant_p __prof_trigger",
     {{}, Form::Ignored}},
    {"printf vprintf free __pipeline_* cudaGridDependencySynchronize "
     "cudaTriggerProgrammaticLaunchCompletion",
     {{Op::Effect, Scope::Block, Ordering::Plain, 0, HeavyCost}}},
    {"malloc curand* skipahead*",
     {{Op::PerThread, Scope::Block, Ordering::Plain, 0, HeavyCost}}},
    {"tex1D* tex2D* tex3D* texCubemap* surf1D* surf2D* surf3D* surfCubemap* "
     "sin* cos* tan* asin* acos* atan* exp* log* pow* erf* "
     "sqrt* rsqrt* cbrt* rcbrt* hypot* rhypot* norm* rnorm* lgamma* tgamma* "
     "fmod* remainder* remquo* fdivide* cyl_bessel* j0* j1* jn* y0* y1* yn*",
     {{Op::Pure, Scope::Block, Ordering::Plain, 0, HeavyCost}}},
    {"__sinf __cosf __tanf __expf __exp10f __logf __log2f __log10f __powf "
     "__sincosf __fdividef",
     {{Op::Pure, Scope::Block, Ordering::Plain, 0, 3}}},
    {"fabs* fmin* fmax* fma fmaf floor* ceil* round* rint* trunc* abs isnan "
     "isinf isfinite copysign*",
     {{Op::Pure}}},
};

std::optional<Builtin> lookUp(StringRef Name) {
  for (const Row &Entry : Table)
    for (StringRef Pattern : llvm::split(Entry.Names, ' '))
      if (Pattern.consume_back("*") ? Name.starts_with(Pattern)
                                    : Name == Pattern)
        return Entry.Meaning;
  return std::nullopt;
}

/// __half, __nv_bfloat162 and the like.
bool isReservedType(QualType Type) {
  const RecordDecl *Record = Type.getNonReferenceType()->getAsRecordDecl();
  return nameOf(Record).starts_with("__h") ||
         nameOf(Record).starts_with("__nv_");
}

/// The toolkit's arithmetic is thousands of small functions of their
/// arguments. Their bodies would cost time and teach nothing.
bool isToolkitArithmetic(const FunctionDecl &Function) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function))
    return !Method->isTrivial() &&
           isReservedType(Method->getThisType()->getPointeeType());
  return nameOf(&Function).starts_with("__") ||
         isReservedType(Function.getReturnType()) ||
         llvm::any_of(Function.parameters(), [](const ParmVarDecl *Parameter) {
           return isReservedType(Parameter->getType());
         });
}

} // namespace

StringRef nameOf(const NamedDecl *Declaration) {
  return Declaration && Declaration->getIdentifier() ? Declaration->getName()
                                                     : StringRef();
}

Library libraryOf(const Decl &Declaration) {
  Library Found = Library::None;
  for (const DeclContext *Parent = Declaration.getDeclContext(); Parent;
       Parent = Parent->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Parent)) {
      const auto Outer = llvm::StringSwitch<Library>(nameOf(Namespace))
                             .Case("cooperative_groups", Library::Groups)
                             .Case("cub", Library::Cub)
                             .Case("cuda", Library::LibCuda)
                             .Case("nvcuda", Library::Wmma)
                             .Case("std", Library::Standard)
                             .Default(Library::None);
      // A project's own `mine::cuda` is no library, but `at::cub` can be.
      if (Outer != Library::None || Found != Library::Cub)
        Found = Outer;
    }
  return Found;
}

std::optional<Builtin> findBuiltin(const FunctionDecl &Function) {
  StringRef Name = nameOf(&Function);
  const bool IsGlobal = Function.getDeclContext()
                            ->getEnclosingNamespaceContext()
                            ->isTranslationUnit();
  const Library From = libraryOf(Function);
  if (!IsGlobal && From != Library::Standard && From != Library::LibCuda)
    return std::nullopt;
  const bool IsSystem =
      Function.getBuiltinID() ||
      Function.getASTContext().getSourceManager().isInSystemHeader(
          Function.getCanonicalDecl()->getLocation());
  if (!isa<CXXMethodDecl>(Function)) {
    // Projects define missing overloads of intrinsics, with the same meaning.
    const bool IsReserved = Name.starts_with("__") || Name == "atomicAdd";
    if (!IsSystem && !IsReserved)
      return std::nullopt;
    if (Name.consume_front("__nvvm_read_ptx_sreg_"))
      return findRegister(Name);
    if (std::optional<Builtin> Found = lookUp(Name)) {
      if (Found->What.Kind == Op::Atomic && Name.ends_with("_block"))
        Found->What.Reach = Scope::Block;
      return Found;
    }
  }
  if (IsSystem && IsGlobal && isToolkitArithmetic(Function))
    return Builtin{{Op::Pure}};
  return std::nullopt;
}

bool needsBody(const Decl &Declared) {
  const FunctionDecl *Function = Declared.getAsFunction();
  if (!Function ||
      !Function->getASTContext().getSourceManager().isInSystemHeader(
          Function->getLocation()))
    return true;
  return Function->hasAttr<CUDADeviceAttr>() && !findBuiltin(*Function) &&
         !llvm::is_contained({Library::Groups, Library::Wmma},
                             libraryOf(*Function));
}

Builtin findRegister(StringRef Name) {
  uint8_t Axis = 0;
  if (Name.size() > 2 && !llvm::isAlnum(Name[Name.size() - 2]) &&
      Name.back() >= 'x' && Name.back() <= 'z') {
    Axis = Name.back() - 'x';
    Name = Name.drop_back(2);
  }
  if (Name == "laneid")
    return {{}, Form::Lane};
  if (Name == "warpid")
    return {{}, Form::Warp};
  const Op Kind = llvm::StringSwitch<Op>(Name)
                      .Case("tid", Op::ThreadIdx)
                      .Case("ntid", Op::BlockDim)
                      .Case("ctaid", Op::BlockIdx)
                      .Case("nctaid", Op::GridDim)
                      .StartsWith("clock", Op::Clock)
                      .StartsWith("globaltimer", Op::Clock)
                      .StartsWith("lanemask", Op::Unknown)
                      .Default(Op::Uniform);
  return {{.Kind = Kind, .Axis = Axis}};
}

std::optional<Op> findCoordinates(const Expr &Object) {
  const Expr *Bare = Object.IgnoreParenImpCasts();
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Bare);
      Opaque && Opaque->getSourceExpr())
    Bare = Opaque->getSourceExpr()->IgnoreParenImpCasts();
  StringRef Name = nameOf(Bare->getType()->getAsRecordDecl());
  if (!Name.consume_front("__cuda_builtin_") || !Name.consume_back("_t")) {
    const auto *Reference = dyn_cast<DeclRefExpr>(Bare);
    const auto *Variable =
        Reference ? dyn_cast<VarDecl>(Reference->getDecl()) : nullptr;
    if (!Variable || !Variable->isFileVarDecl())
      return std::nullopt;
    Name = nameOf(Variable);
  }
  return llvm::StringSwitch<std::optional<Op>>(Name)
      .Case("threadIdx", Op::ThreadIdx)
      .Case("blockIdx", Op::BlockIdx)
      .Case("blockDim", Op::BlockDim)
      .Case("gridDim", Op::GridDim)
      .Default(std::nullopt);
}

bool cubMethodHasBarrier(StringRef Class, StringRef Method,
                         ArrayRef<TemplateArgument> Arguments) {
  if (Class == "BlockExchange")
    return !Method.contains("Warp");
  if (Class != "BlockLoad" && Class != "BlockStore")
    return llvm::is_contained<ArrayRef<StringRef>>(
               {"BlockReduce", "BlockScan", "BlockRadixSort", "BlockMergeSort",
                "BlockDiscontinuity", "BlockAdjacentDifference", "BlockShuffle",
                "BlockRadixRank"},
               Class) ||
           (Class == "BlockHistogram" && Method == "Histogram");
  // Of the load and store algorithms only the block-wide transpose has one.
  for (const TemplateArgument &Argument : Arguments)
    if (Argument.getKind() == TemplateArgument::Integral)
      if (const EnumDecl *Algorithms =
              Argument.getIntegralType()->getAsEnumDecl())
        for (const EnumConstantDecl *Algorithm : Algorithms->enumerators())
          if (llvm::APSInt::isSameValue(Algorithm->getInitVal(),
                                        Argument.getAsIntegral()))
            return Algorithm->getName().ends_with("_TRANSPOSE") &&
                   !Algorithm->getName().contains("WARP");
  return false;
}

bool isCudaVector(QualType Type) {
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record ||
      !Record->getDeclContext()->getRedeclContext()->isTranslationUnit())
    return false;
  const StringRef Name = nameOf(Record).split('_').first;
  return Name.size() > 1 && Name.back() >= '1' && Name.back() <= '4' &&
         llvm::is_contained<ArrayRef<StringRef>>(
             {"char", "uchar", "short", "ushort", "int", "uint", "long",
              "ulong", "longlong", "ulonglong", "float", "double"},
             Name.drop_back());
}

} // namespace cudatidy
