#include "Confirm/Base/Process.h"
#include "Confirm/Base/Text.h"
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace cudatidy::confirm {

namespace {

volatile std::sig_atomic_t StopRequested = 0;

/// The child has a process group of its own, which Ctrl-C does not reach.
class InterruptWatch {
public:
  InterruptWatch() {
    StopRequested = 0;
    for (auto &[Signal, Before] : Handlers)
      Before = std::signal(Signal, [](int) { StopRequested = 1; });
  }
  ~InterruptWatch() {
    for (const auto &[Signal, Before] : Handlers)
      std::signal(Signal, Before);
  }

private:
  std::pair<int, void (*)(int)> Handlers[2] = {{SIGINT, nullptr},
                                               {SIGTERM, nullptr}};
};

std::vector<char *> pointers(const std::vector<std::string> &Words,
                             char **Rest) {
  std::vector<char *> List;
  List.reserve(Words.size());
  for (const std::string &Word : Words)
    List.push_back(const_cast<char *>(Word.c_str()));
  while (Rest && *Rest)
    List.push_back(*Rest++);
  List.push_back(nullptr);
  return List;
}

pid_t spawn(const Command &What, const Path &Output, const Path &Errors) {
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_addopen(&Files, 0, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&Files, 1, Output.c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&Files, 2, Errors.c_str(),
                                   O_WRONLY | O_CREAT, 0600);
  posix_spawnattr_t Attributes;
  posix_spawnattr_init(&Attributes);
  posix_spawnattr_setflags(&Attributes, POSIX_SPAWN_SETPGROUP);
  pid_t Child = 0;
  const int Failure =
      posix_spawn(&Child, What.Words.front().c_str(), &Files, &Attributes,
                  pointers(What.Words, nullptr).data(),
                  pointers(What.Environment, environ).data());
  posix_spawnattr_destroy(&Attributes);
  posix_spawn_file_actions_destroy(&Files);
  if (Failure)
    throw Error("cannot start ", What.Words.front(), ": ",
                std::strerror(Failure));
  return Child;
}

} // namespace

std::string Completion::explain() const {
  constexpr size_t Shown = 4000;
  const std::string Printed = Output + Errors;
  const size_t From = Printed.size() > Shown ? Printed.size() - Shown : 0;
  const std::string_view Tail = trim(std::string_view(Printed).substr(From));
  return Tail.empty() ? Ending : concat(Ending, ":\n", Tail);
}

Completion execute(const Command &What) {
  const WorkFolder Logs;
  const InterruptWatch Watch;
  const pid_t Child = spawn(What, Logs.path() / "out", Logs.path() / "err");
  const auto Deadline = std::chrono::steady_clock::now() + What.Limit;
  int State = 0;
  bool Stopped = false;
  while (waitpid(Child, &State, WNOHANG) == 0) {
    if (!Stopped &&
        (StopRequested || std::chrono::steady_clock::now() > Deadline)) {
      kill(-Child, SIGKILL);
      Stopped = true;
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (StopRequested)
    throw Interrupted();

  Completion Done{.Output = readFile(Logs.path() / "out"),
                  .Errors = readFile(Logs.path() / "err")};
  if (Stopped) {
    Done.Ending =
        concat("was stopped at its limit of ", What.Limit.count(), " s");
  } else if (WIFEXITED(State)) {
    Done.Status = WEXITSTATUS(State);
    Done.Ending = concat("exited with status ", *Done.Status);
  } else {
    Done.Ending =
        concat("was ended by a signal (", strsignal(WTERMSIG(State)), ")");
  }
  return Done;
}

std::optional<Path> findProgram(const std::string &Name) {
  std::vector<Path> Candidates;
  if (Name.contains("/")) {
    Candidates.emplace_back(Name);
  } else {
    if (const char *Search = std::getenv("PATH"))
      for (const std::string_view Folder : split(Search, ':'))
        Candidates.push_back(Path(Folder) / Name);
    const char *Toolkit = std::getenv("CUDA_PATH");
    Candidates.push_back(Path(Toolkit ? Toolkit : "/usr/local/cuda") / "bin" /
                         Name);
  }
  for (const Path &Candidate : Candidates)
    if (access(Candidate.c_str(), X_OK) == 0 && is_regular_file(Candidate))
      return absolute(Candidate);
  return std::nullopt;
}

} // namespace cudatidy::confirm
