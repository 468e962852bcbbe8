#include "Report/Revision.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"
#include <array>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {
namespace {

constexpr StringLiteral SubmoduleMode = "160000", LinkMode = "120000",
                        AbsentMode = "000000";

/// Runs git in one checkout.
class Git {
public:
  Git(StringRef Folder, bool IsSubmodule)
      : Folder(Folder), IsSubmodule(IsSubmodule) {}

  /// Returns what git printed; an error holds its complaint.
  Expected<std::string> run(ArrayRef<StringRef> Arguments,
                            StringRef Input = "") const {
    ErrorOr<std::string> Program = sys::findProgramByName("git");
    if (!Program)
      return createStringError("git is not installed");
    std::array<SmallString<128>, 3> Streams;
    std::array<FileRemover, 3> Removers;
    for (auto [Stream, Remover] : zip(Streams, Removers)) {
      if (auto Failure =
              sys::fs::createTemporaryFile("cuda-tidy", "git", Stream))
        return createFileError(Stream, Failure);
      Remover.setFile(Stream);
    }
    if (auto Failure = sys::writeFileWithEncoding(Streams[0], Input))
      return createFileError(Streams[0], Failure);
    std::vector<StringRef> Command{*Program, "-C", Folder};
    append_range(Command, Arguments);
    int Status = sys::ExecuteAndWait(
        *Program, Command, environment(),
        {Streams[0].str(), Streams[1].str(), Streams[2].str()});
    auto Printed = MemoryBuffer::getFile(Streams[Status == 0 ? 1 : 2]);
    if (!Printed)
      return errorCodeToError(Printed.getError());
    if (Status != 0)
      return createStringError(
          "git " + Arguments.front() + ": " +
          (*Printed)->getBuffer().trim().split('\n').first);
    return (*Printed)->getBuffer().str();
  }

  Expected<std::string> line(ArrayRef<StringRef> Arguments) const {
    Expected<std::string> Printed = run(Arguments);
    if (Printed && Printed->ends_with('\n'))
      Printed->pop_back();
    return Printed;
  }

  const std::string Folder;

private:
  /// A hook's GIT_DIR and GIT_INDEX_FILE speak of the outer checkout only.
  std::vector<StringRef> environment() const {
    std::vector<StringRef> Kept;
    for (char **Each = environ; *Each; ++Each)
      if (!IsSubmodule ||
          !is_contained({"GIT_DIR", "GIT_INDEX_FILE", "GIT_WORK_TREE"},
                        StringRef(*Each).split('=').first))
        Kept.emplace_back(*Each);
    return Kept;
  }

  bool IsSubmodule;
};

auto records(StringRef Printed) {
  SmallVector<StringRef> Fields;
  Printed.split(Fields, '\0', /*MaxSplit=*/-1, /*KeepEmpty=*/false);
  return Fields;
}

/// Reads blobs, given as pairs of a path and an object name, with one command.
Error addBlobs(const Git &Checkout,
               ArrayRef<std::pair<std::string, StringRef>> Blobs,
               FileContents &Contents) {
  if (Blobs.empty())
    return Error::success();
  Expected<std::string> Printed = Checkout.run(
      {"cat-file", "--batch"}, join(make_second_range(Blobs), "\n") + "\n");
  if (!Printed)
    return Printed.takeError();
  StringRef Rest = *Printed;
  for (const std::string &Path : make_first_range(Blobs)) {
    auto [Header, Body] = Rest.split('\n');
    size_t Size = 0;
    if (Header.rsplit(' ').second.getAsInteger(10, Size))
      return createStringError("git does not have the old '" + Path + "'");
    Contents[Path] = Body.take_front(Size).str();
    Rest = Body.substr(Size + 1);
  }
  return Error::success();
}

/// With no \p Commit, the whole checkout is new.
Error addChanges(const Git &Checkout, StringRef Commit,
                 FileContents &Contents) {
  Expected<std::string> New =
      Checkout.run({"ls-files", "-z", "--exclude-standard", "--others",
                    Commit.empty() ? "--cached" : "--others"});
  if (!New)
    return New.takeError();
  for (StringRef Path : records(*New))
    Contents[Checkout.Folder + "/" + Path.str()] = std::nullopt;
  if (Commit.empty())
    return Error::success();

  Expected<std::string> Changed =
      Checkout.run({"diff", "--raw", "-z", "--no-renames", "--no-abbrev",
                    "--ignore-submodules=none", Commit, "--"});
  if (!Changed)
    return Changed.takeError();
  // Each change is ":OLDMODE NEWMODE OLDNAME NEWNAME STATUS", then its path.
  std::vector<std::pair<std::string, StringRef>> Blobs;
  SmallVector<StringRef> Fields = records(*Changed);
  for (size_t I = 0; I + 1 < Fields.size(); I += 2) {
    auto Words = to_vector(split(Fields[I].drop_front(), ' '));
    Words.resize(3);
    StringRef OldMode = Words[0], NewMode = Words[1], OldName = Words[2];
    std::string Path = Checkout.Folder + "/" + Fields[I + 1].str();
    if (NewMode == SubmoduleMode) {
      if (!sys::fs::exists(Path + "/.git"))
        continue;
      if (Error Failure =
              addChanges(Git(Path, /*IsSubmodule=*/true),
                         OldMode == SubmoduleMode ? OldName : "", Contents))
        return createFileError(Path, std::move(Failure));
    } else if (OldMode == AbsentMode) {
      Contents[Path] = std::nullopt;
    } else if (OldMode != SubmoduleMode && OldMode != LinkMode) {
      Blobs.emplace_back(Path, OldName);
    }
  }
  return addBlobs(Checkout, Blobs, Contents);
}

} // namespace

Expected<FileContents> contentsAtRevision(StringRef Folder,
                                          StringRef Revision) {
  Expected<std::string> Top =
      Git(Folder, /*IsSubmodule=*/false).line({"rev-parse", "--show-toplevel"});
  if (!Top)
    return Top.takeError();
  Git Checkout(realPath(*Top), /*IsSubmodule=*/false);
  std::optional<std::string> Commit = expectedToOptional(
      Checkout.line({"rev-parse", "--verify", "--end-of-options",
                     (Revision + "^{commit}").str()}));
  if (!Commit)
    return createStringError("no commit '" + Revision + "' in '" + *Top +
                             "'; in a shallow clone, fetch it first");
  // A shallow clone may hold both commits and not where they part.
  std::string Base =
      expectedToOptional(Checkout.line({"merge-base", *Commit, "HEAD"}))
          .value_or(*Commit);
  FileContents Contents;
  if (Error Failure = addChanges(Checkout, Base, Contents))
    return Failure;
  return Contents;
}

} // namespace cudatidy
