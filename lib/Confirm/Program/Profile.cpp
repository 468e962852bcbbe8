#include "Confirm/Program/Profile.h"
#include "Confirm/Base/Text.h"
#include <algorithm>
#include <set>

namespace cudatidy::confirm {

namespace {

/// ncu quotes every field, but not the quotes in a line of source. Such a line
/// can give too many fields, so only its first is read.
std::vector<std::string_view> fieldsOf(std::string_view Row) {
  if (Row.size() < 2 || !Row.starts_with('"') || !Row.ends_with('"'))
    return {};
  Row = Row.substr(1, Row.size() - 2);
  std::vector<std::string_view> Fields;
  for (size_t End; (End = Row.find("\",\"")) != std::string_view::npos;
       Row.remove_prefix(End + 3))
    Fields.push_back(Row.substr(0, End));
  Fields.push_back(Row);
  return Fields;
}

/// A kernel has only the columns that apply to it.
class Columns {
public:
  Columns() = default;
  explicit Columns(std::vector<std::string_view> Header)
      : Names(std::move(Header)) {
    if (std::ranges::count(Names, "Instructions Executed") == 0)
      throw Error(
          "Nsight Compute's source page has no column 'Instructions Executed'");
  }

  std::string_view field(const std::vector<std::string_view> &Row,
                         std::string_view Name) const {
    const size_t Index = std::ranges::find(Names, Name) - Names.begin();
    return Index < Row.size() ? Row[Index] : std::string_view();
  }

  std::optional<InstructionCounts>
  read(const std::vector<std::string_view> &Row) const {
    const auto Count = [&](std::string_view Name) {
      std::string Digits(field(Row, Name));
      std::erase(Digits, ',');
      return leadingNumber(Digits).value_or(0);
    };
    if (Row.size() != Names.size() || !field(Row, "Address").starts_with("0x"))
      return std::nullopt;
    return InstructionCounts{std::string(field(Row, "Access Operation")),
                             Count("Access Size"),
                             Count("Instructions Executed"),
                             Count("L2 Theoretical Sectors Global"),
                             Count("L2 Theoretical Sectors Global Ideal"),
                             Count("L1 Wavefronts Shared"),
                             Count("L1 Wavefronts Shared Ideal"),
                             Count("Divergent Branches")};
  }

private:
  std::vector<std::string_view> Names;
};

} // namespace

Profile parseProfile(std::string_view Csv) {
  Profile Read;
  Path File;
  unsigned Line = 0;
  Columns Layout;
  // ncu lists a line again each time that the code comes back to it.
  std::set<std::pair<unsigned, std::string_view>> Listed;
  for (const std::string_view Text : split(Csv, '\n')) {
    const std::vector<std::string_view> Row = fieldsOf(Text);
    if (Row.size() < 2)
      continue;
    if (Row[0] == "File Path" || Row[0] == "File Name") {
      File = Path(Row[1]).lexically_normal();
      Line = 0;
    } else if (Row[0] == "Line No") {
      Layout = Columns(Row);
      Listed.clear();
    } else if (!Row[0].empty()) {
      Line = leadingNumber(Row[0]).value_or(0);
    } else if (std::optional<InstructionCounts> Counts = Layout.read(Row);
               Counts && Line != 0 && !File.empty()) {
      if (Listed.emplace(Line, Layout.field(Row, "Address")).second)
        Read[File][Line].push_back(std::move(*Counts));
    }
  }
  return Read;
}

} // namespace cudatidy::confirm
