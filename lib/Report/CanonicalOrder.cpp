#include "Report/CanonicalOrder.h"
#include "Report/ResultsJSON.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <tuple>

using namespace llvm;

namespace cudatidy {
namespace {

auto identityOf(const Finding &Found) {
  return std::tie(Found.Where.File, Found.Where.Line, Found.Where.Column,
                  Found.Check);
}

/// Of two reports of one fault, an error comes first, then one whose block
/// shape comes from a launch.
auto preferenceOf(const Finding &Found) {
  return std::tuple(!Found.IsError,
                    Found.Prediction.getBoolean("blockAssumed").value_or(false),
                    StringRef(Found.Kernel), StringRef(Found.Message));
}

template <typename T> std::string contentOf(const T &Item) {
  return formatv("{0}", toJSON(Item)).str();
}

/// Sorts by \p KeyOf, breaks ties with \p Prefer, and keeps each key's first.
template <typename T, typename Key, typename Tie>
void keepFirstOfEach(std::vector<T> &Items, Key KeyOf, Tie Prefer) {
  std::vector<T *> Order;
  Order.reserve(Items.size());
  for (T &Item : Items)
    Order.push_back(&Item);
  sort(Order, [&](T *A, T *B) { return KeyOf(*A) < KeyOf(*B); });
  std::vector<T> Kept;
  for (auto First = Order.begin(); First != Order.end();) {
    auto End = std::find_if(First, Order.end(), [&](T *Item) {
      return KeyOf(*Item) != KeyOf(**First);
    });
    Kept.push_back(std::move(**std::min_element(First, End, [&](T *A, T *B) {
      return Prefer(*A) != Prefer(*B) ? Prefer(*A) < Prefer(*B)
                                      : contentOf(*A) < contentOf(*B);
    })));
    First = End;
  }
  Items = std::move(Kept);
}

} // namespace

void putInCanonicalOrder(Results &All) {
  keepFirstOfEach(All.Findings, identityOf, preferenceOf);
  for (FileResult &File : All.Files)
    sort(File.Kernels, [](const KernelResult &A, const KernelResult &B) {
      return std::tie(A.Where.File, A.Where.Line, A.Where.Column, A.Name) <
             std::tie(B.Where.File, B.Where.Line, B.Where.Column, B.Name);
    });
  // A file that is built twice with different flags is listed twice.
  sort(All.Files, [](const FileResult &A, const FileResult &B) {
    auto Left = std::tie(A.File, A.Architecture);
    auto Right = std::tie(B.File, B.Architecture);
    return Left != Right ? Left < Right : contentOf(A) < contentOf(B);
  });
  sort(All.Remarks);
  All.Remarks.erase(unique(All.Remarks), All.Remarks.end());
}

} // namespace cudatidy
