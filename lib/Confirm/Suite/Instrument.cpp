#include "Confirm/Suite/Instrument.h"
#include "Confirm/Base/Text.h"
#include "Confirm/Suite/PtxReader.h"
#include <algorithm>

namespace cudatidy::confirm {

namespace {

/// An opcode's name and its modifiers.
class Opcode {
public:
  explicit Opcode(std::string_view Text) : Parts(split(Text, '.')) {}

  bool is(std::initializer_list<std::string_view> Names) const {
    return std::ranges::find(Names, Parts.front()) != Names.end();
  }
  /// "shared" also matches "shared::cta".
  bool has(std::string_view Modifier) const {
    return std::any_of(Parts.begin() + 1, Parts.end(),
                       [&](std::string_view Part) {
                         return Part.substr(0, Part.find(':')) == Modifier;
                       });
  }
  bool isGeneric() const {
    return !has("global") && !has("shared") && !has("local") && !has("param") &&
           !has("const");
  }
  unsigned accessBytes() const {
    const std::string_view Type = Parts.back();
    const unsigned Bits =
        leadingNumber(
            Type.substr(std::min(Type.find_first_of("1368"), Type.size())))
            .value_or(8);
    return Bits / 8 * (Type.ends_with("x2") ? 2 : 1) *
           (has("v8")   ? 8
            : has("v4") ? 4
            : has("v2") ? 2
                        : 1);
  }

private:
  std::vector<std::string_view> Parts;
};

std::optional<SiteKind> synchronisationOf(const Opcode &Op,
                                          const PtxInstruction &Instruction) {
  if (Op.is({"bar", "barrier"})) {
    if (Op.has("warp"))
      return SiteKind::WarpBarrier;
    const bool WholeBlock = Op.has("sync") && Instruction.Operands.size() == 1;
    return WholeBlock ? SiteKind::Barrier : SiteKind::Unsupported;
  }
  if (Op.is({"shfl"}))
    return Op.has("up")     ? SiteKind::ShuffleUp
           : Op.has("down") ? SiteKind::ShuffleDown
           : Op.has("bfly") ? SiteKind::ShuffleXor
                            : SiteKind::ShuffleIndex;
  if (Op.is({"vote", "match", "redux", "elect"}))
    return SiteKind::WarpVote;
  if (Op.is({"mbarrier"}) || Op.has("aligned"))
    return SiteKind::Unsupported;
  return std::nullopt;
}

std::string_view spaceOf(Watch What) {
  return What == Watch::SharedMemory ? "shared" : "global";
}

std::optional<SiteKind>
watchedKindOf(const Opcode &Op, const PtxInstruction &Instruction, Watch What) {
  if (What == Watch::Nothing)
    return std::nullopt;
  if (What == Watch::Branches)
    return Op.is({"bra"}) && !Instruction.Guard.empty()
               ? std::optional(SiteKind::Branch)
               : std::nullopt;
  if (!Op.is({"ld", "st", "atom", "red"}) ||
      !(Op.has(spaceOf(What)) || Op.isGeneric()))
    return std::nullopt;
  return Op.is({"ld"})   ? SiteKind::Load
         : Op.is({"st"}) ? SiteKind::Store
                         : SiteKind::Atomic;
}

/// The PTX around one call of a probe. Its registers are %ctValue, %ctWide,
/// and %ctOn, which decides whether the probe is called. A probe's result is
/// left in %ctValue.
class Patch {
public:
  explicit Patch(std::string_view Guard) {
    add("{\n.reg .b32 %ctValue; .reg .b64 %ctWide; .reg .pred %ctOn, "
        "%ctInside;");
    add("mov.b32 %ctValue, 0;");
    if (Guard.starts_with('!'))
      add("not.pred %ctOn, ", Guard.substr(1), ";");
    else
      add("mov.pred %ctOn, ", Guard.empty() ? "1" : Guard, ";");
  }

  template <class... Ts> Patch &add(const Ts &...Parts) {
    Text += concat(Parts..., '\n');
    return *this;
  }

  Patch &call(std::string_view Probe, size_t Site = 0,
              std::string_view Value = "%ctValue", std::string_view Lane = "0",
              std::string_view Clamp = "0") {
    add("{\n.param .b32 ctSite; .param .b32 ctValue; .param .b32 ctLane; "
        ".param .b32 ctClamp;");
    add("st.param.b32 [ctSite], ", Site, "; st.param.b32 [ctValue], ", Value,
        ";");
    add("st.param.b32 [ctLane], ", Lane, "; st.param.b32 [ctClamp], ", Clamp,
        ";");
    add(".param .b32 ctResult;");
    add("@%ctOn call (ctResult), cudaTidyProbe", Probe,
        ", (ctSite, ctValue, ctLane, ctClamp);");
    return add("ld.param.b32 %ctValue, [ctResult];\n}");
  }

