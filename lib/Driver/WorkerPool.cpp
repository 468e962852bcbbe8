#include "Driver/WorkerPool.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Signals.h"
#include <csignal>
#include <cstring>
#include <malloc.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace cudatidy {
namespace {

constexpr int PollMilliseconds = 50;
constexpr size_t MaxErrorText = 4096;

/// A parse touches much new memory once, so its page faults are worth saving.
void growHeapInHugePages() {
  constexpr int Reserve = 1 << 30, LargestFromHeap = 32 << 20;
  mallopt(M_TOP_PAD, Reserve);
  mallopt(M_TRIM_THRESHOLD, -1);
  mallopt(M_MMAP_THRESHOLD, LargestFromHeap);
  char *const OldEnd = static_cast<char *>(sbrk(0));
  void *volatile Block = malloc(LargestFromHeap / 2);
  free(Block);
  madvise(OldEnd, static_cast<char *>(sbrk(0)) - OldEnd, MADV_HUGEPAGE);
}

[[noreturn]] void runWorker(function_ref<void(raw_ostream &)> Work,
                            pid_t Parent, int Output, int Errors) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (getppid() != Parent)
    _exit(1);
  // A crash is reported by the parent, with no stack trace and no core file.
  sys::unregisterHandlers();
  const rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);
  dup2(Errors, STDOUT_FILENO);
  dup2(Errors, STDERR_FILENO);
  growHeapInHugePages();
  raw_fd_ostream Out(Output, /*shouldClose=*/false);
  Work(Out);
  Out.flush();
  // The parent's destructors and buffers are not this process's to run.
  _exit(Out.has_error());
}

/// Memory that the process has made its own. A limit on address space would
/// also count mapped files and a sanitizer's shadow.
uint64_t privateBytes(pid_t Process) {
  const auto Text =
      MemoryBuffer::getFileAsStream("/proc/" + Twine(Process) + "/status");
  uint64_t Kilobytes = 0;
  if (Text)
    (*Text)
        ->getBuffer()
        .split("RssAnon:")
        .second.ltrim()
        .consumeInteger(10, Kilobytes);
  return Kilobytes << 10;
}

} // namespace

WorkerPool::~WorkerPool() {
  for (Worker &Running : Workers) {
    if (Running.Process > 0)
      kill(Running.Process, SIGKILL);
    reap(Running);
  }
}

void WorkerPool::start(function_ref<void(raw_ostream &)> Work,
                       std::function<void(WorkerOutcome)> Done) {
  Worker &New = Workers.emplace_back();
  New.Done = std::move(Done);
  New.Deadline = std::chrono::steady_clock::now() + Limits.Time;
  New.Output = memfd_create("cuda-tidy", 0);
  const pid_t Parent = getpid();
  int Pipe[2] = {-1, -1};
  if (New.Output >= 0 && pipe(Pipe) == 0)
    New.Process = fork();
  if (New.Process == 0)
    runWorker(Work, Parent, New.Output, Pipe[1]);
  if (New.Process < 0)
    New.Outcome = {WorkerOutcome::Crashed, nullptr,
                   "cannot start a worker: " + sys::StrError()};
  close(Pipe[1]);
  New.Errors = Pipe[0];
}

void WorkerPool::waitForOne() {
  auto Ended = find_if(Workers, [](Worker &One) { return One.Process < 0; });
  while (Ended == Workers.end()) {
    std::vector<pollfd> Pipes;
    for (const Worker &Running : Workers)
      Pipes.push_back({Running.Errors, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), PollMilliseconds);
    auto Running = Workers.begin();
    for (const pollfd &Pipe : Pipes) {
      if (Pipe.revents && !readErrors(*Running))
        Ended = Running;
      else
        enforceLimits(*Running);
      ++Running;
    }
  }
  Worker Last = std::move(*Ended);
  Workers.erase(Ended);
  reap(Last);
  Last.Done(std::move(Last.Outcome));
}

bool WorkerPool::readErrors(Worker &Running) {
  char Chunk[MaxErrorText];
  const ssize_t Size =
      sys::RetryAfterSignal(-1, read, Running.Errors, &Chunk[0], sizeof Chunk);
  if (Size > 0 && Running.ErrorText.size() < MaxErrorText)
    Running.ErrorText.append(Chunk, Size);
  return Size > 0;
}

void WorkerPool::enforceLimits(Worker &Running) const {
  if (Running.Outcome.How != WorkerOutcome::Finished)
    return;
  if (std::chrono::steady_clock::now() > Running.Deadline)
    Running.Outcome = {WorkerOutcome::OutOfTime, nullptr,
                       formatv("it took more than {0} s", Limits.Time.count())};
  else if (privateBytes(Running.Process) > Limits.MemoryBytes)
    Running.Outcome = {
        WorkerOutcome::OutOfMemory, nullptr,
        formatv("it needed more than {0} MiB", Limits.MemoryBytes >> 20)};
  else
    return;
  kill(Running.Process, SIGKILL);
}

void WorkerPool::reap(Worker &Ended) {
  int Status = 0;
  if (Ended.Process > 0)
    sys::RetryAfterSignal(-1, waitpid, Ended.Process, &Status, 0);
  WorkerOutcome &Outcome = Ended.Outcome;
  if (Outcome.How == WorkerOutcome::Finished && Status != 0) {
    Outcome.How = WorkerOutcome::Crashed;
    Outcome.Cause =
        WIFSIGNALED(Status)
            ? formatv("the analysis crashed ({0})", strsignal(WTERMSIG(Status)))
                  .str()
            : formatv("the analysis failed (status {0})", WEXITSTATUS(Status))
                  .str();
    if (!Ended.ErrorText.empty())
      Outcome.Cause +=
          (": " + StringRef(Ended.ErrorText).split('\n').first).str();
  } else if (Outcome.How == WorkerOutcome::Finished) {
    auto Output = MemoryBuffer::getOpenFile(Ended.Output, "worker", -1,
                                            /*RequiresNullTerminator=*/false);
    if (Output)
      Outcome.Output = std::move(*Output);
  }
  close(Ended.Output);
  close(Ended.Errors);
}

} // namespace cudatidy
