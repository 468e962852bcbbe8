#include "Cuda/InlinePTX.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

std::string withoutComments(StringRef Text) {
  std::string Code;
  while (!Text.empty()) {
    if (Text.starts_with("//")) {
      Text = Text.split('\n').second;
    } else if (Text.starts_with("/*")) {
      Text = Text.split("*/").second;
    } else {
      Code += Text.front();
      Text = Text.drop_front();
    }
  }
  return Code;
}

PTXOperand parseOperand(StringRef Text) {
  PTXOperand Operand;
  Operand.IsAddress = Text.contains('[');
  Text = Text.trim(" \t\r\n{}[]");
  unsigned Index = 0;
  if (Text.consume_front("%") && !Text.consumeInteger(10, Index))
    Operand.Index = Index;
  Text = Text.ltrim(" +");
  int64_t Number = 0;
  if (!Text.consumeInteger(0, Number))
    Operand.Number = Number;
  return Operand;
}

/// An opcode with its qualifiers: ld.volatile.global.u32.
class Opcode {
public:
  explicit Opcode(StringRef Text) {
    for (const StringRef Part : split(Text, '.'))
      Parts.push_back(Part.split(':').first);
  }
  bool is(ArrayRef<StringRef> Names) const {
    return is_contained(Names, Parts.front());
  }
  bool has(ArrayRef<StringRef> Names) const {
    return any_of(drop_begin(Parts),
                  [&](StringRef Part) { return is_contained(Names, Part); });
  }
  Scope scope() const {
    return has({"cta", "cluster"}) ? Scope::Block : Scope::Device;
  }
  Ordering ordering() const {
    if (has({"volatile", "mmio"}))
      return Ordering::Volatile;
    if (has({"relaxed", "acquire", "release"}))
      return Ordering::Atomic;
    return has({"nc", "ca", "cg", "cs", "lu", "cv"}) ? Ordering::Hinted
                                                     : Ordering::Plain;
  }
  unsigned bytes() const {
    unsigned Bits = 0;
    for (const StringRef Part : drop_begin(Parts))
      if (!Part.empty() && StringRef("bsuf").contains(Part.front()))
        Part.drop_front().getAsInteger(10, Bits);
    return std::min(Bits / 8, 16U) * (has({"v4"}) ? 4 : has({"v2"}) ? 2 : 1);
  }

private:
  SmallVector<StringRef, 6> Parts;
};

Op barrierKind(const Opcode &Code, size_t Operands) {
  if (Code.has({"warp"}))
    return Op::WarpBarrier;
  if (Code.has({"red"}))
    return Operands <= 3 ? Op::BlockVote : Op::OtherBarrier;
  return Code.has({"sync"}) && Operands <= 1 ? Op::BlockBarrier
                                             : Op::OtherBarrier;
}

Op shuffleKind(const Opcode &Code) {
  if (Code.has({"up"}))
    return Op::ShuffleUp;
  if (Code.has({"down"}))
    return Op::ShuffleDown;
  return Code.has({"bfly"}) ? Op::ShuffleXor : Op::ShuffleIndex;
}

Builtin meaningOf(const Opcode &Code, StringRef Operands, size_t Count) {
  if (Code.is({"bar", "barrier"}))
    return {{barrierKind(Code, Count)}};
  if (Code.is({"mbarrier"}) || Code.has({"mbarrier", "bulk"}))
    return {{Op::OtherBarrier}};
  if (Code.is({"membar", "fence"}))
    return {{Op::Fence, Code.scope()}};
  if (Code.is({"ld", "ldu", "st"}) && !Code.has({"param", "local", "const"}))
    return {{Code.is({"st"}) ? Op::Store : Op::Load, Code.scope(),
             Code.ordering()}};
  if (Code.is({"atom", "red"}))
    return {{Op::Atomic, Code.scope(), Ordering::Atomic}};
  if (Code.is({"shfl"}))
    return {{shuffleKind(Code)}};
  if (Code.is({"vote", "redux"}))
    return {{Op::WarpVote}};
  if (Code.is({"activemask"}))
    return {{Op::ActiveMask}};
  if (Code.is({"nanosleep"}))
    return {{Op::Sleep}};
  if (Code.is({"trap", "brkpt"}))
    return {{Op::Trap}};
  if (Code.is({"exit"}))
    return {{Op::Exit}};
  if (Code.is({"cp", "prefetch", "stmatrix", "setmaxnreg", "griddepcontrol"}))
    return {{Op::Effect}};
  // Their results come from other lanes or from memory.
  if (Code.is({"ldmatrix", "movmatrix", "mma", "wmma", "wgmma"}))
    return {{.Kind = Op::Unknown, .NeedsWholeWarp = true}};
  if (Code.is({"elect", "match", "ld", "tcgen05", "mapa", "multimem", "call"}))
    return {{Op::Unknown}};
  StringRef Source = Operands.split(',').second.trim();
  if (Source.consume_front("%") && !Source.empty() && !isDigit(Source.front()))
    return Code.is({"mov"}) ? findRegister(Source.ltrim('%'))
                            : Builtin{{Op::Unknown}};
  if (Code.is({"mov", "cvta"}) && Count == 2)
    return {{Op::None}};
  return {{Op::Pure}};
}

} // namespace

SmallVector<PTXInstruction, 2> parsePTX(StringRef Text) {
  SmallVector<PTXInstruction, 2> Instructions;
  const std::string Code = withoutComments(Text);
  bool HasBranch = false;
  for (StringRef Statement : split(Code, ';')) {
    PTXInstruction Instruction;
    StringRef Word;
    // Skips braces, labels and the guard.
    do {
      std::tie(Word, Statement) = getToken(Statement, " \t\r\n{}");
      Instruction.IsConditional |= Word.starts_with("@");
    } while (Word.starts_with("@") || Word.ends_with(":"));
    if (Word.empty() || Word.starts_with("."))
      continue;
    if (!Statement.trim().empty())
      for (const StringRef Operand : split(Statement, ','))
        Instruction.Operands.push_back(parseOperand(Operand));
    const Opcode Name(Word);
    HasBranch |= Name.is({"bra"});
    Instruction.Meaning =
        meaningOf(Name, Statement, Instruction.Operands.size());
    Instruction.Bytes = Name.bytes();
    Instructions.push_back(std::move(Instruction));
  }
  for (PTXInstruction &Instruction : Instructions)
    Instruction.IsConditional |= HasBranch;
  return Instructions;
}

} // namespace cudatidy
