# A GitLab job that shows findings in the merge request and keeps the report.
# Set CUDA_TIDY_PACKAGE to the path of the .deb, such as an earlier job's artifact.
cuda-tidy:
  image: debian:12
  variables:
    CUDA_TIDY_PACKAGE: ci/cuda-tidy.deb
  before_script:
    - apt-get update && apt-get install -y "$(realpath "$CUDA_TIDY_PACKAGE")"
  script:
    - cuda-tidy . --format=json -o cuda-tidy.json
  after_script:
    - cuda-tidy merge cuda-tidy.json --format=gitlab -o gl-code-quality-report.json || true
    - cuda-tidy merge cuda-tidy.json --format=html -o cuda-tidy.html || true
    - cuda-tidy merge cuda-tidy.json || true
  artifacts:
    when: always
    paths: [cuda-tidy.html]
    reports:
      codequality: gl-code-quality-report.json
