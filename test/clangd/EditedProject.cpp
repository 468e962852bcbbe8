#include "EditedProject.h"
#include "Driver/Commands/Toolkit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace cudatidy {

constexpr StringLiteral UserConfiguration = "../config/clangd/config.yaml";

void EditedProject::SetUp() {
  ScratchProject::SetUp();
  setenv("XDG_CACHE_HOME", path("../cache").c_str(), /*replace=*/1);
  setenv("XDG_CONFIG_HOME", path("../config").c_str(), /*replace=*/1);
  // Indexing it would take most of each test's time.
  write(UserConfiguration, "Index: {StandardLibrary: false}\n");
  // It marks the top of the project.
  write(".git/HEAD", "");
}

void EditedProject::TearDown() {
  if (Client) {
    EXPECT_EQ(Client->problem(), "")
        << StringRef(read("../server.log")).take_back(4000).str();
  }
  Client.reset();
  ScratchProject::TearDown();
}

LanguageClient &EditedProject::editor() {
  if (!Client) {
    Texts Command{getenv("CUDA_TIDY_BUILD") + std::string("/bin/cuda-clangd"),
                  "--pch-storage=memory"};
    append_range(Command, Options);
    Client.emplace(Command, path("../server.log"), InitializationOptions);
  }
  return *Client;
}

json::Array EditedProject::type(StringRef Name, StringRef Text) {
  editor().edit(path(Name), Text);
  return editor().settle(path(Name));
}

Texts EditedProject::check(StringRef Name, StringRef Text) {
  write(Name, Text);
  return brief(open(Name));
}

void EditedProject::writeDatabase(
    ArrayRef<std::pair<std::string, std::string>> Entries,
    StringRef Name) const {
  json::Array List;
  for (const auto &[File, Command] : Entries)
    List.push_back(
        json::Object{{"directory", Root},
                     {"file", File},
                     {"command", (Twine(Command) + " -c " + File).str()}});
  write(Name, formatv("{0}", json::Value(std::move(List))).str());
}

void EditedProject::useNoToolkit() const {
  write(UserConfiguration,
        read(UserConfiguration) + "CompileFlags: {Add: [--cuda-path=none]}\n");
}

Texts EditedProject::copySources(StringRef Folder) const {
  const Outcome Copy = shell(("cp -r \"$CUDA_TIDY_SOURCE\"/" + Folder +
                              "/* .; find * -name '*.cu' | LC_ALL=C sort")
                                 .str());
  EXPECT_EQ(Copy.Status, 0) << Copy.Log;
  Texts Files;
  for (const StringRef Line : split(StringRef(Copy.Out).trim(), '\n'))
    Files.push_back(Line.str());
  // Those that include nothing can share a preamble.
  std::partition(Files.begin(), Files.end(), [&](const std::string &File) {
    return !StringRef(read(File)).contains("#include");
  });
  return Files;
}

bool hasToolkit() {
  return findToolkit("", *vfs::getRealFileSystem()).has_value();
}

unsigned ordinal(const json::Value &Value, const Twine &Path) {
  return std::stoi(at(Value, Path.str())) + 1;
}

Texts brief(const json::Array &Diagnostics) {
  Texts Briefs;
  for (const json::Value &One : Diagnostics)
    Briefs.push_back(
        formatv("{0}:{1}", ordinal(One, "range/start/line"), at(One, "code")));
  return Briefs;
}

} // namespace cudatidy
