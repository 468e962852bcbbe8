#include "Driver/Commands/Database.h"
#include "MemoryTree.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Database : public MemoryTree {
protected:
  std::string errorFor(StringRef Name, StringRef Text) {
    write(Name, Text);
    return toString(readCommands(Name, FS).takeError());
  }
};

TEST_F(Database, ReadsBothFormsOfEntry) {
  write("/p/compile_commands.json", "\xEF\xBB\xBF"
                                    R"([
    {"directory": "/a", "file": "x.cu", "command": "nvcc -DS=\\\"s\\\" 'x y.cu'"},
    {"directory": "b", "file": "y.cu", "arguments": ["clang++", "y.cu"]},
    {"directory": "/a", "file": "z.c", "command": "cc z.c"}])");
  const std::vector<BuildCommand> Commands = cantFail(readCommands("/p", FS));
  ASSERT_EQ(filesOf(Commands), (Texts{"/a/x y.cu", "/p/b/y.cu"}));
  EXPECT_EQ(macrosOf(Commands[0].Flags), Texts{"S=\"s\""});
  EXPECT_TRUE(Commands[0].Flags.ForNvcc);
  EXPECT_FALSE(Commands[1].Flags.ForNvcc);
}

TEST_F(Database, ErrorsNameTheFileAndTheCause) {
  EXPECT_THAT(errorFor("/cut.json", "[\n{\"directory\""),
              AllOf(HasSubstr("/cut.json"), HasSubstr("[2:")));
  EXPECT_THAT(errorFor("/bare.json", R"([{"directory": "/"}])"),
              HasSubstr("entries[0].command"));
  EXPECT_THAT(errorFor("/deep.json", std::string(1000000, '[')),
              HasSubstr("nested too deeply"));
  EXPECT_THAT(errorFor("/quiet.log", "[ 50%] Building a.o"),
              HasSubstr("VERBOSE=1"));
}

TEST_F(Database, IsFoundInTheUsualFolders) {
  write("/p/src/a.cu");
  write("/compile_commands.json");
  EXPECT_EQ(findDatabase("/p/src/a.cu", "/p", FS), std::nullopt);
  for (const std::string Folder : {"/p/out/build/x64", "/p/cmake-build-debug",
                                   "/p/build/Release", "/p/build", "/p"}) {
    write(Folder + "/compile_commands.json");
    EXPECT_EQ(findDatabase("/p/src/a.cu", "/p", FS),
              Folder + "/compile_commands.json");
  }
}

} // namespace
} // namespace cudatidy
