// The later samples' helpers, which many projects use and do not carry.
#pragma once

#define checkCudaErrors(Call) (void)(Call)
#define getLastCudaError(Message) (void)cudaGetLastError()
int findCudaDevice(int, const char **);
int gpuGetMaxGflopsDeviceId();
