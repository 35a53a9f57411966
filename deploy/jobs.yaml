# The daily job on Toolforge. Put your tool's name in place of TOOL, then:
#   toolforge jobs load jobs.yaml
# The commands are in the Procfile. docs/operators.md has the steps before this one.
- name: factwatch
  command: daily  # or dry-run, which saves nothing
  image: tool-TOOL/tool-TOOL:latest
  schedule: "17 3 * * *"
  mount: all  # the config and the database are in the tool's folder
  mem: 512Mi
  timeout: 72000  # seconds; a run that hangs would block all later ones
  retry: 0
  emails: onfailure
