#ifndef CUDA_TIDY_CLANGD_SERVER_H
#define CUDA_TIDY_CLANGD_SERVER_H

namespace cudatidy {

/// Runs clangd with our checks, on clangd's own command line.
int runServer(int Argc, char **Argv);

} // namespace cudatidy

#endif
