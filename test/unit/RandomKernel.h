#ifndef CUDA_TIDY_TEST_UNIT_RANDOMKERNEL_H
#define CUDA_TIDY_TEST_UNIT_RANDOMKERNEL_H

#include "Cuda/Block.h"
#include <functional>
#include <map>
#include <random>

namespace cudatidy {

/// One thread, run on the CPU.
struct Thread {
  BlockShape Shape;
  unsigned Index = 0;
  unsigned Block = 0;
  unsigned Argument = 0;
  std::map<std::string, unsigned> Variables;
  /// How often it reached the barrier on each line.
  std::map<unsigned, unsigned> Barriers;
};

/// CUDA source, and the same thing as a function.
struct Expression {
  std::string Text;
  std::function<unsigned(Thread &)> Value;
};

enum class Flow { Next, Break, Continue, Return };
using Action = std::function<Flow(Thread &)>;

class RandomKernel {
public:
  explicit RandomKernel(unsigned Seed) : Random(Seed) {}

  unsigned below(unsigned Limit) { return Random() % Limit; }
  BlockShape shape();
  /// Arithmetic on the thread index alone.
  Expression index(unsigned Depth);
  /// Appends the statements of a kernel body to Source. If IsCorrect, all
  /// threads reach each barrier equally often, by construction.
  Action body(bool IsCorrect);

  std::string Source;

private:
  struct Context {
    unsigned Depth = 0;
    /// Only some threads are here, and it is known that this is so.
    bool IsDivergent = false;
    bool MayJump = false;
  };

  Expression combine(const Expression &Left, const Expression &Right);
  Expression value(bool IsUniform, unsigned Depth);
  Expression condition(bool IsUniform);
  Action block(Context Where);
  Action statement(Context Where);
  Action loop(Context Where);
  unsigned emit(const std::string &Line);

  std::mt19937 Random;
  bool KeepsCorrect = false;
  unsigned Loops = 0;
};

} // namespace cudatidy

#endif
