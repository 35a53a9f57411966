# Tests marked `wiki` and `browser` need a real MediaWiki and a real Chromium.
.PHONY: mediawiki
test-needs: mediawiki

mediawiki: $(if $(shell command -v apt-get),.mediawiki/unpacked)
	.ci/debian-packages php-cli php-sqlite3 php-intl php-mbstring php-xml chromium

DOWNLOAD := apt-get download mediawiki mediawiki-classes

# Unpacked, since installing Debian's package would start a web server.
.mediawiki/unpacked:
	mkdir -p .mediawiki
	cd .mediawiki && { $(DOWNLOAD) || { $$([ "$$(id -u)" = 0 ] || echo sudo) apt-get update -qq && $(DOWNLOAD); }; }
	cd .mediawiki && for package in *.deb; do dpkg -x "$$package" . && rm "$$package" || exit 1; done
	touch $@
