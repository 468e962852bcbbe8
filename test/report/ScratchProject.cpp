#include "ScratchProject.h"
#include "Report/Project.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace fs = sys::fs;

namespace cudatidy {

void ScratchProject::SetUp() {
  SmallString<128> Folder;
  ASSERT_FALSE(fs::createUniqueDirectory("cuda-tidy-test", Folder));
  Outer = realPath(Folder);
  Root = Outer + "/my 100% project";
  ASSERT_FALSE(fs::create_directory(Root));
  ASSERT_FALSE(fs::set_current_path(Root));
}

void ScratchProject::TearDown() {
  EXPECT_FALSE(fs::set_current_path("/"));
  EXPECT_FALSE(fs::remove_directories(Outer));
}

void ScratchProject::write(StringRef Name, StringRef Contents) const {
  ASSERT_FALSE(fs::create_directories(sys::path::parent_path(path(Name))));
  ASSERT_FALSE(sys::writeFileWithEncoding(path(Name), Contents));
}

std::string ScratchProject::read(StringRef Name) const {
  auto File = MemoryBuffer::getFile(path(Name));
  return File ? (*File)->getBuffer().str() : "(no file)";
}

Outcome ScratchProject::shell(StringRef Script) const {
  std::string Whole =
      "exec >../out 2>../log </dev/null; set -eo pipefail\n"
      "export PATH=\"$CUDA_TIDY_BUILD/bin:$PATH\" HOME=\"$PWD/..\"\n"
      "export XDG_CACHE_HOME=\"$HOME/cache\" GIT_{AUTHOR,COMMITTER}_NAME=test\n"
      "export GIT_{AUTHOR,COMMITTER}_EMAIL=test@example.com\n" +
      Script.str();
  int Status = sys::ExecuteAndWait("/bin/bash", {"bash", "-c", Whole});
  return {Status, read("../out"), read("../log")};
}

void ScratchProject::commit(StringRef Folder) const {
  Outcome Git = shell(("cd " + Folder +
                       "; git init -qb main; git add -A; git commit -qm change")
                          .str());
  ASSERT_EQ(Git.Status, 0) << Git.Log;
}

json::Value parsed(StringRef Text) {
  Expected<json::Value> Value = json::parse(Text);
  if (Value)
    return std::move(*Value);
  ADD_FAILURE() << toString(Value.takeError()) << " in " << Text.str();
  return nullptr;
}

std::string at(const json::Value &Value, StringRef Path) {
  const json::Value *Next = &Value;
  for (StringRef Step : split(Path, '/')) {
    size_t Index = 0;
    if (const json::Array *List = Next->getAsArray())
      Next = to_integer(Step, Index) && Index < List->size() ? &(*List)[Index]
                                                             : nullptr;
    else
      Next = Next->getAsObject() ? Next->getAsObject()->get(Step) : nullptr;
    if (!Next)
      return "(absent)";
  }
  return Next->getAsString() ? Next->getAsString()->str()
                             : formatv("{0}", *Next).str();
}

} // namespace cudatidy
