#include "Driver/Positions.h"
#include "Driver/Commands/Paths.h"
#include "Driver/Commands/ShellWords.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace cudatidy {

Position Positions::at(StringRef File, unsigned Offset) {
  if (File.empty())
    return {};
  const auto [Entry, IsNew] = Files.try_emplace(File);
  auto &[RealPath, Starts] = Entry->second;
  if (IsNew) {
    RealPath = realPath(FS, File);
    const auto Buffer = FS.getBufferForFile(File);
    const StringRef Text = Buffer ? (*Buffer)->getBuffer() : "";
    Starts.push_back(Text.size() - withoutByteOrderMark(Text).size());
    for (size_t End = 0; (End = Text.find('\n', End)) != StringRef::npos;)
      Starts.push_back(++End);
  }
  Offset = std::max(Offset, Starts.front());
  const unsigned Line = upper_bound(Starts, Offset) - Starts.begin();
  return {RealPath, Line, Offset - Starts[Line - 1] + 1};
}

} // namespace cudatidy
