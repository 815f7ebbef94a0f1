- id: veilkit
  name: veilkit
  description: Stop files that hold personal data
  entry: veilkit scan --pre-commit
  language: python
  additional_dependencies: [".[parquet,pdf]"]
  # Not `text`, which would pass workbooks, Parquet, archives and UTF-16 logs unread.
  types: [file]
  # One process loads the rules once, and prints one command for all the files.
  require_serial: true
  # A push may add a file and delete it again, which leaves no file name to pass.
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
