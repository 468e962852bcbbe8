#include "Report/Baseline.h"
#include "Report/JSONMembers.h"
#include "Report/ResultsJSON.h"
#include "Report/StoredFormat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace cudatidy {

using Entry = Baseline::Entry;

static bool fromJSON(const json::Value &Value, Entry &Out, json::Path Path) {
  MemberReader In(Value, Path);
  return In && In.text("file", Out.File) && In.text("check", Out.Check) &&
         fromJSON(Value, Out.Identity, Path);
}

namespace {

constexpr StoredFormat BaselineFormat{"cuda-tidy-baseline", 1, "baseline"};

/// Pairs new entries with old ones, each at most once, in rounds.
class Pairing {
public:
  Pairing(ArrayRef<Entry> Old, ArrayRef<Entry> New)
      : Old(Old), New(New), OldIsPaired(Old.size()), NewIsPaired(New.size()) {}

  /// Among equal statements, those with the same neighbours pair first, so
  /// that the one left over is the one that was added.
  void pairWithinFiles() {
    for (bool ByContext : {true, false})
      pair(/*ByFile=*/true, ByContext, [](const Entry &) { return true; });
  }

  void pairAcrossFiles(function_ref<bool(const Entry &)> MayMove) {
    for (bool ByContext : {true, false})
      pair(/*ByFile=*/false, ByContext, MayMove);
  }

  const std::vector<bool> &known() const { return NewIsPaired; }

private:
  void pair(bool ByFile, bool ByContext,
            function_ref<bool(const Entry &)> IsEligible) {
    using Key = std::tuple<StringRef, StringRef, StringRef, StringRef>;
    auto KeyOf = [&](const Entry &Each) {
      return Key(Each.Identity.Hash, Each.Check,
                 ByFile ? StringRef(Each.File) : "",
                 ByContext ? StringRef(Each.Identity.Context) : "");
    };
    std::multimap<Key, size_t> Free;
    for (auto [Index, Each] : enumerate(Old))
      if (!OldIsPaired[Index] && IsEligible(Each))
        Free.emplace(KeyOf(Each), Index);
    for (auto [Index, Each] : enumerate(New)) {
      auto Match = NewIsPaired[Index] ? Free.end() : Free.find(KeyOf(Each));
      if (Match == Free.end())
        continue;
      NewIsPaired[Index] = OldIsPaired[Match->second] = true;
      Free.erase(Match);
    }
  }

  ArrayRef<Entry> Old, New;
  std::vector<bool> OldIsPaired, NewIsPaired;
};

auto orderOf(const Entry *Each) {
  const Anchor &Own = Each->Identity;
  return std::tie(Each->File, Own.Function, Each->Check, Own.Code, Own.Hash,
                  Own.Context);
}

} // namespace

Baseline::Baseline(const Report &All) {
  for (const Finding &Found : All.Findings)
    Entries.push_back({Found.Where.File, Found.Check, Found.Identity});
}

Expected<Baseline> Baseline::parse(MemoryBufferRef File) {
  Baseline Known;
  if (Error Failure = BaselineFormat.read(
          File, [&](const json::Value &Value, json::Path Path) {
            return MemberReader(Value, Path).map("findings", Known.Entries);
          }))
    return Failure;
  return Known;
}

void Baseline::write(raw_ostream &Out) const {
  auto Sorted = to_vector(make_pointer_range(Entries));
  sort(Sorted,
       [](const Entry *A, const Entry *B) { return orderOf(A) < orderOf(B); });
  json::Array List;
  for (const Entry *Each : Sorted) {
    List.push_back(Each->Identity);
    putText(*List.back().getAsObject(), "file", Each->File);
    putText(*List.back().getAsObject(), "check", Each->Check);
  }
  json::Object Top;
  Top["findings"] = std::move(List);
  BaselineFormat.write(Top, Out);
}

void Baseline::keepFrom(const Baseline &Old,
                        function_ref<bool(const std::string &)> Wanted) {
  std::vector<Entry> Own = Entries;
  Pairing Pairs(Own, Old.Entries);
  Pairs.pairWithinFiles();
  for (auto [Index, Each] : enumerate(Old.Entries))
    if (!Pairs.known()[Index] && Wanted(Each.File))
      Entries.push_back(Each);
}

std::vector<bool> Baseline::recognise(const Report &All,
                                      const Project &Home) const {
  Baseline Current(All);
  Pairing Pairs(Entries, Current.Entries);
  Pairs.pairWithinFiles();
  Pairs.pairAcrossFiles([&](const Entry &Each) {
    return !sys::fs::exists(Home.absolute(Each.File));
  });
  return Pairs.known();
}

} // namespace cudatidy
