# The Python peers of the benchmarks:
#   micromamba create -f bench/environment.yml
#   export HAR_PYTHON=$(micromamba run -n zeroshot-har-bench which python)
name: zeroshot-har-bench
channels:
  - conda-forge
dependencies:
  - python
  - numpy
  - scipy
  - pandas
  - polars
  - onnx
  - onnxruntime
  - scikit-learn
  - aeon=0.9
  - hmmlearn
  - gensim
  - pytorch-cpu
