#include "Driver/UnitCoverage.h"
#include "Driver/Commands/Paths.h"
#include "Report/Printable.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace cudatidy {
namespace {

std::string describe(const CompilerError &Error) {
  if (Error.Where.File.empty())
    return Error.Message;
  return formatv("{0}:{1}: {2}", sys::path::filename(Error.Where.File),
                 Error.Where.Line, Error.Message);
}

std::string remedyForErrors(const Unit &Work, const ParseReport &Report) {
  if (!Work.Problem.empty())
    return "configure the build again, or mend its command";
  if (!Report.MissingHeaders.empty())
    return formatv("pass the folder that holds '{0}' as '-- -I FOLDER'{1}",
                   Report.MissingHeaders.front(),
                   Work.Cuda ? ""
                             : ", or a CUDA Toolkit as --cuda-path=FOLDER");
  if (!Work.Cuda)
    return "pass a CUDA Toolkit as --cuda-path=FOLDER";
  if (Work.IsInferred)
    return "pass the build's commands with -p, or its -D and -std flags after "
           "'--'";
  return "if nvcc accepts this code, give Clang another form under '#ifdef "
         "__clang__'";
}

/// The last error before the end of the kernel's first line, else the first.
const CompilerError &likelyCause(const KernelResult &Kernel,
                                 const ParseReport &Report) {
  for (const CompilerError &Error : reverse(Report.Errors))
    if (Error.Where.File == Kernel.Where.File &&
        Error.Where.Line <= Kernel.Where.Line)
      return Error;
  return Report.Errors.front();
}

/// Error recovery can drop a whole declaration, which the model never sees.
void addDroppedKernels(ParseReport &Report) {
  std::set<std::pair<StringRef, unsigned>> Seen;
  for (const KernelResult &Root : Report.Roots)
    Seen.emplace(Root.Where.File, Root.Where.Line);
  erase_if(Report.Written, [&](const KernelResult &Kernel) {
    return Seen.contains({Kernel.Where.File, Kernel.Where.Line});
  });
  for (KernelResult &Kernel : Report.Written) {
    Kernel.State = Coverage::Lost;
    Kernel.Reason = "Clang could not parse it (" +
                    describe(likelyCause(Kernel, Report)) + ")";
    Report.Roots.push_back(std::move(Kernel));
  }
}

/// Whether code may be missing that no list of kernels would show.
bool mayHideKernels(const Unit &Work, const ParseReport &Report) {
  // Host code that lacks a library's header has errors, and hides nothing.
  const bool IsSuspect =
      Report.Roots.empty() &&
      (Report.MentionsDevice || Report.MissingHeaders.empty());
  return !Work.Problem.empty() ||
         any_of(Report.MissingHeaders,
                [](StringRef Name) {
                  return (Name.ends_with(".cu") || Name.ends_with(".cuh")) &&
                         !isPyTorchHeader(Name);
                }) ||
         any_of(Report.Errors, [&](const CompilerError &Error) {
           return Error.EndsParse || (IsSuspect && !Error.IsInFunction);
         });
}

std::string summarise(const Unit &Work, const ParseReport &Report) {
  std::vector<std::string> Facts;
  if (!Work.Problem.empty())
    Facts.push_back(Work.Problem);
  if (const size_t Count = Report.MissingHeaders.size())
    Facts.push_back(formatv(
        "'{0}'{1} not found", Report.MissingHeaders.front(),
        Count == 1 ? " was"
                   : " and " + counted(Count - 1, "other header") + " were"));
  if (!Report.Errors.empty()) {
    const auto Last =
        find_if(Report.Errors, [](auto &Error) { return Error.EndsParse; });
    Facts.push_back(Last != Report.Errors.end()
                        ? "the parse ended at " + describe(*Last)
                        : counted(Report.Errors.size(), "compiler error") +
                              ", first " + describe(Report.Errors.front()));
  }
  if (!Report.LeftOut.empty())
    Facts.push_back(formatv("#if leaves out {0}, first '{1}'",
                            counted(Report.LeftOut.size(), "kernel"),
                            Report.LeftOut.front().Name));
  return join(Facts, "; ");
}

} // namespace

bool isPyTorchHeader(StringRef Name) {
  return is_contained<ArrayRef<StringRef>>({"torch", "ATen", "c10", "THC"},
                                           Name.split('/').first);
}

FileResult judgeCoverage(const Unit &Work, ParseReport Report) {
  FileResult Result{Work.File, Work.Architecture};
  Result.Reason = summarise(Work, Report);
  if (mayHideKernels(Work, Report))
    Result.State = Coverage::Partial;
  if (!Report.Errors.empty())
    addDroppedKernels(Report);
  if (!Report.Errors.empty() || !Report.MissingHeaders.empty() ||
      !Work.Problem.empty())
    Result.Remedy = remedyForErrors(Work, Report);
  else if (!Report.LeftOut.empty())
    Result.Remedy = "pass other -D flags after '--', or --all-architectures";
  for (KernelResult &Root : Report.Roots)
    if (Root.State != Coverage::Analysed && !Report.Errors.empty())
      Root.Remedy = Result.Remedy;
  Result.Kernels = std::move(Report.Roots);
  return Result;
}

FileResult lostUnit(const Unit &Work, std::string Reason, std::string Remedy,
                    vfs::FileSystem &FS) {
  FileResult Result{Work.File, Work.Architecture, Coverage::Lost,
                    std::move(Reason), std::move(Remedy)};
  if (!isFile(FS, Work.File))
    return Result;
  Positions Where(FS);
  if (const auto Text = FS.getBufferForFile(Work.File))
    for (const SourceOutline::Kernel &Kernel :
         outlineOf((*Text)->getBuffer()).Kernels)
      Result.Kernels.push_back({Kernel.Name,
                                Where.at(Work.File, Kernel.NameOffset), true,
                                Coverage::Lost, Result.Reason, Result.Remedy});
  return Result;
}

} // namespace cudatidy