  std::string close() const { return Text + "}\n"; }

private:
  std::string Text;
};

/// Leaves the low half of the address in %ctValue.
void takeAddress(Patch &Code, const Opcode &Op,
                 const PtxInstruction &Instruction, Watch What) {
  const std::vector<std::string_view> Terms =
      split(split(after(Instruction.Text, "["), ']').front(), '+');
  const std::string_view Base = Terms.front();
  const bool Narrow = Base.starts_with("%r") && !Base.starts_with("%rd");
  Code.add(Narrow ? "cvt.u64.u32" : "mov.u64", " %ctWide, ", Base, ";");
  if (Terms.size() > 1)
    Code.add("add.s64 %ctWide, %ctWide, ", Terms[1], ";");
  if (Op.isGeneric())
    Code.add("isspacep.", spaceOf(What),
             " %ctInside, %ctWide; and.pred %ctOn, %ctOn, %ctInside;")
        .add("cvta.to.", spaceOf(What), ".u64 %ctWide, %ctWide;");
  Code.add("cvt.u32.u64 %ctValue, %ctWide;");
}

std::string patchWarpPrimitive(const PtxInstruction &Instruction,
                               const Site &Here, size_t Id) {
  const std::vector<std::string_view> &Operands = Instruction.Operands;
  const bool Shuffles = Here.Kind >= SiteKind::ShuffleUp;
  if (Operands.size() < (Shuffles ? 5U : 1U))
    throw Error("cannot instrument '", Instruction.Text, "': it has no mask");
  const std::string_view Mask = Operands.back();
  return Patch(Instruction.Guard)
      .call("Warp", Id, Mask, Shuffles ? Operands[2] : "0",
            Shuffles ? Operands[3] : "0")

      .add(Instruction.Text.substr(0, Mask.data() - Instruction.Text.data()),
           "%ctValue;")
      .close();
}

std::string patch(const PtxInstruction &Instruction, const Site &Here,
                  size_t Id, Watch What) {
  if (Here.isWarpPrimitive())
    return patchWarpPrimitive(Instruction, Here, Id);
  Patch Code(Instruction.Guard);
  if (Here.Kind == SiteKind::Barrier)
    return Code.call("Barrier", Id).close();
  // Its result is missing, so the thread cannot go on.
  if (Here.Kind == SiteKind::Unsupported)
    return Code.call("Event", Id).call("Exit").add("@%ctOn exit;").close();
  if (Here.Kind == SiteKind::Branch)
    Code.add("selp.b32 %ctValue, 1, 0, %ctOn; mov.pred %ctOn, 1;");
  else
    takeAddress(Code, Opcode(Instruction.Opcode), Instruction, What);
  return Code.call("Event", Id).close().append(Instruction.Text);
}

class Rewriter {
public:
  Rewriter(std::string_view Module, const std::map<Path, Watch> &Watched)
      : Module(Module), Watched(Watched) {}

  InstrumentedPtx run() {
    for (const PtxFunction &Function : readPtx(Module)) {
      if (Function.Name.starts_with("cudaTidyProbe"))
        continue;
      if (Function.IsKernel)
        replace(Function.Start, '\n' + Patch("").call("Entry").close());
      for (const PtxInstruction &Instruction : Function.Instructions)
        visit(Instruction, Function.IsKernel);
    }
    replace(Module.substr(Module.size()), "");
    return std::move(Result);
  }

private:
  void replace(std::string_view Old, const std::string &New) {
    const size_t At = Old.data() - Module.data();
    Result.Text.append(Module.substr(Copied, At - Copied)).append(New);
    Copied = At + Old.size();
  }

  void visit(const PtxInstruction &Instruction, bool InKernel) {
    const Opcode Op(Instruction.Opcode);
    if (Op.is({"exit"}) || (InKernel && Op.is({"ret"})))
      return replace(Instruction.Text, Patch(Instruction.Guard)
                                           .call("Exit")
                                           .close()
                                           .append(Instruction.Text));

    Site Here{.Opcode = std::string(Instruction.Opcode)};
    Watch What = Watch::Nothing;
    for (const SourceLine &Origin : Instruction.Origin)
      if (const auto Pair = Watched.find(Origin.File); Pair != Watched.end()) {
        What = Pair->second;
        Here.Lines.push_back(Origin.Line);
      }
    std::optional<SiteKind> Kind = synchronisationOf(Op, Instruction);
    if (!Kind)
      Kind = watchedKindOf(Op, Instruction, What);
    if (!Kind)
      return;
    Here.Kind = *Kind;
    if (Here.isAccess())
      Here.Bytes = Op.accessBytes();
    replace(Instruction.Text,
            patch(Instruction, Here, Result.Sites.size(), What));
    Result.Sites.push_back(std::move(Here));
  }

  std::string_view Module;
  const std::map<Path, Watch> &Watched;
  size_t Copied = 0;
  InstrumentedPtx Result;
};

} // namespace

InstrumentedPtx instrument(std::string_view Module,
                           const std::map<Path, Watch> &Watched) {
  return Rewriter(Module, Watched).run();
}

} // namespace cudatidy::confirm
