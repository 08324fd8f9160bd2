- id: linefree-audit
  name: linefree audit
  description: Judges tables of line-free counts. Set `files`, and give the board in `args`.
  entry: linefree audit
  language: python
  files: (^|/)counts[^/]*\.(csv|tsv|json|txt|md|xlsx|npy)$
  require_serial: true
- id: linefree-check
  name: linefree check
  description: Checks certificate files, or the folders in `args`.
  entry: linefree check
  language: python
  files: \.cert\.json$
  require_serial: true
