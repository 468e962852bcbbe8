#include "RandomKernel.h"
#include <algorithm>

namespace cudatidy {
namespace {

Expression constant(unsigned Number) {
  return {std::to_string(Number) + "u", [=](Thread &) { return Number; }};
}

Expression variable(const std::string &Name) {
  return {Name, [=](Thread &Self) { return Self.Variables[Name]; }};
}

Expression coordinate(unsigned Axis) {
  return {std::string("threadIdx.") + "xyz"[Axis], [=](Thread &Self) {
            return Self.Shape.coordinate(Self.Index, Axis);
          }};
}

template <class Operator>
Expression binary(const Expression &Left, const char *Sign,
                  const Expression &Right, Operator Apply) {
  return {"(" + Left.Text + " " + Sign + " " + Right.Text + ")",
          [=](Thread &Self) -> unsigned {
            return Apply(Left.Value(Self), Right.Value(Self));
          }};
}

Expression globalIndex() {
  return {"(blockIdx.x * blockDim.x + threadIdx.x)", [](Thread &Self) {
            return Self.Block * Self.Shape.Size[0] +
                   Self.Shape.coordinate(Self.Index, 0);
          }};
}

Expression loaded(const Expression &Index) {
  return {"in[" + Index.Text + "]",
          [=](Thread &Self) { return Index.Value(Self) * 2654435761U >> 28; }};
}

} // namespace

BlockShape RandomKernel::shape() {
  static constexpr BlockShape Shapes[] = {{{32, 1, 1}}, {{64, 1, 1}},
                                          {{96, 1, 1}}, {{16, 4, 1}},
                                          {{8, 4, 2}},  {{45, 1, 1}}};
  return Shapes[below(std::size(Shapes))];
}

Expression RandomKernel::combine(const Expression &Left,
                                 const Expression &Right) {
  static constexpr unsigned Numbers[] = {2, 3, 4, 7, 8, 16, 31, 32, 33, 64};
  const Expression Number = constant(Numbers[below(std::size(Numbers))]);
  switch (below(8)) {
  case 0:
    return binary(Left, "*", Number, std::multiplies());
  case 1:
    return binary(Left, "/", Number, std::divides());
  case 2:
    return binary(Left, "%", Number, std::modulus());
  case 3:
    return binary(Left, "&", Number, std::bit_and());
  case 4:
    return binary(Left, "^", Right, std::bit_xor());
  case 5:
    return binary(Left, "<<", constant(1 + below(4)),
                  [](unsigned A, unsigned B) { return A << B; });
  default:
    return binary(Left, "+", Right, std::plus());
  }
}

Expression RandomKernel::index(unsigned Depth) {
  if (!Depth)
    return below(5) ? coordinate(below(4) == 0) : constant(below(40));
  const Expression Left = index(Depth - 1);
  return combine(Left, index(below(Depth)));
}

Expression RandomKernel::value(bool IsUniform, unsigned Depth) {
  if (Depth) {
    const Expression Left = value(IsUniform, Depth - 1);
    if (!below(8))
      return loaded(Left);
    const bool IsRightUniform = IsUniform || below(2);
    return combine(Left, value(IsRightUniform, below(Depth)));
  }
  switch (below(IsUniform ? 5 : 4) + (IsUniform ? 0 : 5)) {
  case 0:
    return constant(below(70));
  case 1:
    return {"n", [](Thread &Self) { return Self.Argument; }};
  case 2:
    return {"blockIdx.x", [](Thread &Self) { return Self.Block; }};
  case 3:
    return variable("u");
  case 4:
    return binary(globalIndex(), "-", coordinate(0), std::minus());
  case 5:
    return variable("v");
  case 6:
    return globalIndex();
  default:
    return coordinate(below(4) == 0);
  }
}

Expression RandomKernel::condition(bool IsUniform) {
  const Expression Left = value(IsUniform, below(3));
  const Expression Right = value(true, below(2));
  switch (below(6)) {
  case 0:
    return binary(Left, "==", Right, std::equal_to());
  case 1:
    return binary(Left, "&&", condition(IsUniform), std::logical_and());
  case 2:
    return binary(Left, ">=", Right, std::greater_equal());
  default:
    return binary(Left, "<", Right, std::less());
  }
}

unsigned RandomKernel::emit(const std::string &Line) {
  Source += Line + "\n";
  return std::ranges::count(Source, '\n');
}

Action RandomKernel::loop(Context Where) {
  const bool IsUniform = below(2);
  const std::string Counter = "i" + std::to_string(++Loops);
  const Expression Rounds =
      binary(value(IsUniform, 1), "%", constant(4), std::modulus());
  // Starting at the thread's own offset changes nothing about the count.
  const Expression First = below(2) ? coordinate(0) : constant(0);
  emit("for (unsigned " + Counter + " = " + First.Text +
       ", end = " + First.Text + " + " + Rounds.Text + "; " + Counter +
       " < end; ++" + Counter + ") {");
  const Action Body =
      block({Where.Depth + 1, Where.IsDivergent || !IsUniform, true});
  emit("}");
  return [=](Thread &Self) {
    for (unsigned Left = Rounds.Value(Self); Left; --Left)
      if (const Flow Result = Body(Self);
          Result == Flow::Break || Result == Flow::Return)
        return Result == Flow::Break ? Flow::Next : Result;
    return Flow::Next;
  };
}

Action RandomKernel::statement(Context Where) {
  const bool IsRestricted = KeepsCorrect && Where.IsDivergent;
  const unsigned Kind = below(Where.Depth < 3 ? 10 : 6);
  if (Kind >= 8)
    return loop(Where);
  if (Kind >= 6) {
    const bool IsUniform = below(2);
    const Expression Test = condition(IsUniform);
    const Context Inner{Where.Depth + 1, Where.IsDivergent || !IsUniform,
                        Where.MayJump && (IsUniform || !KeepsCorrect)};
    emit("if (" + Test.Text + ") {");
    const Action Then = block(Inner);
    emit("} else {");
    const Action Else =
        below(2) ? block(Inner) : [](Thread &) { return Flow::Next; };
    emit("}");
    return [=](Thread &Self) {
      return Test.Value(Self) ? Then(Self) : Else(Self);
    };
  }
  if (Kind < 2 && !IsRestricted) {
    const unsigned Line = emit("__syncthreads();");
    return [=](Thread &Self) {
      ++Self.Barriers[Line];
      return Flow::Next;
    };
  }
  if (Kind == 2 && Where.Depth && (Where.MayJump || !IsRestricted)) {
    const Flow Jump = !Where.MayJump ? Flow::Return
                      : below(2)     ? Flow::Break
                                     : Flow::Continue;
    emit(Jump == Flow::Return  ? "return;"
         : Jump == Flow::Break ? "break;"
                               : "continue;");
    return [=](Thread &) { return Jump; };
  }
  const std::string Name = IsRestricted || below(2) ? "v" : "u";
  const bool IsUniform = Name == "u" || below(3) == 0;
  // Kept small, since the model takes arithmetic on unknowns not to overflow.
  const Expression Assigned =
      binary(value(IsUniform, below(3)), "%", constant(1021), std::modulus());
  emit(Name + " = " + Assigned.Text + ";");
  return [=](Thread &Self) {
    Self.Variables[Name] = Assigned.Value(Self);
    return Flow::Next;
  };
}

Action RandomKernel::block(Context Where) {
  std::vector<Action> Statements(Where.Depth ? 1 + below(3) : 6);
  std::ranges::generate(Statements, [&] { return statement(Where); });
  return [=](Thread &Self) {
    for (const Action &Each : Statements)
      if (const Flow Result = Each(Self); Result != Flow::Next)
        return Result;
    return Flow::Next;
  };
}

Action RandomKernel::body(bool IsCorrect) {
  KeepsCorrect = IsCorrect;
  emit("unsigned u = 0, v = 0;");
  return block({});
}

} // namespace cudatidy
