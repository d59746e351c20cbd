# In the checkout: conda env create -f environment.yml; conda activate scalelab; scalelab
name: scalelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.15
  - pip
  - pip:
      - jupyterlab
      - numpy
      - pandas
      - scikit-learn
      - matplotlib
      - ipywidgets
      - nbval
      # The course itself, whose pyproject.toml sets the versions.
      - .
