# In the checkout: conda env create -f environment.yml; conda activate scalelab; scalelab
name: scalelab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - charset-normalizer>=3.4
  - ipykernel>=6.29
  - ipywidgets>=8.1
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10
  - nbclient>=0.10
  - nbconvert-core>=7.16
  - nbformat>=5.10
  - nbval>=0.11
  - numpy>=2.0
  - openpyxl>=3.1
  - pandas>=3.0
  - pillow>=11
  - psutil>=6
  - scikit-learn>=1.9,<1.14
  - tqdm>=4.66
  - pip
  - pip:
      # The course itself, with JupyterLab's Chinese menus and the few libraries not listed above.
      - .
