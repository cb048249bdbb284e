title: Finding Structure in Time, again
author: The elman developers
logo: book/_static/logo.svg
only_build_toc_files: true
exclude_patterns: [".*", benchmarks, dist, elman, handout, tests, tools]

execute:
  execute_notebooks: "off" # book/_ext/elman_chapters.py runs them, with their checks

bibtex_bibfiles: [book/references.bib]

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

html:
  favicon: book/_static/logo.svg

latex:
  use_jupyterbook_latex: false

sphinx:
  recursive_update: true
  local_extensions:
    elman_book: book/_ext
    tools: . # what the extensions share with the tests
  config:
    # Jupyter Book's own list adds Thebe, which logs an error on every page.
    extensions:
      - elman_api
      - elman_book
      - elman_chapters
      - elman_figures
      - elman_pdf
      - elman_search
      - jupyter_book
      - myst_nb
      - sphinx.ext.autodoc
      - sphinx.ext.mathjax
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_design
      - sphinx_exercise
      - sphinx_external_toc
      - sphinx_multitoc_numbering
      - sphinx_togglebutton
      - sphinxcontrib.bibtex
    language: en
    myst_heading_anchors: 3
    nb_merge_streams: true
    bibtex_default_style: plain
    bibtex_reference_style: author_year_round
    copybutton_exclude: .linenos, .gp, .go
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    autodoc_typehints: none # NumPy's aliases would be spelt out over several lines
    python_maximum_signature_line_length: 80
    python_use_unqualified_type_names: true
    # Types in signatures mostly belong to other libraries, which have no page here.
    nitpick_ignore_regex: [["py:class", ".*"], ["py:obj", ".*\\..*"]]
    mathjax_path: tex-svg-full.js
    mathjax3_config:
      options: { enableMenu: false } # its entries fetch files that we do not ship
    templates_path: [book/_ext]
    html_static_path: [book/_static]
    html_css_files: [book.css, print.css]
    html_js_files: [book.js, theme.js]
    html_show_copyright: false
    html_use_index: false
    html_context:
      default_mode: auto
    html_theme_options:
      navbar_persistent: [] # otherwise the menu is dead on phones
      use_fullscreen_button: false
      footer_content_items: [author.html]
      logo:
        text: Finding Structure in Time, again
        alt_text: A small dendrogram
