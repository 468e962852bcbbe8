#include "Report/Fingerprint.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy {

std::string hashOf(ArrayRef<StringRef> Parts) {
  return utohexstr(xxh3_64bits(join(Parts, StringRef("\0", 1))),
                   /*LowerCase=*/true, /*Width=*/16);
}

std::string Fingerprints::next(ArrayRef<StringRef> Parts) {
  std::string Hash = hashOf(Parts);
  return Hash + ":" + std::to_string(++Uses[Hash]);
}

std::string Fingerprints::of(const Finding &Found) {
  return next({Found.Check, Found.Where.File, Found.Identity.Hash});
}

} // namespace cudatidy
