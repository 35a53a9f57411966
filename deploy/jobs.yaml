# The daily jobs on Toolforge. Put your tool's name in place of TOOL, then:
#   toolforge jobs load jobs.yaml
# The commands are in the Procfile. docs/operators.md has the steps before this one.
- name: factwatch
  command: daily  # or dry-run, which saves nothing
  image: &image tool-TOOL/tool-TOOL:latest
  schedule: "17 3 * * *"
  mount: all  # the config and the database are in the tool's folder
  mem: 512Mi
  timeout: 36000  # seconds; a run that hangs would block all later ones
  retry: 0
  emails: onfailure

# It is served at https://tools-static.wmflabs.org/TOOL/
- name: factwatch-report
  command: report
  image: *image
  schedule: "17 14 * * *"  # after the timeout above, since the database takes one writer
  mount: all
  mem: 512Mi
  timeout: 7200
  retry: 0
  emails: onfailure
