# `make install PREFIX=DIR` builds libhashlife and installs it, on Linux or macOS.

PREFIX ?= /usr/local
CARGO_TARGET_DIR ?= $(abspath ../target)
export CARGO_TARGET_DIR

# The shell has not always expanded a tilde, and the paths in hashlife.pc must be absolute.
prefix := $(shell p='$(patsubst ~/%,$(HOME)/%,$(PREFIX))'; case "$$p" in (/*) echo "$$p";; (*) echo "$$PWD/../$$p";; esac)
root := $(DESTDIR)$(prefix)
built := $(CARGO_TARGET_DIR)/release
version := $(shell sed -n 's/^version = "\(.*\)"/\1/p' ../Cargo.toml)

ifeq ($(shell uname),Darwin)
shared := libhashlife.dylib
versioned := libhashlife.0.dylib
naming := -Wl,-install_name,$(prefix)/lib/$(versioned)
else
shared := libhashlife.so
versioned := libhashlife.so.0
naming := -Wl,-soname,$(versioned)
endif

.PHONY: build install header

build:
	cargo rustc --locked --release --lib -- -C 'link-arg=$(naming)' --print 'native-static-libs=$(built)/hashlife.libs'

install: build
	install -d '$(root)/include' '$(root)/lib/pkgconfig'
	install -m 644 include/hashlife.h '$(root)/include'
	install -m 644 '$(built)/libhashlife.a' '$(root)/lib'
	install -m 755 '$(built)/$(shared)' '$(root)/lib/$(versioned)'
	ln -sf $(versioned) '$(root)/lib/$(shared)'
	{ echo 'prefix=$(prefix)' | sed 's/ /\\ /g'; \
	  sed -e 's/@VERSION@/$(version)/' -e "s/@LIBS@/$$(cat '$(built)/hashlife.libs')/" hashlife.pc.in; \
	} >'$(root)/lib/pkgconfig/hashlife.pc'

header:
	UPDATE_HEADER=1 cargo test --lib the_header_is_current
