dry-run: cd "$TOOL_DATA_DIR" && export FACTWATCH_DATA=language-data && exec factwatch run
daily: cd "$TOOL_DATA_DIR" && export FACTWATCH_DATA=language-data && exec factwatch run --write
report: cd "$TOOL_DATA_DIR" && export FACTWATCH_DATA=language-data && exec factwatch report www/static --recheck
fetch-language: cd "$TOOL_DATA_DIR" && export FACTWATCH_DATA=language-data && exec factwatch setup
show-status: cd "$TOOL_DATA_DIR" && exec factwatch status
