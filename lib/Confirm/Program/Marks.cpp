#include "Confirm/Program/Marks.h"
#include "Confirm/Base/Text.h"
#include "Confirm/Oracles/MemoryCost.h"
#include <algorithm>
#include <cmath>

namespace cudatidy::confirm {

namespace {

using Instructions = std::vector<InstructionCounts>;

struct Mark {
  Verdict Kind;
  Evidence Shown;
  /// Needless sectors, passes or divergent branches; or a sanitizer's reports.
  uint64_t Waste = 0;
};

/// Finds a finding's line in what a tool measured.
template <class T> class LineIndex {
public:
  explicit LineIndex(
      const std::optional<std::map<Path, std::map<unsigned, T>>> &Measured)
      : ByFile(Measured ? &*Measured : nullptr) {
    if (ByFile)
      for (const auto &[File, Lines] : *ByFile)
        Files.insert(File);
  }

  bool ran() const { return ByFile; }
  const T *at(const std::string &File, unsigned Line) {
    const auto [Known, IsNew] = Matches.try_emplace(File);
    if (IsNew)
      Known->second = matchFile(File, Files);
    if (!Known->second)
      return nullptr;
    const std::map<unsigned, T> &Lines = ByFile->at(*Known->second);
    const auto Found = Lines.find(Line);
    return Found == Lines.end() ? nullptr : &Found->second;
  }

private:
  const std::map<Path, std::map<unsigned, T>> *ByFile;
  std::set<Path> Files;
  std::map<std::string, std::optional<Path>> Matches;
};

uint64_t total(const Instructions &Line, uint64_t InstructionCounts::*Counter) {
  uint64_t Sum = 0;
  for (const InstructionCounts &One : Line)
    Sum += One.*Counter;
  return Sum;
}

Mark markAccess(const Finding &Claim, const Instructions &Line,
                const CostUnit &Unit, uint64_t InstructionCounts::*Actual,
                uint64_t InstructionCounts::*Ideal) {
  const std::string_view Access = Claim.Prediction["access"].text();
  const std::string_view Other = Access == "load"    ? "Store"
                                 : Access == "store" ? "Load"
                                                     : "none";
  const auto RatioOf = [&](const InstructionCounts &One) {
    return double(One.*Actual) / One.*Ideal;
  };
  // A template's line has instructions for each of its types.
  const uint64_t Bits =
      8ULL * Claim.Prediction["accessBytes"].count().value_or(0);
  const auto RankOf = [&](const InstructionCounts &One) {
    return std::tuple(std::round(10 * RatioOf(One)), One.Bits == Bits,
                      One.*Actual);
  };
  const InstructionCounts *Worst = nullptr;
  uint64_t Waste = 0;
  for (const InstructionCounts &One : Line) {
    if (One.Operation == Other || One.*Ideal == 0 || One.Executions == 0)
      continue;
    Waste += One.*Actual - std::min(One.*Actual, One.*Ideal);
    if (!Worst || RankOf(One) > RankOf(*Worst))
      Worst = &One;
  }
  if (!Worst)
    return {Verdict::NotObserved, {"the line ran, but no such access did"}};

  const double Each = double(Worst->*Actual) / Worst->Executions,
               IdealEach = double(Worst->*Ideal) / Worst->Executions;
  Evidence Shown{concat(decimal(Each), ' ', Unit.Name,
                        " a request against an ideal ", decimal(IdealEach)),
                 {{Unit.Name, Each}, {Unit.IdealName, IdealEach}}};
  double Threshold = Unit.Ratio;
  const std::optional<unsigned> Predicted = Claim.Prediction[Unit.Name].count(),
                                PredictedIdeal =
                                    Claim.Prediction[Unit.IdealName].count();
  if (Predicted && PredictedIdeal > 0U) {
    Shown.Text +=
        concat(" (predicted ", *Predicted, " against ", *PredictedIdeal, ")");
    Threshold = std::min(Threshold, double(*Predicted) / *PredictedIdeal);
  }
  Shown.append({concat(Waste, " needless ", Unit.Name)});
  // Warps at the edge of the data have fewer lanes, and lower the average.
  constexpr double Allowance = 0.9;
  return {Waste > 0 && RatioOf(*Worst) >= Allowance * Threshold
              ? Verdict::Confirmed
              : Verdict::NotObserved,
          Shown, Waste};
}

Mark markProfiled(const Finding &Claim, const Instructions &Line) {
  if (Claim.Check == "cuda-uncoalesced-access")
    return markAccess(Claim, Line, Sectors, &InstructionCounts::Sectors,
                      &InstructionCounts::IdealSectors);
  if (Claim.Check == "cuda-bank-conflict")
    return markAccess(Claim, Line, Passes, &InstructionCounts::Passes,
                      &InstructionCounts::IdealPasses);
  const uint64_t Splits = total(Line, &InstructionCounts::Divergences);
  return {Splits > 0 ? Verdict::Confirmed : Verdict::NotObserved,
          {concat(Splits, " divergent branches")},
          Splits};
}

class Marker {
public:
  explicit Marker(const ToolOutputs &Seen)
      : Counters(Seen.Counters), Races(Seen.Races),
        BarrierFaults(Seen.BarrierFaults) {}

