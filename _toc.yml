format: jb-book
root: book/index
parts:
  - caption: The network
    numbered: 1
    chapters:
      - file: notebooks/time
      - file: notebooks/inference
      - file: notebooks/bptt
      - file: notebooks/vanishing
  - caption: The paper
    numbered: 1
    chapters:
      - file: notebooks/xor
      - file: notebooks/letters
      - file: notebooks/words
      - file: notebooks/classes
      - file: notebooks/play
      - file: notebooks/tokens
      - file: notebooks/scorecard
  - caption: Beyond
    numbered: 1
    chapters:
      - file: notebooks/robustness
      - file: notebooks/real_language
      - file: notebooks/your_own
  - caption: Reference
    chapters:
      - file: book/assumptions
      - file: book/api
      - file: book/api_experiments
      - file: book/api_plots
      - file: book/cli
      - file: book/performance
      - file: book/glossary
      - file: book/bibliography
      - file: book/contributing
