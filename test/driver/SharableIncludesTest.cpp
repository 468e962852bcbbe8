#include "Driver/SharableIncludes.h"
#include "MemoryTree.h"

using namespace llvm;
using namespace testing;

namespace cudatidy {
namespace {

class Sharing : public MemoryTree {
protected:
  /// The order with libraries first, and the order as written.
  std::pair<Texts, Texts> orders(StringRef Source) {
    for (const StringRef Name : {"iostream", "vector", "stdio.h", "unistd.h"})
      write("/sys/" + Name);
    const std::string File = "/" + std::to_string(++Count) + ".cu";
    write(File, Source);
    IncludeGraph Graph(FS, {"/sys"});
    std::vector<Texts> Names;
    for (const auto &Order : sharableIncludes(File, {}, Graph).Orders) {
      Names.emplace_back();
      for (const SharedHeader &Header : Order)
        Names.back().push_back(Header.Name);
    }
    return {Names[0], Names[1]};
  }

  int Count = 0;
};

TEST_F(Sharing, OffersBothOrders) {
  write("/own.h", "#include \"common.h\"\nint f();");
  write("/common.h", "#pragma once\nint g();");
  const auto [Sorted, Written] =
      orders("#include <stdio.h>\n#include <vector>\n#include <unistd.h>\n"
             "#include \"own.h\"\n#define N 4\n#include <iostream>");
  EXPECT_EQ(Sorted,
            (Texts{"iostream", "vector", "unistd.h", "/common.h", "/own.h"}));
  EXPECT_EQ(Written, (Texts{"vector", "unistd.h", "/common.h", "/own.h"}));
}

TEST_F(Sharing, StopsAtWhatCouldChangeAHeader) {
  write("/a.h", "#pragma once\n");
  write("/twice.h");
  for (const char *Source :
       {"#define N 4\n#include \"a.h\"", "int x;\n#include \"a.h\"",
        "#define _GLIBCXX_DEBUG\n#include <vector>",
        "#if X\n#include <vector>\n#endif",
        "namespace n {\n#include <vector>\n}",
        "#include \"twice.h\"\n#include \"twice.h\""})
    EXPECT_THAT(orders(Source).first, IsEmpty()) << Source;
}

TEST_F(Sharing, EntersARingOfHeadersWhereTheFileDoes) {
  write("/a.h", "#pragma once\n#include \"b.h\"");
  write("/b.h", "#pragma once\n#include \"a.h\"");
  EXPECT_EQ(orders("#include \"a.h\"").second, Texts{"/a.h"});
}

TEST_F(Sharing, KeepsTheMacrosThatLibrariesRead) {
  const BuildFlags Kept = libraryFlags(flags(
      "-Ia -DSIZE=4 -DNDEBUG -D_X -Dfloat=double -DTHRUST_X -Dlib_EXPORTS"));
  EXPECT_EQ(macrosOf(Kept),
            (Texts{"NDEBUG", "_X", "float=double", "THRUST_X"}));
  EXPECT_THAT(Kept.Directories, IsEmpty());
}

} // namespace
} // namespace cudatidy
