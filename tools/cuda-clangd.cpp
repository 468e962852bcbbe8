#include "Clangd/Server.h"

int main(int Argc, char **Argv) { return cudatidy::runServer(Argc, Argv); }
