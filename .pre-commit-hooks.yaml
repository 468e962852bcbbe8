- id: cuda-tidy
  name: cuda-tidy
  description: Checks the staged CUDA files.
  entry: cuda-tidy
  language: system
  files: \.(cu|cuh)$
  require_serial: true
- id: cuda-tidy-diff
  name: cuda-tidy (new findings)
  description: Checks the whole project, and reports only what this commit brings in.
  entry: cuda-tidy . --diff=HEAD
  language: system
  files: \.(cu|cuh|h|hh|hpp|hxx|inl|inc|c|cc|cpp|cxx)$
  pass_filenames: false
