#ifndef CUDA_TIDY_REPORT_BASELINE_H
#define CUDA_TIDY_REPORT_BASELINE_H

#include "Report/Report.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace cudatidy {

/// Findings that are known already. Each entry hides at most one finding.
class Baseline {
public:
  struct Entry {
    std::string File, Check;
    Anchor Identity;
  };

  Baseline() = default;
  explicit Baseline(const Report &All);

  static llvm::Expected<Baseline> parse(llvm::MemoryBufferRef File);
  /// In an order that does not depend on line numbers.
  void write(llvm::raw_ostream &Out) const;

  size_t size() const { return Entries.size(); }

  /// Takes over the entries of \p Old whose file \p Wanted accepts, other than
  /// those that this baseline has.
  void keepFrom(const Baseline &Old,
                llvm::function_ref<bool(const std::string &File)> Wanted);

  /// For each finding, whether it is known. The entries of a file that is no
  /// longer in \p Home follow their code to another file.
  std::vector<bool> recognise(const Report &All, const Project &Home) const;

private:
  std::vector<Entry> Entries;
};

} // namespace cudatidy

#endif
