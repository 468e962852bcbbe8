#include "Confirm/Suite/Judge.h"
#include "Confirm/Base/Text.h"
#include <algorithm>

namespace cudatidy::confirm {

namespace {

bool covers(const Finding &Claim, const Effect &Seen) {
  return std::ranges::count(Seen.Lines, Claim.Line) > 0;
}

std::string objectToShape(const Finding &Claim, const Side &Faulty) {
  std::string Wrong;
  if (!Claim.Prediction["blockAssumed"].isTrue())
    for (const BlockTrace &Seen : Faulty.Blocks) {
      Wrong = mismatch(Claim, {{"block", Json::Array(Seen.Shape.begin(),
                                                     Seen.Shape.end())}});
      if (Wrong.empty())
        break;
    }
  return Wrong;
}

class Trial {
public:
  Trial(const Pair &Subject, const MeasuredPair &Measured)
      : Subject(Subject), Measured(Measured),
        Faulty(Subject.Test->Observe(Measured.Faulty, Measured.Fixed)),
        Fixed(Subject.Test->Observe(Measured.Fixed, Measured.Faulty)) {
    std::erase_if(Fixed.Effects,
                  [](const Effect &Seen) { return Seen.MayBeCorrect; });
  }

  std::vector<Judgement> rows(const std::vector<Finding> &Claims) {
    for (const Finding &Claim : Claims)
      judge(Claim);
    addMissed(Faulty, Claims);
    if (Rows.empty())
      add(Subject.FaultyLine, Verdict::Refuted,
          "the faulty side has no finding and no effect", Faulty.Overview);
    addMissed(Fixed, Claims);
    if (Fixed.Effects.empty())
      add(Subject.FixedLine, Verdict::Clean, "", Fixed.Overview);
    return std::move(Rows);
  }

private:
  void add(unsigned Line, Verdict Kind, const std::string &Why,
           const Evidence &Shown) {
    Rows.push_back(
        {std::string(Subject.Test->Check), Subject.Name, Line, Kind, {Why}});
    Rows.back().Shown.append(Shown);
  }

  Evidence slowdown() const {
    if (!Subject.Test->IsAboutSpeed || !Measured.Faulty.Native ||
        !Measured.Fixed.Native)
      return {};
    const double Slow = Measured.Faulty.Native->Milliseconds,
                 Fast = Measured.Fixed.Native->Milliseconds;
    return {concat(decimal(Slow / Fast), "x the time of its twin"),
            {{"milliseconds", Slow},
             {"twinMilliseconds", Fast},
             {"slowdown", Slow / Fast}}};
  }

  void judge(const Finding &Claim) {
    const Effect *Best = nullptr;
    std::string Wrong = "the faulty side shows no effect at this line";
    for (const Effect &Seen : Faulty.Effects)
      if (covers(Claim, Seen) && !Wrong.empty())
        if (std::string Objection = Seen.Objection(Claim);
            !Best || Objection.empty()) {
          Best = &Seen;
          Wrong = std::move(Objection);
        }
    if (Wrong.empty())
      Wrong = objectToShape(Claim, Measured.Faulty);
    if (Wrong.empty() && !Fixed.Effects.empty())
      Wrong = "the fixed side shows an effect too";
    Evidence Shown = Best ? Best->Shown : Evidence();
    Shown.append(slowdown());
    Shown.Numbers.emplace_back("prediction", Claim.Prediction);
    const Verdict Kind = !Best || !Wrong.empty() ? Verdict::Refuted
                         : Best->Harmless        ? Verdict::Latent
                                                 : Verdict::Confirmed;
    add(Claim.Line, Kind, Wrong, Shown);
  }

  void addMissed(const Observation &Observed,
                 const std::vector<Finding> &Claims) {
    std::set<unsigned> Reported;
    for (const Effect &Seen : Observed.Effects) {
      const unsigned Line =
          Seen.Lines.empty() ? Subject.FaultyLine : Seen.Lines.front();
      if (std::ranges::none_of(
              Claims,
              [&](const Finding &Claim) { return covers(Claim, Seen); }) &&
          Reported.insert(Line).second) {
        Evidence Shown = Seen.Shown;
        Shown.append(slowdown());
        add(Line, Verdict::Missed,
            &Observed == &Fixed ? "on the fixed side" : "", Shown);
      }
    }
  }

  const Pair &Subject;
  const MeasuredPair &Measured;
  Observation Faulty, Fixed;
  std::vector<Judgement> Rows;
};

} // namespace

std::vector<std::vector<Finding>>
assignFindings(const std::vector<Pair> &Pairs,
               const std::vector<Finding> &Findings) {
  std::set<Path> Files;
  for (const Pair &One : Pairs)
    Files.insert(One.File);
  std::vector<std::vector<Finding>> Claims(Pairs.size());
  for (const Finding &Claim : Findings) {
    const std::optional<Path> File = matchFile(Claim.File, Files);
    for (size_t Index = 0; File && Index < Pairs.size(); ++Index)
      if (Pairs[Index].File == *File && Pairs[Index].Test->Check == Claim.Check)
        Claims[Index].push_back(Claim);
  }
  return Claims;
}

std::vector<Judgement> judgePair(const Pair &Subject,
                                 const MeasuredPair &Measured,
                                 const std::vector<Finding> &Claims) {
  if (!Measured.Failure.empty())
    throw Error(Measured.Failure);
  return Trial(Subject, Measured).rows(Claims);
}

std::vector<Judgement> notRun(const Pair &Subject,
                              const std::vector<Finding> &Claims,
                              const std::string &Why) {
  const Judgement Row{std::string(Subject.Test->Check),
                      Subject.Name,
                      Subject.FaultyLine,
                      Verdict::NotRun,
                      {Why}};
  std::vector<Judgement> Rows(std::max<size_t>(Claims.size(), 1), Row);
  for (size_t Index = 0; Index < Claims.size(); ++Index)
    Rows[Index].Line = Claims[Index].Line;
  return Rows;
}

} // namespace cudatidy::confirm
