#include "Confirm/Findings.h"
#include "Confirm/Base/Text.h"

namespace cudatidy::confirm {

static std::vector<Finding> findingsOf(const Json &Root) {
  constexpr unsigned Version = 1;
  if (Root["format"].text() != "cuda-tidy-findings" ||
      !Root["findings"].isArray())
    throw Error("not the output of 'cuda-tidy --format=json'");
  if (Root["version"].count() != Version)
    throw Error("its format has version ", Root["version"].dump(),
                ", and this program reads version ", Version);
  std::vector<Finding> All;
  for (const Json &Item : Root["findings"].items()) {
    Finding Read{std::string(Item["check"].text()),
                 std::string(Item["file"].text()),
                 Item["line"].count().value_or(0), Item["prediction"]};
    if (Read.Check.empty() || Read.File.empty() || Read.Line == 0)
      throw Error("finding ", All.size() + 1, " lacks its check, file or line");
    for (const Json &Note : Item["notes"].items())
      Read.Notes.emplace_back(Note["file"].text(),
                              Note["line"].count().value_or(0));
    All.push_back(std::move(Read));
  }
  return All;
}

std::vector<Finding> parseFindings(std::string_view Text,
                                   const std::string &Origin) {
  try {
    return findingsOf(Json::parse(Text));
  } catch (const Error &Fault) {
    throw Error(Origin, ": ", Fault.what());
  }
}

std::optional<Path> matchFile(const Path &File,
                              const std::set<Path> &Measured) {
  std::error_code Ignored;
  if (Path Here = weakly_canonical(File, Ignored); Measured.contains(Here))
    return Here;
  const Path Normal = File.lexically_normal();
  const std::string End = concat('/', Normal.native());
  // "main.cu" is /project/main.cu rather than /project/demo/main.cu.
  std::optional<Path> Shortest;
  for (const Path &Candidate : Measured)
    if ((Candidate == Normal || Candidate.native().ends_with(End)) &&
        (!Shortest || Candidate.native().size() < Shortest->native().size()))
      Shortest = Candidate;
  return Shortest;
}

} // namespace cudatidy::confirm
