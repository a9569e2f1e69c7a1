# `make install`, `make uninstall` and `make deb`.

PREFIX ?= /usr/local
# Some shells leave the ~ in PREFIX=~/.local as it is.
override PREFIX := $(patsubst ~/%,$(HOME)/%,$(PREFIX))
override DESTDIR := $(patsubst ~/%,$(HOME)/%,$(DESTDIR))
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share

$(BUILD)/twobit.6: packaging/twobit.6.scd
	@mkdir -p $(@D)
	scdoc <$< >$@

# Runs a command for each file: $1 gets its mode, its source and its place.
define for_each_installed
$(call $1,755,$(BUILD)/twobit,$(BINDIR)/twobit)
$(call $1,644,$(BUILD)/twobit.6,$(DATADIR)/man/man6/twobit.6)
$(call $1,644,packaging/twobit.bash,$(DATADIR)/bash-completion/completions/twobit)
$(call $1,644,packaging/twobit.zsh,$(DATADIR)/zsh/$(ZSH_FOLDER)/_twobit)
$(call $1,644,packaging/twobit.fish,$(DATADIR)/fish/vendor_completions.d/twobit.fish)
$(call $1,644,src/ports/library/twobit.h,$(INCLUDEDIR)/twobit.h)
$(call $1,644,$(BUILD)/libtwobit.a,$(LIBDIR)/libtwobit.a)
$(call $1,644,$(BUILD)/$(SHARED_LIBRARY),$(LIBDIR)/$(SHARED_LIBRARY))
$(call $1,644,packaging/twobit.pc.in,$(LIBDIR)/pkgconfig/twobit.pc)
endef
install_file = (umask 022 && mkdir -p "$$(dirname '$(DESTDIR)$3')") && \
	install -m $1 $2 '$(DESTDIR)$3'
remove_file = rm -f '$(DESTDIR)$3'
ZSH_FOLDER ?= site-functions

# Outside /usr the loader would not find the library, so a bot is told where it is.
RPATH = $(if $(filter /usr,$(PREFIX)),,-Wl$(comma)-rpath$(comma)$${libdir})
comma := ,

.PHONY: install uninstall deb
install: all $(BUILD)/twobit.6 library
	$(call for_each_installed,install_file)
	$(if $(HAS_SERVE),$(call install_file,755,$(BUILD)/twobit-serve,$(BINDIR)/twobit-serve))
	ln -sf $(SHARED_LIBRARY) '$(DESTDIR)$(LIBDIR)/$(SHARED_LINK)'
	sed -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' \
		-e 's|@VERSION@|$(VERSION)|' -e 's|@RPATH@|$(RPATH)|' \
		packaging/twobit.pc.in >'$(DESTDIR)$(LIBDIR)/pkgconfig/twobit.pc'

uninstall:
	$(call for_each_installed,remove_file)
	rm -f '$(DESTDIR)$(LIBDIR)/$(SHARED_LINK)' '$(DESTDIR)$(BINDIR)/twobit-serve'

# Debian's tools expect to run beside a folder debian/, so they get one under the build's.
DEB := $(BUILD)/deb
DEB_ROOT := $(DEB)/debian/twobit
deb: $(BUILD)/twobit $(BUILD)/twobit-serve $(BUILD)/twobit.6 library
	rm -rf $(DEB)
	$(MAKE) install DESTDIR=$(DEB_ROOT) PREFIX=/usr ZSH_FOLDER=vendor-completions \
		LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	strip -R .comment $(DEB_ROOT)/usr/bin/* $(DEB_ROOT)/usr/lib/*/$(SHARED_LIBRARY)
	strip --strip-debug $(DEB_ROOT)/usr/lib/*/libtwobit.a
	gzip -9n $(DEB_ROOT)/usr/share/man/man6/twobit.6
	ln -s twobit.6.gz $(DEB_ROOT)/usr/share/man/man6/twobit-serve.6.gz
	install -D -m 644 LICENSE $(DEB_ROOT)/usr/share/doc/twobit/copyright
	install -D -m 644 -t $(DEB_ROOT)/usr/lib/systemd/system packaging/twobit.service
	install -D -m 755 -t $(DEB_ROOT)/DEBIAN packaging/postinst packaging/prerm
	echo 'activate-noawait ldconfig' >$(DEB_ROOT)/DEBIAN/triggers
	echo 'libtwobit 1 twobit' >$(DEB_ROOT)/DEBIAN/shlibs
	cp packaging/control $(DEB)/debian
	printf 'twobit ($(VERSION)) unstable; urgency=low\n\n  * Built from source.\n\n -- %s  %s\n' \
		"$$(sed -n 's/^Maintainer: //p' packaging/control)" "$$(date -R)" >$(DEB)/debian/changelog
	gzip -9n <$(DEB)/debian/changelog >$(DEB_ROOT)/usr/share/doc/twobit/changelog.gz
	chmod -R go=rX $(DEB_ROOT)
	cd $(DEB) && dpkg-shlibdeps debian/twobit/usr/bin/* && dpkg-gencontrol -Pdebian/twobit
	dpkg-deb --root-owner-group --build $(DEB_ROOT) $(BUILD)

program-install: deb rom
