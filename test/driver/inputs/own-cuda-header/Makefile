NVCC = nvcc
CFLAGS = -I.
