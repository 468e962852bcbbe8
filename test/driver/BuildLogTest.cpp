#include "Driver/Commands/BuildLog.h"
#include "Driver/Commands/MakefileFlags.h"
#include "MemoryTree.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class BuildLog : public MemoryTree {
protected:
  Texts files(StringRef Log) { return filesOf(parseBuildLog(Log, "/src", FS)); }
};

TEST_F(BuildLog, FollowsMakeThroughFolders) {
  EXPECT_EQ(files("make[1]: Entering directory '/src/my lib'\r\n"
                  "nvcc -c \\\r\n  a.cu\r\n"
                  "make[1]: Leaving directory '/src/my lib'\r\n"
                  "nvcc -c b.cu\r\n"),
            (Texts{"/src/my lib/a.cu", "/src/b.cu"}));
}

TEST_F(BuildLog, SortsOutTheFoldersOfAParallelMake) {
  write("/src/one/a.cu");
  EXPECT_EQ(files("make[1]: Entering directory `/src/one'\n"
                  "make[1]: Entering directory `/src/two'\nnvcc -c a.cu\n"),
            Texts{"/src/one/a.cu"});
}

TEST_F(BuildLog, ChangesFolderForOneLineOrSubshell) {
  EXPECT_EQ(
      files("cd x && nvcc a.cu; (cd y; nvcc b.cu) || nvcc c.cu\nnvcc d.cu"),
      (Texts{"/src/x/a.cu", "/src/x/y/b.cu", "/src/x/c.cu", "/src/d.cu"}));
}

TEST_F(BuildLog, ExpandsWildcardsAsTheShellDid) {
  for (const char *Name : {"/src/b.cu", "/src/a.cu", "/src/.old.cu",
                           "/src/x/c.cu", "/src/x/c.h", "/src/y z/d.cu"})
    write(Name);
  EXPECT_EQ(files("nvcc -DN=2*3 *.cu */?.cu gone/*.cu"),
            (Texts{"/src/a.cu", "/src/b.cu", "/src/x/c.cu", "/src/y z/d.cu",
                   "/src/gone/*.cu"}));
}

TEST_F(BuildLog, SkipsWhatIsNotACompilation) {
  EXPECT_EQ(files("echo nvcc no.cu\n# nvcc no.cu\nno.cu(3): warning: it's odd\n"
                  "12:00:01 [2/9] A=1 /bin/nvcc `pkg-config x.cu` $(ls (y.cu)) "
                  "a.cu >log.cu 2>&1 | tee z.cu"),
            Texts{"/src/a.cu"});
}

TEST_F(BuildLog, AMakefileGivesItsUnconditionalFlags) {
  write("/src/common/x.h");
  write(
      "/src/app/Makefile",
      "CC = nvcc\nN ?= 4\nN ?= 5\n"
      "CFLAGS := -Dreal=float -DN=$(N) -DM=$(UNSET) \\\n -I../common -Igone # "
      "-DNO\n"
      "ifeq ($(DEBUG),yes)\n  CFLAGS += -DDEBUG\nendif\nCFLAGS += -std=c++20\n"
      "all:\n\tCFLAGS=-DRECIPE make\n");
  const BuildFlags Flags = makefileFlags("/src/app/kernels/a.cu", "/src", FS);
  EXPECT_EQ(macrosOf(Flags), (Texts{"real=float", "N=4"}));
  EXPECT_EQ(foldersOf(Flags), Texts{"/src/common"});
  EXPECT_EQ(Flags.Standard, 20U);
}

} // namespace
} // namespace cudatidy
