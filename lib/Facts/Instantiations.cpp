#include "Facts/Instantiations.h"
#include <set>

using namespace clang;

namespace cudatidy {

std::vector<const FunctionDecl *>
coveringInstantiations(ArrayRef<const FunctionDecl *> All) {
  // By instantiation: a hash of each parameter's place and value.
  std::vector<SmallVector<unsigned, 8>> Values;
  std::set<unsigned> Uncovered;
  for (const FunctionDecl *Function : All) {
    const TemplateArgumentList *Arguments =
        Function->getTemplateSpecializationArgs();
    if (!Arguments)
      return All.vec();
    Values.emplace_back();
    for (const auto [Place, Argument] : llvm::enumerate(Arguments->asArray())) {
      llvm::FoldingSetNodeID Identity;
      Identity.AddInteger(Place);
      Argument.Profile(Identity, Function->getASTContext());
      Uncovered.insert(Values.back().emplace_back(Identity.ComputeHash()));
    }
  }
  std::vector<const FunctionDecl *> Chosen;
  while (!Uncovered.empty()) {
    const auto Gain = [&](ArrayRef<unsigned> Own) {
      return llvm::count_if(
          Own, [&](unsigned Each) { return Uncovered.contains(Each); });
    };
    const auto Best = std::ranges::max_element(Values, {}, Gain);
    for (const unsigned Each : *Best)
      Uncovered.erase(Each);
    Chosen.push_back(All[Best - Values.begin()]);
  }
  return Chosen;
}

} // namespace cudatidy
