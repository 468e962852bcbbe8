#ifndef CUDA_TIDY_TEST_REPORT_SCRATCHPROJECT_H
#define CUDA_TIDY_TEST_REPORT_SCRATCHPROJECT_H

#include "llvm/Support/JSON.h"
#include "gtest/gtest.h"
#include <string>

namespace cudatidy {

struct Outcome {
  int Status = 0;
  std::string Out, Log;
};

/// A test that stands in an empty folder, whose name needs quoting.
class ScratchProject : public testing::Test {
protected:
  void SetUp() override;
  void TearDown() override;

  std::string path(llvm::StringRef Name) const {
    return Root + "/" + Name.str();
  }
  void write(llvm::StringRef Name, llvm::StringRef Contents) const;
  std::string read(llvm::StringRef Name) const;
  /// Runs bash, with the built programs on the path.
  Outcome shell(llvm::StringRef Script) const;
  /// Commits everything, making a repository first if there is none.
  void commit(llvm::StringRef Folder = ".") const;

  std::string Root;

private:
  std::string Outer;
};

llvm::json::Value parsed(llvm::StringRef Text);

/// The member at a path such as "runs/0/tool", as JSON or, for a string, bare.
std::string at(const llvm::json::Value &Value, llvm::StringRef Path);

} // namespace cudatidy

#endif
