#pragma once
#include "cutil.h"

#define cutilSafeCallNoSync(Call) (void)(Call)
#define cutilSafeCall(Call) (void)(Call)
#define cutilDrvSafeCall(Call) (void)(Call)
#define cufftSafeCall(Call) (void)(Call)
#define cutilCheckError(Call) (void)(Call)
#define cutilSafeMalloc(Call) (void)(Call)
#define cutilCondition(Condition) (void)(Condition)
#define cutilCheckMsg(Message) cutCheckError(Message)
#define cutilSafeThreadSync() cudaDeviceSynchronize()
#define cutilDeviceSynchronize() cudaDeviceSynchronize()
#define cutilDeviceReset() cudaDeviceReset()
#define cutilDeviceInit(...) cutInit()
#define cutilExit(...) exit(0)
int cutGetMaxGflopsDeviceId();