  Mark mark(const Finding &Claim) {
    const Tool Needed = toolFor(Claim.Check);
    if (Needed == Tool::None)
      return {Verdict::NotRun,
              {"neither Nsight Compute nor compute-sanitizer can see this"}};
    const Instructions *Line = Counters.at(Claim.File, Claim.Line);
    // A call that was inlined has no instructions; its notes lead into the
    // helper.
    if (Needed != Tool::Profiler)
      for (const auto &[File, Number] : Claim.Notes)
        Line = Line ? Line : Counters.at(File, Number);
    const bool Executed =
        Line && total(*Line, &InstructionCounts::Executions) > 0;
    Mark Unexecuted{
        Verdict::NotExecuted,
        {Line ? "no instruction of this line ran in the profiled launches"
              : "no profiled kernel has an instruction for this line"}};
    if (Needed == Tool::Profiler) {
      if (!Counters.ran())
        return {Verdict::NotRun, {"Nsight Compute failed"}};
      return Executed ? markProfiled(Claim, *Line) : Unexecuted;
    }
    const bool IsRace = Needed == Tool::Racecheck;
    const char *Name = IsRace ? "racecheck" : "synccheck";
    LineIndex<Complaint> &Reports = IsRace ? Races : BarrierFaults;
    if (!Reports.ran())
      return {Verdict::NotRun, {concat(Name, " failed")}};
    const Complaint *Report = Reports.at(Claim.File, Claim.Line);
    if (!Report && IsRace)
      Report = raceInHelper(Claim);
    if (Report)
      return {Verdict::Confirmed,
              {concat(Name, ": ", Report->Kind, ", ", Report->Count,
                      IsRace ? " hazards" : " reports")},
              Report->Count};
    if (Counters.ran() && !Executed)
      return Unexecuted;
    return {Verdict::NotObserved,
            {concat(Name, " was silent, which refutes nothing")}};
  }

private:
  /// racecheck names no callers. A finding at a call notes both accesses first.
  const Complaint *raceInHelper(const Finding &Claim) {
    const auto AtNote = [&](size_t Index) {
      return Index < Claim.Notes.size()
                 ? Races.at(Claim.Notes[Index].first, Claim.Notes[Index].second)
                 : nullptr;
    };
    return AtNote(1) ? AtNote(0) : nullptr;
  }

  LineIndex<Instructions> Counters;
  LineIndex<Complaint> Races, BarrierFaults;
};

} // namespace

Tool toolFor(std::string_view Check) {
  if (Check == "cuda-uncoalesced-access" || Check == "cuda-bank-conflict" ||
      Check == "cuda-warp-unaligned-branch")
    return Tool::Profiler;
  if (Check == "cuda-divergent-barrier" ||
      Check == "cuda-exit-before-barrier" || Check == "cuda-warp-mask")
    return Tool::Synccheck;
  return Check == "cuda-shared-race" ? Tool::Racecheck : Tool::None;
}

std::vector<Judgement> markFindings(const std::vector<Finding> &Findings,
                                    const ToolOutputs &Seen) {
  Marker Judge(Seen);
  std::multimap<std::tuple<Verdict, bool, uint64_t>, Judgement> Ranked;
  for (const Finding &Claim : Findings) {
    Mark Given = Judge.mark(Claim);
    Given.Shown.append(
        {"", {{"waste", Given.Waste}, {"prediction", Claim.Prediction}}});
    Ranked.emplace(std::tuple(Given.Kind,
                              toolFor(Claim.Check) == Tool::Profiler,
                              ~Given.Waste),
                   Judgement{Claim.Check, Claim.File, Claim.Line, Given.Kind,
                             Given.Shown});
  }
  std::vector<Judgement> Rows;
  Rows.reserve(Ranked.size());
  for (auto &[Rank, Row] : Ranked)
    Rows.push_back(std::move(Row));
  return Rows;
}

} // namespace cudatidy::confirm
