#include "Driver/PreambleStore.h"
#include "Driver/Commands/Paths.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace cudatidy {
namespace {

// Costs, in the milliseconds of SharedHeader::Cost.
constexpr int PreludeCost = 450;
/// Starting a worker, loading the parent and writing the tables.
constexpr int FixedBuildCost = 25;
constexpr double WritingFactor = 1.35;

/// So few files are probably being edited, and will be asked for again.
constexpr size_t FewClients = 4;

} // namespace

/// A leading part of some clients' includes: a node of their trie.
struct PreambleStore::Candidate {
  Candidate *Parent = nullptr;
  std::string Key;
  const Unit *Example = nullptr;
  /// Its last header; none for the prelude.
  std::optional<SharedHeader> Header;
  /// Whether it has come to a header that may depend on any flag.
  bool NeedsAllFlags = false;
  int Cost = PreludeCost;
  std::vector<size_t> Clients;
  bool IsChosen = false;
  Preamble *Made = nullptr;

  Candidate *chosenAncestor() const {
    Candidate *Above = Parent;
    while (Above && !Above->IsChosen)
      Above = Above->Parent;
    return Above;
  }

  Preamble describe(Preamble *Base) const {
    Preamble New{Base, Key,
                 NeedsAllFlags ? Example->Flags : libraryFlags(Example->Flags),
                 Example->Architecture, Example->Cuda};
    for (const Candidate *Part = this;
         Part && Part->Header && Part->Made != Base; Part = Part->Parent)
      New.Headers.insert(New.Headers.begin(), *Part->Header);
    return New;
  }
};

class PreambleStore::Planner {
public:
  explicit Planner(ArrayRef<Client> Clients) : Best(Clients.size()) {
    for (const auto &[Index, One] : enumerate(Clients))
      addClient(Index, One);
  }

  void choose(Candidate &Chosen) {
    Chosen.IsChosen = true;
    for (const size_t Index : Chosen.Clients)
      if (!Best[Index] || Best[Index]->Cost < Chosen.Cost)
        Best[Index] = &Chosen;
  }

  /// Greedily, whichever saves most beyond the cost of building it.
  void chooseWorthwhile(bool ExpectRepeats) {
    // Preludes come first, since all else continues one.
    for (Candidate &One : Candidates)
      if (!One.Parent && !One.IsChosen &&
          (ExpectRepeats || One.Clients.size() > 1))
        choose(One);
    std::vector<Candidate *> Open;
    for (Candidate &One : Candidates)
      if (One.chosenAncestor())
        Open.push_back(&One);
    while (true) {
      erase_if(Open, [&](Candidate *One) {
        return One->IsChosen || saving(*One, ExpectRepeats) <= FixedBuildCost;
      });
      auto Gain = [&](const Candidate *One) {
        return saving(*One, ExpectRepeats) - FixedBuildCost -
               WritingFactor * (One->Cost - One->chosenAncestor()->Cost);
      };
      const auto Top = max_element(
          Open, [&](auto *A, auto *B) { return Gain(A) < Gain(B); });
      if (Top == Open.end() || Gain(*Top) <= 0)
        return;
      choose(**Top);
    }
  }

  /// Parents come before their children.
  std::deque<Candidate> Candidates;
  std::vector<Candidate *> Best;

private:
  void addClient(size_t Index, const Client &One) {
    const Unit &Work = *One.Work;
    auto Name = [&](const BuildFlags &Flags) {
      return digestOf(clangCommand(Flags, Work.Architecture, Work.Cuda));
    };
    const std::string AllFlags = Name(Work.Flags);
    Candidate &Prelude =
        candidate(Name(libraryFlags(Work.Flags)), Index, {.Example = &Work});
    for (const std::vector<SharedHeader> &Order : One.Includes.Orders) {
      Candidate *Last = &Prelude;
      for (const SharedHeader &Header : Order) {
        const bool NeedsAll = Last->NeedsAllFlags || Header.NeedsAllFlags;
        Last = &candidate(
            digestOf({Last->Key, Header.Name, NeedsAll ? AllFlags : ""}), Index,
            {Last, "", &Work, Header, NeedsAll, Last->Cost + int(Header.Cost)});
      }
    }
  }

  Candidate &candidate(const std::string &Key, size_t Client, Candidate IfNew) {
    Candidate *&Known = ByKey[Key];
    if (!Known) {
      IfNew.Key = Key;
      Known = &Candidates.emplace_back(std::move(IfNew));
    }
    if (Known->Clients.empty() || Known->Clients.back() != Client)
      Known->Clients.push_back(Client);
    return *Known;
  }

  int saving(const Candidate &One, bool ExpectRepeats) const {
    int Sum = 0;
    for (const size_t Index : One.Clients)
      Sum += std::max(0, One.Cost - Best[Index]->Cost);
    // The user's own headers may be what is being edited.
    return ExpectRepeats && !One.NeedsAllFlags ? 2 * Sum : Sum;
  }

