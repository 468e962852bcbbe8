#include "Confirm/Suite/Pairs.h"
#include "Confirm/Base/Text.h"
#include <algorithm>

namespace cudatidy::confirm {

static unsigned lineOfSide(const Pair &Read, std::string_view Name) {
  const std::string Start = concat("void ", Name, '(');
  const std::vector<std::string_view> Lines = split(Read.Source, '\n');
  const auto Found = std::ranges::find_if(
      Lines, [&](std::string_view Line) { return Line.starts_with(Start); });
  if (Found == Lines.end())
    throw Error(Read.Name, ": a pair defines '", Start, "const Buffers &)'");
  return Found - Lines.begin() + 1;
}

/// Such a pair runs as compiled, so only its own deadline can end its wait.
static void requireDeadlines(const Pair &Read) {
  unsigned Number = 0;
  for (const std::string_view Line : split(Read.Source, '\n')) {
    ++Number;
    const std::string_view Code = Line.substr(0, Line.find("//"));
    if ((Code.contains("while (") || Code.contains("while(") ||
         Code.contains(";;")) &&
        !Code.contains("inTime()"))
      throw Error(Read.Name, ':', Number,
                  ": this loop could wait forever; test Deadline::inTime() on "
                  "its line");
  }
}

static Pair readPair(const Path &File) {
  Pair Read{canonical(File), File.lexically_normal()};
  const std::string Check = Read.File.parent_path().filename();
  Read.Test = oracleFor(Check);
  if (!Read.Test)
    throw Error(
        Read.Name,
        ": a pair's folder is named for its check, and there is no check '",
        Check, "'");
  if (Read.File.native().find_first_of("\"\n") != std::string::npos)
    throw Error(Read.Name,
                ": nvcc cannot include a path with a quote or a line break");
  Read.Source = readFile(File);
  if (Read.Source.starts_with("\xEF\xBB\xBF"))
    Read.Source.erase(0, 3);
  if (Read.Test->Observe == observeSpinWait)
    requireDeadlines(Read);
  Read.FaultyLine = lineOfSide(Read, "faulty");
  Read.FixedLine = lineOfSide(Read, "fixed");
  return Read;
}

std::vector<Pair> findPairs(const Path &Root) {
  if (!exists(Root))
    throw Error(Root, " does not exist");
  if (!is_directory(Root))
    return {readPair(Root)};
  std::set<Path> Files;
  for (const auto &Entry : std::filesystem::recursive_directory_iterator(Root))
    if (Entry.path().extension() == ".cu")
      Files.insert(Entry.path());
  if (Files.empty())
    throw Error(Root, " holds no .cu file");
  std::vector<Pair> Pairs;
  std::ranges::transform(Files, std::back_inserter(Pairs), readPair);
  return Pairs;
}

} // namespace cudatidy::confirm
