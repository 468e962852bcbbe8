#include "Confirm/Machine.h"
#include "Confirm/Base/Process.h"
#include "Confirm/Base/Text.h"
#include <dlfcn.h>

namespace cudatidy::confirm {

/// Calls a driver function, so that the harness builds and starts without one.
template <class... Ts>
static int call(void *Library, const char *Name, Ts... Arguments) {
  void *Function = Library ? dlsym(Library, Name) : nullptr;
  return Function ? reinterpret_cast<int (*)(Ts...)>(Function)(Arguments...)
                  : -1;
}

static std::string driverVersion() {
  void *Management = dlopen("libnvidia-ml.so.1", RTLD_LAZY);
  char Version[96] = "unknown";
  if (call(Management, "nvmlInit_v2") == 0) {
    call(Management, "nvmlSystemGetDriverVersion", Version,
         unsigned(sizeof Version));
    call(Management, "nvmlShutdown");
  }
  return Version;
}

static std::string nvccVersion() {
  const std::optional<Path> Nvcc = findProgram("nvcc");
  if (!Nvcc)
    return "";
  const Completion Asked = execute({{*Nvcc, "--version"}});
  return std::string(split(after(Asked.Output, ", V"), '\n').front());
}

Machine detectMachine() {
  Machine Found{.Nvcc = nvccVersion()};
  void *Cuda = dlopen("libcuda.so.1", RTLD_LAZY);
  if (!Cuda) {
    Found.NoGpu = "no NVIDIA driver is installed (libcuda.so.1 was not found)";
    return Found;
  }
  int Device = 0;
  int Status = call(Cuda, "cuInit", 0U);
  if (Status == 0)
    Status = call(Cuda, "cuDeviceGet", &Device, 0);
  if (Status != 0) {
    const char *Reason = "unknown error";
    call(Cuda, "cuGetErrorString", Status, &Reason);
    Found.NoGpu = concat("the NVIDIA driver found no GPU: ",
                         Reason ? Reason : "unknown error");
    return Found;
  }
  constexpr int MajorCapability = 75, MinorCapability = 76;
  char Name[256] = "";
  int Major = 0, Minor = 0;
  call(Cuda, "cuDeviceGetName", Name, int(sizeof Name), Device);
  call(Cuda, "cuDeviceGetAttribute", &Major, MajorCapability, Device);
  call(Cuda, "cuDeviceGetAttribute", &Minor, MinorCapability, Device);
  Found.Gpu = Name;
  Found.Driver = driverVersion();
  Found.Architecture = concat("sm_", Major, Minor);
  return Found;
}

} // namespace cudatidy::confirm
