name: wa-study
channels:
  - conda-forge
dependencies:
  - python>=3.11,<3.14
  - beautifulsoup4
  - filelock
  - ipykernel
  - ipywidgets>=8
  - joblib
  - jupyterlab>=4
  - matplotlib-base>=3.8
  - nbconvert-core>=7.10
  - nbval>=0.11
  - numba>=0.60
  - numpy>=2
  - openpyxl
  - pandas>=3
  - papermill>=2.6
  - pip
  - pooch>=1.8
  - psutil
  - pyarrow>=16
  - python-igraph>=0.11
  - scipy>=1.14
  - seaborn>=0.13
  - threadpoolctl
  - tqdm
  - pip:
      - --editable=.  # this study, and the few small libraries that are not listed above
