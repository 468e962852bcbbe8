// The helpers of the first CUDA SDKs, for projects that do not carry them.
#pragma once

enum CUTBoolean { CUTFalse, CUTTrue };

#define CUDA_SAFE_CALL_NO_SYNC(Call) (void)(Call)
#define CUDA_SAFE_CALL(Call) (void)(Call)
#define CU_SAFE_CALL_NO_SYNC(Call) (void)(Call)
#define CU_SAFE_CALL(Call) (void)(Call)
#define CUFFT_SAFE_CALL(Call) (void)(Call)
#define CUT_SAFE_CALL(Call) (void)(Call)
#define CUT_SAFE_MALLOC(Call) (void)(Call)
#define CUT_CONDITION(Condition) (void)(Condition)
#define CUT_BANK_CHECKER(Array, Index) Array[Index]
#define CUT_DEVICE_INIT(...) cutInit()
#define CUT_EXIT(...) exit(0)
// In a debug build it waits for the device, so the checks must not see into it.
#define CUT_CHECK_ERROR(Message) cutCheckError(Message)

#define __CUDA_TIDY_CUTIL(Name)                                                \
  template <class... T> CUTBoolean Name(const T &...);
__CUDA_TIDY_CUTIL(cutInit)
__CUDA_TIDY_CUTIL(cutCheckError)
__CUDA_TIDY_CUTIL(cutCreateTimer)
__CUDA_TIDY_CUTIL(cutDeleteTimer)
__CUDA_TIDY_CUTIL(cutStartTimer)
__CUDA_TIDY_CUTIL(cutStopTimer)
__CUDA_TIDY_CUTIL(cutResetTimer)
__CUDA_TIDY_CUTIL(cutCheckCmdLineFlag)
__CUDA_TIDY_CUTIL(cutGetCmdLineArgumenti)
__CUDA_TIDY_CUTIL(cutGetCmdLineArgumentf)
__CUDA_TIDY_CUTIL(cutGetCmdLineArgumentstr)
__CUDA_TIDY_CUTIL(cutComparei)
__CUDA_TIDY_CUTIL(cutComparef)
__CUDA_TIDY_CUTIL(cutComparefe)
__CUDA_TIDY_CUTIL(cutCompareL2fe)
__CUDA_TIDY_CUTIL(cutReadFilei)
__CUDA_TIDY_CUTIL(cutReadFilef)
__CUDA_TIDY_CUTIL(cutWriteFilei)
__CUDA_TIDY_CUTIL(cutWriteFilef)
__CUDA_TIDY_CUTIL(cutLoadPGMf)
__CUDA_TIDY_CUTIL(cutLoadPGMub)
__CUDA_TIDY_CUTIL(cutSavePGMf)
__CUDA_TIDY_CUTIL(cutSavePGMub)
__CUDA_TIDY_CUTIL(cutFree)
float cutGetTimerValue(unsigned);
float cutGetAverageTimerValue(unsigned);
char *cutFindFilePath(const char *, const char *);
