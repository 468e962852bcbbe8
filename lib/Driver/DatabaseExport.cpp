#include "Driver/DatabaseExport.h"
#include "Driver/Cache.h"
#include "Driver/Commands/Paths.h"
#include "Report/PendingFile.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

class Exporter {
public:
  Exporter(StringRef Folder, IncludeGraph &Graph, vfs::FileSystem &FS)
      : Support((Folder + CompatibilityRoot).str()), Graph(Graph), FS(FS) {
    for (const EmbeddedHeader &Header : compatibilityHeaders())
      Files[absolutePath(Header.Path, Support)] = Header.Text;
  }

  json::Value entryFor(const Unit &Work) {
    std::vector<std::string> Words =
        clangCommand(Work.Flags, Work.Architecture, Work.Cuda, Support);
    const IncludeGraph::Closure Closure =
        Graph.closureOf(Work.File, Work.Flags);
    for (const StringRef File : make_first_range(Closure.Files))
      if (const std::string &Copy = respelledCopy(File); !Copy.empty())
        Words.insert(Words.end(), {"-Xclang", "-remap-file", "-Xclang",
                                   (File + ";" + Copy).str()});
    Words.insert(Words.end(), {"-idirafter", standIns(Closure), Work.File});
    json::Array Arguments;
    for (const std::string &Word : Words)
      Arguments.push_back(json::fixUTF8(Word));
    return json::Object{
        {"directory", json::fixUTF8(sys::path::parent_path(Work.File))},
        {"file", json::fixUTF8(Work.File)},
        {"arguments", std::move(Arguments)}};
  }

  std::map<std::string, std::string> Files;

private:
  /// A copy in Clang's dialect; empty if it needs none.
  const std::string &respelledCopy(StringRef File) {
    const auto [Entry, IsNew] = Copies.try_emplace(File);
    if (IsNew)
      if (const auto Text = FS.getBufferForFile(File))
        if (std::optional<std::string> Respelled =
                inClangsDialect((*Text)->getBuffer())) {
          Entry->second =
              Support + "/respelled/" + digestOf({File.str()}) + ".cu";
          Files[Entry->second] = std::move(*Respelled);
        }
    return Entry->second;
  }

  /// A folder with an empty file for each missing header.
  std::string standIns(const IncludeGraph::Closure &Closure) {
    std::vector<std::string> Names;
    for (const StringRef Name : Closure.MissingHeaders)
      if (!Name.empty() && !Name.contains("..") && !Name.starts_with("/") &&
          !Name.ends_with("/"))
        Names.push_back(Name.str());
    std::string Folder = Support + "/missing/" + digestOf(Names);
    for (const std::string &Name : Names)
      Files[absolutePath(Name, Folder)];
    return Folder;
  }

  std::string Support;
  IncludeGraph &Graph;
  vfs::FileSystem &FS;
  StringMap<std::string> Copies;
};

Error writeFile(StringRef Path, StringRef Text) {
  const StringRef Folder = sys::path::parent_path(Path);
  if (const std::error_code Cause = sys::fs::create_directories(Folder))
    return createFileError(Folder, Cause);
  Expected<PendingFile> File = PendingFile::prepare(Path, Text);
  return File ? File->commit() : File.takeError();
}

} // namespace

Error exportDatabase(ArrayRef<Unit> Units, StringRef Destination,
                     IncludeGraph &Graph, vfs::FileSystem &FS) {
  const std::string Folder = realPath(FS, Destination);
  const std::string Database = absolutePath("compile_commands.json", Folder);
  if (const auto Old = FS.getBufferForFile(Database);
      Old &&
      !(*Old)->getBuffer().contains((CompatibilityRoot + "/prelude.h").str()))
    return createFileError(
        Database, createStringError("this is another tool's database; give "
                                    "--write-database a folder of its own"));
  Exporter Export(Folder, Graph, FS);
  json::Array Entries;
  for (const Unit &Work : Units)
    Entries.push_back(Export.entryFor(Work));
  for (const auto &[Path, Text] : Export.Files)
    if (Error Failure = writeFile(Path, Text))
      return Failure;
  return writeFile(Database,
                   formatv("{0:2}\n", json::Value(std::move(Entries))).str());
}

} // namespace cudatidy
