# `mine` and `check` need the language data. The tests of NLI also need torch and its model.
export FACTWATCH_DATA := $(CURDIR)/.data

.PHONY: language nli
demo-needs: language
test-needs: language nli

language: install
	.ci/language-data

# pip takes torch's CPU build where the machine offers it; PIP_EXTRA_INDEX_URL can name PyTorch's own index.
nli: language
	$(BIN)/python -c 'import importlib.util as u; raise SystemExit(not (u.find_spec("torch") and u.find_spec("transformers")))' \
		|| $(BIN)/pip install --quiet torch==2.13.0 --editable '.[nli]'
	$(BIN)/factwatch setup --nli
