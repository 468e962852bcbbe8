#include "Driver/Positions.h"
#include "Driver/Commands/Paths.h"

using namespace llvm;

namespace cudatidy {

Position Positions::at(StringRef File, unsigned Offset) {
  if (File.empty())
    return {};
  auto Found = Files.find(File);
  if (Found == Files.end()) {
    const auto Buffer = FS.getBufferForFile(File);
    Found =
        Files
            .try_emplace(File, realPath(FS, File),
                         SourceText(Buffer ? (*Buffer)->getBuffer().str() : ""))
            .first;
  }
  const auto &[RealPath, Text] = Found->second;
  const auto [Line, Column] = Text.lineAndColumn(Offset);
  return {RealPath, Line, Column};
}

} // namespace cudatidy
