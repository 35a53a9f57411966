# Tests marked `wiki` and `browser` need a real MediaWiki and a real Chromium.
.PHONY: mediawiki
test-needs: mediawiki

MEDIAWIKI := .mediawiki/1.43

mediawiki: $(if $(shell command -v apt-get),$(MEDIAWIKI)/unpacked)
	.ci/debian-packages php-cli php-sqlite3 php-intl php-mbstring php-xml chromium

$(MEDIAWIKI)/unpacked:
	.ci/debian-packages debian-archive-keyring
	.ci/unpack-mediawiki $(MEDIAWIKI)
	touch $@
