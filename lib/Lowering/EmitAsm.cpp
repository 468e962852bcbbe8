// Inline PTX.

#include "Cuda/InlinePTX.h"
#include "Lowering/Emitter.h"

using namespace clang;

namespace cudatidy {

void Emitter::emitAsm(const GCCAsmStmt &Node) {
  // As asm numbers them: outputs, then inputs. Null where not yet written.
  SmallVector<Value *, 8> Registers;
  SmallVector<Place, 4> Outputs;
  for (unsigned Index = 0; Index < Node.getNumOutputs(); ++Index) {
    Outputs.push_back(emitPlace(Node.getOutputExpr(Index)));
    Registers.push_back(
        Node.isOutputPlusConstraint(Index) ? load(Outputs.back()) : nullptr);
  }
  for (unsigned Index = 0; Index < Node.getNumInputs(); ++Index)
    Registers.push_back(emitScalar(Node.getInputExpr(Index)));
  SmallVector<Value *, 8> Inputs;
  llvm::copy_if(Registers, std::back_inserter(Inputs),
                [](const Value *Each) { return Each; });
  const SmallVector<Value *, 8> Before = Registers;

  bool IsPure = true;
  bool Computes = false;
  Operation Kept{Op::Effect};
  for (const PTXInstruction &Instruction : parsePTX(Node.getAsmString())) {
    const Op Kind = Instruction.Meaning.What.Kind;
    const bool IsArithmetic = Kind == Op::Pure || Kind == Op::Unknown;
    Computes |= IsArithmetic;
    Kept.NeedsWholeWarp |= Instruction.Meaning.What.NeedsWholeWarp;
    IsPure &=
        Kind == Op::Pure ||
        (Kind == Op::None && Instruction.Meaning.Arguments == Form::Direct);
    if (!IsArithmetic)
      emitPTX(Node, Instruction, Registers);
  }
  // The compiler keeps volatile instructions, and keeps them in order.
  if (Computes && Node.isVolatile())
    emitOp(Kept, Builder.getVoidTy(), Inputs, &Node);
  for (const auto [Index, Output] : llvm::enumerate(Outputs)) {
    Value *Result = Registers[Index];
    llvm::Type *Type = Types.scalar(Output.Type);
    if (!Result || (Computes && (IsPure || Result == Before[Index])))
      Result = IsPure ? emitOp({Op::Pure}, Type, Inputs, &Node) : unknown(Type);
    store(Output, Result);
  }
}

void Emitter::emitPTX(const GCCAsmStmt &Node, const PTXInstruction &Instruction,
                      MutableArrayRef<Value *> Registers) {
  const ArrayRef<PTXOperand> Operands = Instruction.Operands;
  const auto Read = [&](size_t Position, llvm::Type *Type) {
    const PTXOperand Operand =
        Position < Operands.size() ? Operands[Position] : PTXOperand();
    if (!Operand.Index)
      return Operand.Number
                 ? convert(Builder.getInt64(*Operand.Number), Type, true)
                 : unknown(Type);
    Value *Held =
        *Operand.Index < Registers.size() ? Registers[*Operand.Index] : nullptr;
    return Held ? convert(Held, Type, false) : unknown(Type);
  };
  const auto OutputAt = [&](size_t Position) -> std::optional<unsigned> {
    const bool IsOutput = Position < Operands.size() &&
                          Operands[Position].Index &&
                          !Operands[Position].IsAddress &&
                          *Operands[Position].Index < Node.getNumOutputs();
    return IsOutput ? Operands[Position].Index : std::nullopt;
  };
  const auto TypeAt = [&](size_t Position) {
    return OutputAt(Position)
               ? Types.scalar(
                     Node.getOutputExpr(*OutputAt(Position))->getType())
               : Builder.getInt32Ty();
  };
  const auto Write = [&](size_t Position, Value *Result) {
    if (OutputAt(Position))
      Registers[*OutputAt(Position)] =
          Instruction.IsConditional ? unknown(Result->getType()) : Result;
  };

  Operation What = Instruction.Meaning.What;
  llvm::Type *Word = Builder.getInt32Ty();
  if (Instruction.IsConditional) {
    // Which threads run it is not known.
    if (isBlockBarrier(What.Kind) || What.Kind == Op::OtherBarrier)
      What.Kind = Op::OtherBarrier;
    else if (What.Kind != Op::Fence)
      What.Kind = Op::Effect;
  }
  if (Instruction.Meaning.Arguments != Form::Direct ||
      (What.Kind >= Op::ThreadIdx && What.Kind <= Op::GridDim))
    return Write(0, emitBuiltinRegister(Instruction.Meaning, &Node));
  if (What.Kind == Op::None)
    return Write(0, Read(1, TypeAt(0)));
  if (What.Kind == Op::Exit || What.Kind == Op::Trap) {
    if (What.Kind == Op::Exit && isReachable())
      tag(Builder.CreateBr(Exit), {Op::Branch}, &Node).IsEarlyReturn = true;
    return endPath();
  }
  if (isAccess(What.Kind)) {
    const size_t At =
        llvm::find_if(Operands,
                      [](const PTXOperand &Each) { return Each.IsAddress; }) -
        Operands.begin();
    if (At == Operands.size())
      return;
    Value *Address =
        offset(Read(At, Builder.getPtrTy()), Operands[At].Number.value_or(0));
    llvm::Instruction *Access = nullptr;
    if (What.Kind == Op::Atomic) {
      Access = cast<llvm::Instruction>(emitOp(What, TypeAt(0), Address, &Node));
    } else {
      Access = What.Kind == Op::Load
                   ? static_cast<llvm::Instruction *>(
                         Builder.CreateLoad(TypeAt(0), Address))
                   : Builder.CreateStore(Read(At + 1, Word), Address);
      tag(Access, What, &Node);
    }
    Kernel.Sites.back().Bytes = Kernel.Sites.back().Alignment =
        Instruction.Bytes;
    for (size_t Position = 0; Position < At && What.Kind != Op::Store;
         ++Position)
      Write(Position, Position ? emitOp({.Kind = Op::Pure, .Cost = 0},
                                        TypeAt(Position), Access, &Node)
                               : Access);
    return;
  }
  SmallVector<Value *, 4> Arguments;
  if (takesMask(What.Kind))
    Arguments.push_back(What.Kind == Op::WarpBarrier
                            ? Read(0, Word)
                            : llvm::UndefValue::get(Word));
  if (isShuffle(What.Kind) || What.Kind == Op::WarpVote)
    Arguments.push_back(Read(1, TypeAt(0)));
  if (isShuffle(What.Kind)) {
    // The segment width is packed above the clamp.
    const std::optional<int64_t> Packed =
        Operands.size() > 3 && !Operands[3].Index ? Operands[3].Number
                                                  : std::nullopt;
    Arguments.append({Read(2, Word), Packed && *Packed < 256
                                         ? Builder.getInt32(WarpSize)
                                         : unknown(Word)});
  }
  Write(0, emitOp(What, TypeAt(0), Arguments, &Node));
}

} // namespace cudatidy
