#ifndef CUDA_TIDY_DRIVER_UNIT_H
#define CUDA_TIDY_DRIVER_UNIT_H

#include "Driver/Commands/ClangCommand.h"
#include "Report/JSONMembers.h"
#include "Report/Results.h"
#include <map>
#include <set>

namespace cudatidy {

/// The files and offsets at which some names start.
using NamePlaces = std::set<std::pair<std::string, unsigned>>;
/// Where qualified names start that lack `template` or `typename`, and which.
using MissingKeywords = std::map<NamePlaces::value_type, llvm::StringRef>;

/// One source file, with one set of flags, at one architecture.
struct Unit {
  std::string File;
  BuildFlags Flags;
  std::string Architecture;
  std::optional<Toolkit> Cuda;
  /// The effective .clang-tidy, as YAML.
  std::string Configuration;
  /// What was wrong with its command.
  std::string Problem;
  /// No build gave its flags.
  bool IsInferred = false;
  /// If it is analysed only for the sake of files that it includes: those.
  std::set<std::string> OnlyFor;
  /// Names whose first letter is read as `$`, which makes each a macro or
  /// another name.
  NamePlaces Respelled;
};

/// What the analysis of a unit gives.
struct UnitResult {
  std::vector<Finding> Findings;
  FileResult Outcome;
  /// The real paths of the user's files that the preprocessor entered.
  std::vector<std::string> Entered;
  /// What printModel() wrote, if it was asked to.
  std::string Model;
  /// What a check said of an invalid option in `.clang-tidy`.
  std::string BadOption;
  /// An error that an early include could have caused, such as an ambiguity.
  bool HasNameClash = false;
  /// What else it depends on, by the names of Cache::shareInputs.
  std::vector<std::string> SharedInputs;
};

llvm::json::Value toJSON(const UnitResult &Result);
bool fromJSON(const llvm::json::Value &Value, UnitResult &Result,
              llvm::json::Path Path);

/// As putText, for a list of paths or header names.
void putTexts(llvm::json::Object &Object, llvm::StringRef Key,
              llvm::ArrayRef<std::string> Texts);
bool readTexts(MemberReader &Object, llvm::StringLiteral Key,
               std::vector<std::string> &Texts);

} // namespace cudatidy

#endif
