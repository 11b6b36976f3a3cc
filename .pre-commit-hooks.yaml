- id: review-suite
  name: qflow review-suite
  description: Fails on findings that this branch introduces in test suites.
  entry: qflow review-suite diff
  language: python
  files: '(?i)\.(csv|tsv|md|xlsx)$'
  pass_filenames: false
