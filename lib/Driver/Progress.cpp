#include "Driver/Progress.h"
#include "Report/Printable.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

constexpr StringLiteral ClearLine = "\r\033[K";
constexpr size_t BarWidth = 24, LabelWidth = 36;

} // namespace

Progress::Progress(raw_ostream &Out, size_t Total) : Out(Out), Total(Total) {
  if (Total > 1 && Out.is_displayed())
    draw("");
}

Progress::~Progress() {
  if (Total > 1 && Out.is_displayed())
    Out << ClearLine;
}

void Progress::finished(StringRef File) {
  ++Done;
  if (Total <= 1)
    return;
  if (Out.is_displayed())
    return draw(sys::path::filename(File));
  SmallString<256> Here;
  if (!sys::fs::current_path(Here))
    File.consume_front((Here + "/").str());
  Out << formatv("[{0}/{1}] {2}\n", Done, Total, printable(File)).str();
}

void Progress::draw(StringRef Label) {
  const size_t Filled = BarWidth * Done / Total;
  Out << formatv("{0}[{1}{2}] {3}/{4} {5}", ClearLine, std::string(Filled, '='),
                 std::string(BarWidth - Filled, ' '), Done, Total,
                 printable(Label.take_front(LabelWidth)))
             .str();
}

} // namespace cudatidy
