site_name: credalnb
site_description: >-
  Credal model averaging and the naive credal classifier: a course, and the reference implementation
copyright: MIT licence
strict: true
exclude_docs: |
  /book/
  /hooks/
  /page/
  /runtime/
  /theme/
  /tools/
  __pycache__/
  # The theme's source maps, and its search in other languages
  *.map
  /assets/javascripts/lunr/
not_in_nav: /homework.md # a lecturer's link opens it
watch: [reference]

nav:
  - Home: index.md
  - Learn: [learn/index.md] # hooks/menu.py adds the chapters, in the parts named under extra
  - Playground: playground.md
  - Use:
      - use/your_table.md
      - use/explain.md
      - use/scikit_learn.md
      - use/labelling.md
      - use/verify.md
      - use/own_variant.md
  - Teach:
      - use/teach.md
      - use/teach_marking.md
      - use/teach_plans.md
      - use/teach_site.md
  - Reference:
      - reference/api.md
      - reference/api_exact.md
      - reference/api_vectorized.md
      - reference/command_line.md
      - reference/files.md
      - reference/datasets.md
      - reference/conformance.md
      - reference/conformance_algorithms.md
      - reference/conformance_mistakes.md
      - reference/conformance_findings.md
      - reference/notation.md
      - reference/equations.md
      - reference/mutation.md
      - reference/paper_notes.md
      - reference/citations.md
      - reference/benchmarks.md
      - reference/changelog.md
  - Contributing: contributing.md

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  custom_dir: docs/theme
  font: false # no request leaves the site
  favicon: assets/logo.svg
  icon:
    logo: material/code-braces
  features:
    - content.code.copy
    - navigation.footer
    - navigation.sections
    - navigation.tabs
    - search.highlight
    - toc.follow
    - toc.integrate # leaves room for a line of code with 100 characters
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: custom
      accent: custom
      toggle: { icon: material/weather-night, name: Switch to the dark theme }
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: custom
      accent: custom
      toggle: { icon: material/weather-sunny, name: Switch to the light theme }

extra:
  generator: false
  parts: # each with the number of its first chapter
    I. Averaging over models: 1
    II. Sets of priors: 5
    III. Real data: 7
    IV. The naive credal classifier and active learning: 11
    V. Explanations and decisions: 13
    VI. On your own: 17
  polyfills: [assets/iframe-worker.js] # ours, under the name that keeps the theme from fetching one
extra_css:
  - assets/site.css
  - assets/equations.css
  - assets/intervals.css
  - assets/live.css
  - assets/playground.css
  - assets/reference.css
extra_javascript: [assets/printing.js, assets/scrolling.js, assets/search.js, assets/sliders.js]

plugins:
  - search:
      separator: '[\s\-,:;?()\[\]"/]+|\.(?!\d)' # so that "(MDL)" and "credalnb.exact" hold words
  - offline
  - mkdocs-jupyter:
      include: ["learn/*.py"]
      ignore: ["*.md"] # or it tries each as a notebook, and hands those with ::: to pandoc
      execute: false # hooks/running.py runs the chapters, and stops at any error
      cache: false # it would miss changes to the package; see hooks/caching.py
  - mkdocstrings:
      handlers:
        python:
          paths: [reference]
          options:
            show_root_heading: true
            members_order: source
            heading_level: 3
            filters: ["!^_"]
            merge_init_into_class: true
            separate_signature: true
            docstring_section_style: list
            show_bases: false
            show_source: false

hooks:
  - docs/hooks/chapters.py
  - docs/hooks/command_line.py
  - docs/hooks/copying.py
  - docs/hooks/demonstrations.py
  - docs/hooks/downloads.py
  - docs/hooks/equation_links.py
  - docs/hooks/menu.py
  - docs/hooks/offline.py
  - docs/hooks/package_file.py
  - docs/hooks/playground.py
  - docs/hooks/runtime.py
  - docs/hooks/search_text.py
  - docs/hooks/vectors.py

markdown_extensions:
  - admonition
  - attr_list
  - def_list
  - md_in_html
  - tables
  - toc: { permalink: true, toc_depth: 3 }
  - pymdownx.arithmatex: { generic: true }
  - pymdownx.details
  - pymdownx.highlight
  - pymdownx.snippets: { base_path: !relative $config_dir, check_paths: true }
  - pymdownx.superfences
  - pymdownx.tabbed: { alternate_style: true }
