#ifndef CUDA_TIDY_REPORT_REPORT_H
#define CUDA_TIDY_REPORT_REPORT_H

#include "Report/Project.h"
#include "Report/Results.h"
#include <map>

namespace cudatidy {

/// Contents to use in place of the disk's, by absolute path. No value means
/// that the file does not exist.
using FileContents = std::map<std::string, std::optional<std::string>>;

/// Some lines of some files.
using Excerpts = std::map<std::string, std::map<unsigned, std::string>>;

/// The model behind every format: results in canonical order, with paths
/// relative to the project and the source lines that they show. Writing one
/// reads no source file.
struct Report : Results {
  Excerpts Sources;

  /// Null if that line was not kept.
  const std::string *lineAt(const std::string &File, unsigned Line) const;
  /// Converts a byte column to UTF-16 code units, as SARIF and browsers count.
  unsigned textColumn(const std::string &File, unsigned Line,
                      unsigned Column) const;
};

Report buildReport(Results All, const Project &Home,
                   const FileContents &Overrides = {});

struct LineRange {
  std::string File;
  unsigned First, Last;
};

/// The source that shows a finding, its notes and its fixes: ranges that do
/// not touch, those of the finding's own file first.
std::vector<LineRange> linesToShow(const Finding &Found);

/// A run of consecutive lines, joined by newlines.
struct Excerpt {
  std::string File;
  unsigned Line = 0;
  std::string Text;
};

/// Just the source that the findings now in \p All show.
std::vector<Excerpt> shownSource(const Report &All);

} // namespace cudatidy

#endif
