#include "AuditedProject.h"
#include "Driver/Commands/Toolkit.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

/// Each file in inputs/ and second-tries/ must parse with no error and have
/// exactly the findings that its `// expect:` comments mark.
class Dialects : public AuditedProject {
protected:
  void check(const std::string &Options) {
    const Outcome Marks =
        shell("cp -r \"$CUDA_TIDY_SOURCE\"/test/driver/inputs/* .\n"
              "cp \"$CUDA_TIDY_SOURCE\"/test/driver/second-tries/* .\n"
              "LC_ALL=C grep -rn '// expect:' * | cut -d: -f1,2");
    const Audited Run =
        audit(Options + " --checks=-*,cuda-divergent-barrier .");
    EXPECT_THAT(Run.findings(),
                UnorderedElementsAreArray(splitLines(Marks.Out)));
    EXPECT_THAT(Run.ofFiles("reason"), Each(Not(HasSubstr("error"))));
    EXPECT_EQ(at(Run.Report, "coverage/gaps"), "[]");
  }

  static Texts splitLines(StringRef Text) {
    Texts Lines;
    for (const StringRef Line : split(Text.trim(), '\n'))
      Lines.push_back(Line.str());
    return Lines;
  }
};

TEST_F(Dialects, ParseWithNoToolkit) { check(""); }

TEST_F(Dialects, ParseWithTheInstalledToolkit) {
  const std::optional<Toolkit> Found =
      findToolkit("", *vfs::getRealFileSystem());
  if (!Found)
    GTEST_SKIP() << "needs a CUDA Toolkit; set CUDA_PATH to choose one";
  check("--cuda-path='" + Found->IncludeDirectories.front() + "'");
}

TEST_F(Dialects, ALibraryInsideANamespaceIsNotTheUsers) {
  write("library/theirs.h", "__global__ void theirs() { undeclared(); }\n");
  write("a.cu",
        "namespace open {\n#include <theirs.h>\n" + barrierUnder() + "\n}\n");
  const Audited Run = audit("a.cu -- -isystem library");
  EXPECT_THAT(Run.findings(), ElementsAre("a.cu:3"));
  EXPECT_EQ(at(Run.Report, "coverage/gaps"), "[]");
}

} // namespace
} // namespace cudatidy
