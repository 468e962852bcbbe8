#include "Clangd/Fragments.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace cudatidy {
namespace {

using Step = SourceOutline::Step;

/// `DIR/main.cu.up-to-byte-36` is like a link to DIR, in which `main.cu` is cut
/// short. So the text finds its own includes, and "go to definition" the file.
constexpr StringLiteral Separator = ".up-to-byte-";

struct Resolved {
  std::string Path;
  /// Set if the file is cut short.
  std::optional<uint64_t> Size;
};

Resolved resolve(const Twine &Path) {
  const std::string Name = Path.str();
  auto [Includer, Rest] = StringRef(Name).split(Separator);
  uint64_t Size = 0;
  if (Rest.consumeInteger(10, Size))
    return {Name};
  const std::string Real = (sys::path::parent_path(Includer) + Rest).str();
  return {Real, Real == Includer ? std::optional(Size) : std::nullopt};
}

std::optional<size_t> offsetOfInclude(StringRef Text, const Step &Include) {
  for (const StringRef Line : split(Text, '\n'))
    if (StringRef Rest = Line.ltrim();
        Rest.consume_front("#") &&
        (Rest = Rest.ltrim()).consume_front("include") &&
        Rest.ltrim().substr(1).take_until([](char Letter) {
          return Letter == '"' || Letter == '>';
        }) == Include.Name)
      return Line.data() - Text.data();
  return std::nullopt;
}

/// A file under another name, and perhaps with a smaller size.
class LinkedFile : public vfs::File {
public:
  LinkedFile(std::unique_ptr<vfs::File> Whole, vfs::Status Own)
      : Whole(std::move(Whole)), Own(std::move(Own)) {}

  ErrorOr<vfs::Status> status() override { return Own; }
  ErrorOr<std::string> getName() override { return Whole->getName(); }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name, int64_t,
                                                   bool, bool) override {
    const auto Text = Whole->getBuffer(Name);
    if (!Text)
      return Text.getError();
    return MemoryBuffer::getMemBufferCopy(
        (*Text)->getBuffer().take_front(Own.getSize()), Name);
  }
  std::error_code close() override { return Whole->close(); }

private:
  std::unique_ptr<vfs::File> Whole;
  vfs::Status Own;
};

class FragmentFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const Resolved Target = resolve(Path);
    ErrorOr<vfs::Status> Whole = ProxyFileSystem::status(Target.Path);
    if (!Whole || Target.Path == Path.str())
      return Whole;
    if (!Target.Size)
      return vfs::Status::copyWithNewName(*Whole, Path);
    return vfs::Status(Path, {0, xxh3_64bits(Path.str())},
                       Whole->getLastModificationTime(), Whole->getUser(),
                       Whole->getGroup(),
                       std::min(*Target.Size, Whole->getSize()),
                       Whole->getType(), Whole->getPermissions());
  }

  std::error_code getRealPath(const Twine &Path,
                              SmallVectorImpl<char> &Real) override {
    return ProxyFileSystem::getRealPath(resolve(Path).Path, Real);
  }

  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const Resolved Target = resolve(Path);
    auto Whole = ProxyFileSystem::openFileForRead(Target.Path);
    if (!Whole || Target.Path == Path.str())
      return Whole;
    const ErrorOr<vfs::Status> Own = status(Path);
    if (!Own)
      return Own.getError();
    return std::make_unique<LinkedFile>(std::move(*Whole), *Own);
  }
};

} // namespace

std::optional<std::string> textBeforeFragment(StringRef File,
                                              const BuildCommand &Includer,
                                              IncludeGraph &Graph,
                                              vfs::FileSystem &FS) {
  const auto IsInclude = [](const Step &One) {
    return One.Kind == Step::Include;
  };
  if (const SourceOutline &Own = Graph.outline(File);
      Includer.File == File || (!File.ends_with(".cu") && Own.HasIncludeGuard &&
                                any_of(Own.Steps, IsInclude)))
    return std::nullopt;
  for (const Step &Include :
       make_filter_range(Graph.outline(Includer.File).Steps, IsInclude)) {
    const IncludeGraph::Target Next =
        Graph.resolve(Include, Includer.File, Includer.Flags);
    if (Next.Kind != IncludeGraph::Target::User ||
        !Graph.closureOf(Next.Path, Includer.Flags).Files.contains(File))
      continue;
    const auto Text = FS.getBufferForFile(Includer.File);
    if (!Text || Include.IsConditional || Include.IsNested)
      break;
    if (const auto Offset = offsetOfInclude((*Text)->getBuffer(), Include))
      return (Includer.File + Separator + Twine(*Offset) + "/" +
              sys::path::filename(Includer.File))
          .str();
    break;
  }
  return std::nullopt;
}

IntrusiveRefCntPtr<vfs::FileSystem>
withTextsBeforeFragments(IntrusiveRefCntPtr<vfs::FileSystem> Base) {
  return makeIntrusiveRefCnt<FragmentFileSystem>(std::move(Base));
}

} // namespace cudatidy
