# Reads a whole wiki's dump on Toolforge in four shards. Put your tool's name in place of TOOL, and
# start each job once the one before it has ended; the shards run side by side:
#   toolforge jobs load shard-jobs.yaml --job NAME
# Loading a file can delete the jobs that it does not name, so load jobs.yaml again afterwards.
# For more shards, add jobs and raise the 4, as far as `toolforge jobs quota` allows.
# A job that is stopped goes on where it was when it is started again. See docs/scale.md.
- name: find-dump
  command: sh -c 'cd "$TOOL_DATA_DIR" && factwatch download enwiki > dump-files.txt'
  image: &image tool-TOOL/tool-TOOL:latest
  mount: all  # the tool's folder, and the dumps under /public/dumps
  emails: all

- name: shard-1
  command: sh -c 'cd "$TOOL_DATA_DIR" && exec factwatch ingest $(cat dump-files.txt) --shard 1/4 --db shard-1.db'
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: shard-2
  command: sh -c 'cd "$TOOL_DATA_DIR" && exec factwatch ingest $(cat dump-files.txt) --shard 2/4 --db shard-2.db'
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: shard-3
  command: sh -c 'cd "$TOOL_DATA_DIR" && exec factwatch ingest $(cat dump-files.txt) --shard 3/4 --db shard-3.db'
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: shard-4
  command: sh -c 'cd "$TOOL_DATA_DIR" && exec factwatch ingest $(cat dump-files.txt) --shard 4/4 --db shard-4.db'
  image: *image
  mount: all
  cpu: "2"
  mem: 1Gi
  retry: 3
  emails: all

- name: merge-shards
  command: sh -c 'cd "$TOOL_DATA_DIR" && factwatch merge shard-*.db && exec factwatch stale > findings.txt'
  image: *image
  mount: all
  mem: 4Gi
  emails: all
