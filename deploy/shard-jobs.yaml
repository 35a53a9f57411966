# Reads a whole wiki's dump on Toolforge in four shards. Put your tool's name in place of TOOL, and
# start each step once the one before it has ended; the shards run side by side:
#   toolforge jobs load shard-jobs.yaml --job NAME
# For more shards, add jobs and raise the 4, as far as `toolforge jobs quota` allows.
# A job that is stopped goes on where it was when it is started again. See docs/scale.md.
- name: find-dump
  command: sh deploy/dump-step find enwiki --current  # without --current, the whole history
  image: &image tool-TOOL/tool-TOOL:latest
  mount: all  # the tool's folder, and the dumps under /public/dumps
  emails: all

- name: shard-1
  command: sh deploy/dump-step shard 1/4
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: shard-2
  command: sh deploy/dump-step shard 2/4
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: shard-3
  command: sh deploy/dump-step shard 3/4
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: shard-4
  command: sh deploy/dump-step shard 4/4
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: merge-shards
  command: sh deploy/dump-step merge
  image: *image
  mount: all
  mem: 4Gi
  emails: all
