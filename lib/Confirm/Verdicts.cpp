#include "Confirm/Verdicts.h"
#include "Confirm/Base/Text.h"
#include <algorithm>
#include <iomanip>
#include <map>

namespace cudatidy::confirm {

std::string_view nameOf(Verdict Kind) {
  constexpr std::string_view Names[] = {
      "confirmed", "latent",       "clean",        "refuted",
      "missed",    "not-observed", "not-executed", "not-run"};
  return Names[size_t(Kind)];
}

void Evidence::append(const Evidence &More) {
  Text += concat(Text.empty() || More.Text.empty() ? "" : "; ", More.Text);
  Numbers.insert(Numbers.end(), More.Numbers.begin(), More.Numbers.end());
}

static std::map<Verdict, size_t> tally(const Conclusion &Result) {
  std::map<Verdict, size_t> Counts;
  for (const Judgement &Row : Result.Rows)
    ++Counts[Row.Kind];
  return Counts;
}

ExitStatus exitStatusOf(const Conclusion &Result) {
  std::map<Verdict, size_t> Counts = tally(Result);
  if (Counts[Verdict::Refuted] + Counts[Verdict::Missed] > 0)
    return Contradicted;
  if (!Result.Errors.empty())
    return Failed;
  if (!Result.Host.NoGpu.empty())
    return Skipped;
  return Counts[Verdict::NotRun] < Result.Rows.size() ? Upheld : Failed;
}

/// A file name must not be able to drive the terminal or start a line.
static std::string printable(std::string Text) {
  std::ranges::replace_if(
      Text, [](unsigned char Byte) { return Byte < ' '; }, '?');
  return Text;
}

std::string formatTable(const Conclusion &Result) {
  const auto PlaceOf = [](const Judgement &Row) {
    return printable(concat(Row.File, ':', Row.Line));
  };
  int CheckWidth = 5, PlaceWidth = 5;
  for (const Judgement &Row : Result.Rows) {
    CheckWidth = std::max<int>(CheckWidth, Row.Check.size());
    PlaceWidth = std::max<int>(PlaceWidth, PlaceOf(Row).size());
  }
  std::ostringstream Out;
  const auto Print = [&](std::string_view Kind, std::string_view Check,
                         std::string_view Place, std::string_view Text) {
    Out << std::left << std::setw(14) << Kind << std::setw(CheckWidth + 2)
        << Check << std::setw(PlaceWidth + 2) << Place << Text << '\n';
  };
  Print("Verdict", "Check", "Place", "Evidence");
  for (const Judgement &Row : Result.Rows)
    Print(nameOf(Row.Kind), printable(Row.Check), PlaceOf(Row),
          printable(Row.Shown.Text));
  const char *Separator = "\n";
  for (const auto &[Kind, Count] : tally(Result))
    Out << std::exchange(Separator, ", ") << Count << ' ' << nameOf(Kind);
  const Machine &Host = Result.Host;
  Out << '\n'
      << (Host.NoGpu.empty() ? concat(Host.Gpu, ", driver ", Host.Driver)
                             : "No GPU")
      << (Host.Nvcc.empty() ? "" : ", nvcc ") << Host.Nvcc << '\n';
  return Out.str();
}

std::string formatJson(const Conclusion &Result) {
  Json::Array Rows;
  for (const Judgement &Row : Result.Rows) {
    Json::Object Members = {{"check", Row.Check},
                            {"file", Row.File},
                            {"line", Row.Line},
                            {"verdict", std::string(nameOf(Row.Kind))},
                            {"evidence", Row.Shown.Text}};
    Members.insert(Members.end(), Row.Shown.Numbers.begin(),
                   Row.Shown.Numbers.end());
    Rows.emplace_back(std::move(Members));
  }
  const Json Root = Json::Object{
      {"format", "cuda-tidy-verdicts"}, {"version", 1},
      {"gpu", Result.Host.Gpu},         {"driver", Result.Host.Driver},
      {"nvcc", Result.Host.Nvcc},       {"verdicts", std::move(Rows)}};
  return Root.dump() + '\n';
}

} // namespace cudatidy::confirm
