#!/usr/bin/env bash
# Builds, serves, tests or benchmarks Meniscus. It needs rustup and Node, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")"

readonly WASM=wasm32-unknown-unknown
readonly TARGET="${CARGO_TARGET_DIR:-target}"
PATH="$PWD/node_modules/.bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

usage() {
  cat <<'TEXT'
usage: ./build.sh [package | serve | test | bench]

  (nothing)  write pkg/ (the npm package) and dist/ (the site)
  package    write pkg/ alone
  serve      build, then serve the page on localhost; PORT picks the port
  test       build, then lint, type-check and run every test
  bench      build, then measure Meniscus beside LiquidFun (about ten minutes)
TEXT
}

say() { printf '\n== %s\n' "$*"; }
has() { command -v "$1" >/dev/null; }
fail() {
  printf 'build.sh: %s\n' "$*" >&2
  exit 1
}

install_build_tools() {
  has cargo || fail "Rust is missing. Install it from https://rustup.rs"
  has npm || fail "Node is missing. Install version 20.19 or later from https://nodejs.org"
  node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 1000 + +minor < 20019 ? 1 : 0)' ||
    fail "Node $(node --version) is too old. Install version 20.19 or later from https://nodejs.org"
  if [[ ! -d "$(rustc --print target-libdir --target "$WASM")" ]]; then
    say "Installing Rust's WebAssembly target"
    rustup target add "$WASM" || fail "install Rust's standard library for $WASM, as with: rustup target add $WASM"
  fi
  # When npm runs this script to prepare the package, it has installed them itself.
  if [[ "${npm_lifecycle_event:-}" == prepare ]] && [[ -x node_modules/.bin/tsc ]]; then
    return
  fi
  if ! cmp -s package-lock.json node_modules/.installed-lock; then
    say "Installing npm packages"
    npm ci --include=dev --ignore-scripts --no-audit --no-fund
    cp package-lock.json node_modules/.installed-lock
  fi
}

# Installs those of the named Debian packages whose programs are missing.
install_programs() {
  local missing=() as_root=() program
  for program in "$@"; do
    case "$program" in
      chromium | firefox-esr) node tools/browsers.js "${program%-esr}" >/dev/null ;;
      *) has "$program" ;;
    esac || missing+=("$program")
  done
  ((${#missing[@]} > 0)) || return 0

  local advice="please install ${missing[*]}; a browser that is not on PATH can be named in CHROMIUM or FIREFOX"
  has apt-get || fail "$advice"
  ((EUID == 0)) || as_root=(sudo)
  say "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || fail "$advice"
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" \
    >/dev/null || fail "$advice"
}

build_package() {
  install_build_tools
  say "Building"
  # Set here as well as in .cargo/config.toml, which a RUSTFLAGS in the environment would override.
  local flags=(--cfg=meniscus_js -Ctarget-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
  CARGO_ENCODED_RUSTFLAGS="$(IFS=$'\x1f' && echo "${flags[*]}")" \
    cargo rustc --locked --release --lib --crate-type cdylib --target "$WASM"
  cargo run --locked --quiet --package meniscus-bindgen -- \
    "$TARGET/$WASM/release/meniscus.wasm" www/lib/wasm "$TARGET/named.wasm"
  node tools/assemble.js pkg
  tsc --project tools/tsconfig.package.json
  cat www/lib/tag.d.ts >>pkg/element.d.ts
}

build() {
  build_package
  node tools/assemble.js dist
  node tools/thumbnails.js
  echo "Wrote pkg/ and dist/"
}

lint() {
  if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    rustup component add rustfmt clippy || fail "install rustfmt and clippy, as with: rustup component add rustfmt clippy"
  fi
  say "Linting"
  cargo fmt --all --check
  cargo fmt --manifest-path fuzz/Cargo.toml --check
  cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir "$TARGET" --all-targets -- -D warnings
  cargo clippy --locked --workspace --all-targets -- -D warnings
  cargo clippy --locked --lib --target "$WASM" -- -D warnings
  prettier --check --log-level warn .
  eslint --max-warnings 0 .
  shellcheck build.sh .ci/run
  say "Checking types"
  tsc --project www
  tsc --project tools
  tsc --project examples
  say "Checking the crate's documentation"
  RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps --quiet
}

run_tests() {
  say "Testing in Rust"
  cargo test --locked
  say "Testing in Node"
  node --test --test-reporter=spec tests/node/*.test.js
  say "Testing in Chromium and Firefox"
  node --test --test-reporter=spec --test-concurrency=2 tests/browser/*.test.js
  say "Testing the packages as they are installed"
  node --test --test-reporter=spec --test-concurrency=1 tests/install/*.test.js
}

case "$*" in
  "") build ;;
  package) build_package ;;
  serve)
    build
    exec node tools/serve.js
    ;;
  test)
    build
    install_programs shellcheck chromium firefox-esr
    lint
    run_tests
    say "All passed"
    ;;
  bench)
    build
    install_programs chromium
    say "Measuring"
    node benches/run.js
    ;;
  help | -h | --help) usage ;;
  *)
    usage >&2
    exit 2
    ;;
esac