  StringMap<Candidate *> ByKey;
};

std::vector<Preamble *> PreambleStore::plan(ArrayRef<Client> Clients) {
  Planner Plan(Clients);
  for (Candidate &One : Plan.Candidates) {
    const Candidate *Above = One.chosenAncestor();
    if ((Above || !One.Parent) &&
        (One.Made = restore(One, Above ? Above->Made : nullptr)))
      Plan.choose(One);
  }
  Plan.chooseWorthwhile(Kept.isEnabled() && Clients.size() <= FewClients);
  for (Candidate &One : Plan.Candidates)
    if (const Candidate *Above = One.chosenAncestor();
        One.IsChosen && !One.Made)
      One.Made =
          &Preambles.emplace_back(One.describe(Above ? Above->Made : nullptr));
  std::vector<Preamble *> Assigned;
  Assigned.reserve(Clients.size());
  for (const Candidate *One : Plan.Best)
    Assigned.push_back(One ? One->Made : nullptr);
  return Assigned;
}

/// A preamble fits only the very bytes of the parent that it was built on.
std::string PreambleStore::cacheKey(StringRef Key, const Preamble *Parent) {
  return digestOf(
      {"preamble", Key.str(), Parent ? utostr(Parent->Built->digest()) : ""});
}

Preamble *PreambleStore::restore(const Candidate &Wanted, Preamble *Parent) {
  for (Preamble &Known : Preambles)
    if (Known.Key == Wanted.Key && Known.State == Preamble::Ready)
      return &Known;
  std::optional<Product> Found = Kept.find(cacheKey(Wanted.Key, Parent));
  if (!Found)
    return nullptr;
  Preamble Restored = Wanted.describe(Parent);
  return adopt(Restored, std::move(Found))
             ? &Preambles.emplace_back(std::move(Restored))
             : nullptr;
}

bool PreambleStore::adopt(Preamble &One, std::optional<Product> Built) {
  One.State = Preamble::Failed;
  if (!Built || Built->payload().empty())
    return false;
  std::optional<PreambleSummary> Summary = Built->summary<PreambleSummary>();
  std::optional<Dependencies> Inputs = Dependencies::parse(Built->inputs());
  if (!Summary || !Inputs)
    return false;
  One.State = Preamble::Ready;
  One.Built = std::move(Built);
  One.Summary = std::move(*Summary);
  One.Inputs = std::move(*Inputs);
  return true;
}

Preamble *PreambleStore::takeBuildable() {
  for (Preamble &One : Preambles) {
    if (One.State != Preamble::Planned)
      continue;
    if (One.Parent && One.Parent->State != Preamble::Failed &&
        One.Parent->State != Preamble::Ready)
      continue;
    if (choose(One.Parent, One.Flags).Base != One.Parent) {
      One.State = Preamble::Failed;
      continue;
    }
    One.State = Preamble::Building;
    return &One;
  }
  return nullptr;
}

void PreambleStore::finish(Preamble &Done, std::optional<Product> Built) {
  if (adopt(Done, std::move(Built)))
    Kept.keep(cacheKey(Done.Key, Done.Parent), *Done.Built);
}

PreambleStore::Choice PreambleStore::choose(const Preamble *Wanted,
                                            const BuildFlags &Flags) {
  Choice Result;
  for (const Preamble *Link :
       Wanted ? Wanted->chain() : std::vector<const Preamble *>()) {
    if (Link->State != Preamble::Ready)
      break;
    const auto [Entry, IsNew] =
        CheckedFolders.try_emplace({Link, Flags.Directories});
    if (IsNew)
      Entry->second = inputsUnder(*Link, Flags);
    if (!Entry->second)
      break;
    Result.Base = Link;
    append_range(Result.SharedInputs, *Entry->second);
  }
  return Result;
}

std::optional<std::vector<std::string>>
PreambleStore::inputsUnder(const Preamble &Link, const BuildFlags &Flags) {
  Dependencies Absent;
  const IntrusiveRefCntPtr<vfs::FileSystem> Recorded = recordInto(Absent, FS);
  for (const IncludeDirectory &Folder : Flags.Directories) {
    if (is_contained(Link.Flags.Directories, Folder))
      continue;
    for (const StringRef Name : Link.Summary.Includes.Searched)
      if (Recorded->exists(Folder.Path + "/" + Name.split('/').first) &&
          isFile(*Recorded, Folder.Path + "/" + Name))
        return std::nullopt;
  }
  if (!Kept.isEnabled())
    return std::vector<std::string>();
  std::string &Own = SharedInputs[&Link];
  if (Own.empty())
    Own = Kept.shareInputs(Link.Inputs);
  return std::vector{Own, Kept.shareInputs(Absent)};
}

} // namespace cudatidy
