#include "Facts/ModelPrinter.h"
#include "clang/Basic/SourceManager.h"

using namespace llvm;

namespace cudatidy {
namespace {

std::string describe(Dependence How) {
  if (How.isUniform())
    return "uniform";
  if (!How.splitsBlock())
    return "unknown";
  std::string Text = How.splitsWarp() ? "per-thread" : "per-warp";
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    if (How.Axes >> Axis & 1)
      Text +=
          std::string(Text.back() == 'd' || Text.back() == 'p' ? " by " : "") +
          "xyz"[Axis];
  return Text;
}

/// As a sum over the axes where it is affine, and as its first values
/// otherwise.
std::string describe(ThreadFn Function, ThreadFunctions &Threads) {
  const BlockShape &Shape = Threads.shape();
  SmallVector<std::string, 4> Parts;
  ThreadFn Rest = Function;
  for (unsigned Axis = 0, Next = 1; Axis < 3; Next *= Shape.Size[Axis++])
    if (const int64_t Step =
            Shape.Size[Axis] > 1 ? Function.at(Next) - Function.at(0) : 0) {
      Rest = Threads.add(Rest,
                         Threads.multiply(Threads.coordinate(Axis), {-Step}));
      Parts.push_back((Step == 1 ? "" : std::to_string(Step) + "*") +
                      "threadIdx." + "xyz"[Axis]);
    }
  if (!Rest.isConstant()) {
    Parts.clear();
    for (unsigned Thread = 0; Thread < std::min(Shape.threads(), 8U); ++Thread)
      Parts.push_back(std::to_string(Function.at(Thread)));
    return "{" + join(Parts, ",") + ",...}";
  }
  if (Rest.Offset || Parts.empty())
    Parts.push_back(std::to_string(Rest.Offset));
  return join(Parts, " + ");
}

std::string describe(const Symbol &Unknown, Describer &Source) {
  if (Unknown.Kind == Symbol::Iteration)
    return "round" + std::to_string(Unknown.Scope->getLoopDepth());
  const LoweredKernel &Kernel = Source.Model.Kernel;
  const Op Kind = Kernel.op(Unknown.Source);
  if (Kind == Op::BlockIdx || Kind == Op::GridDim)
    return std::string(Kind == Op::BlockIdx ? "blockIdx." : "gridDim.") +
           "xyz"[Kernel.site(Unknown.Source)->What.Axis];
  if (const clang::VarDecl *Variable =
          Kernel.Objects.lookup(Unknown.Source).Variable)
    return Variable->getNameAsString();
  const std::string Name = Source.nameOf(Unknown.Source);
  return Name.empty() ? "?" : Name;
}

std::string describe(const IndexForm &Form, Describer &Source) {
  FormAlgebra &Forms = Source.Model.lanes().Forms;
  SmallVector<std::string, 4> Parts;
  for (const Term &Each : Form.Terms) {
    SmallVector<std::string, 4> Factors;
    if (Each.Coefficient != ThreadFn{1}) {
      const std::string Coefficient = describe(Each.Coefficient, Forms.Threads);
      Factors.push_back(StringRef(Coefficient).contains(' ')
                            ? "(" + Coefficient + ")"
                            : Coefficient);
    }
    for (const uint32_t Number : reverse(Each.Symbols))
      if (Number)
        Factors.push_back(describe(Forms.symbol(Number), Source));
    Parts.push_back(join(Factors, "*"));
  }
  sort(Parts);
  if (!Form.Base.isZero() || Parts.empty())
    Parts.push_back(describe(Form.Base, Forms.Threads));
  return join(Parts, " + ");
}

} // namespace

void printKernel(Describer &Source, raw_ostream &Out) {
  KernelModel &Model = Source.Model;
  std::set<std::tuple<unsigned, unsigned, std::string>> Lines;
  const auto Add = [&](clang::SourceLocation Loc, const std::string &Subject,
                       const Value *Computed, bool HasForm) {
    if (Loc.isInvalid() || Source.Sources.isInSystemHeader(Loc))
      return;
    std::string Text = Subject;
    if (Computed)
      Text += ": " + describe(Model.dependence().of(Computed));
    if (HasForm && Computed->getType()->isIntOrPtrTy())
      if (const std::string Form =
              describe(Model.lanes().form(Computed), Source);
          Form != "?" && Form != Subject)
        Text += " = " + Form;
    Lines.emplace(Source.Sources.getSpellingLineNumber(Loc),
                  Source.Sources.getSpellingColumnNumber(Loc), Text);
  };
  for (const NamedValue &Each : Model.Kernel.Names)
    if (Each.Value)
      Add(Source.Sources.getFileLoc(Each.Loc), Each.Variable->getNameAsString(),
          Each.Value, true);
  for (const Instruction *Inst : Model.operations()) {
    const Op Kind = Model.Kernel.op(Inst);
    const std::string Text = Source.text(Source.positionOf(*Inst).Node);
    if (const auto *Branch = dyn_cast<BranchInst>(Inst);
        Branch && Branch->isConditional()) {
      Add(Source.locate(*Inst), "condition '" + Text + "'",
          Branch->getCondition(), false);
    } else if (isAccess(Kind) && Model.site(*Inst).Bytes) {
      static constexpr StringLiteral Spaces[] = {"unplaced", "local", "shared",
                                                 "global", "constant"};
      const StringRef Space =
          Spaces[std::to_underlying(Model.Origins.ofAccess(*Inst).Space)];
      Add(Source.locate(*Inst),
          (Space + (Kind == Op::Load ? " load '" : " store '") + Text + "'")
              .str(),
          addressOf(*Inst), true);
    } else if (isBlockBarrier(Kind)) {
      Add(Source.locate(*Inst),
          "barrier, for at most threads " +
              Model.lanes().reach(Inst->getParent()).str(),
          nullptr, false);
    }
  }
  Out << "  block " << Model.lanes().shape().str()
      << (Model.isShapeAssumed() ? ", assumed\n" : "\n");
  for (const auto &[Line, Column, Text] : Lines)
    Out << "  " << Line << ":" << Column << " " << Text << "\n";
}

} // namespace cudatidy
