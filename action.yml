name: cuda-tidy
description: Find CUDA's own bugs with no GPU, and annotate the pull request.
branding: {icon: search, color: green}

inputs:
  paths:
    description: Files and folders to analyse, one a line.
    default: .
  options:
    description: Options for cuda-tidy, one a line, such as --baseline=FILE or -p=build.
    default: ''
  diff:
    description: Report only what is new since this revision. The checkout must hold it.
    default: ''
  package:
    description: A cuda-tidy .deb to install. With none, it is taken from the path or built with GCC 16.
    default: ''

outputs:
  json:
    description: The findings as JSON.
    value: ${{ steps.analyse.outputs.json }}
  sarif:
    description: The findings as SARIF, for code scanning.
    value: ${{ steps.analyse.outputs.sarif }}
  html:
    description: The report.
    value: ${{ steps.analyse.outputs.html }}

runs:
  using: composite
  steps:
    # Inputs travel in the environment, so that the shell never reads them as code.
    - shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github-install"'
      env:
        INPUT_PACKAGE: ${{ inputs.package }}
    - id: analyse
      shell: bash
      run: '"$GITHUB_ACTION_PATH/integrations/github-analyse"'
      env:
        INPUT_PATHS: ${{ inputs.paths }}
        INPUT_OPTIONS: ${{ inputs.options }}
        INPUT_DIFF: ${{ inputs.diff }}
