#!/usr/bin/env bash
# Builds, serves, tests or benchmarks Meniscus. It needs rustup and Node, and installs the rest.
set -euo pipefail
cd "$(dirname "$0")"

readonly WASM=wasm32-unknown-unknown
readonly TARGET="${CARGO_TARGET_DIR:-target}"
# What pkg/ and dist/ are made from, once the wasm is in www/lib.
readonly WEB_INPUTS=(www docs examples tools ./*.html ./*.json isolation.js LICENSE build.sh)
PATH="$PWD/node_modules/.bin:$PATH:${CARGO_HOME:-$HOME/.cargo}/bin"

usage() {
  cat <<'TEXT'
usage: ./build.sh [package | serve | test | test full | bench]

  (nothing)  write pkg/ (the npm package) and dist/ (the site)
  package    write pkg/ alone
  serve      build, then serve the page on localhost; PORT picks the port
  test       build, then lint, type-check and run the everyday tests
  test full  the same, and then the slow tests: installs, other browsers and machines, and many seeds
  bench      build, then measure Meniscus beside LiquidFun, and on the GPU (ten minutes or more)
TEXT
}

say() { printf '\n== %s\n' "$*"; }
has() { command -v "$1" >/dev/null; }
fail() {
  printf 'build.sh: %s\n' "$*" >&2
  exit 1
}

# A checksum of the files in these paths, but for what tools leave there.
checksum() {
  local leftovers=(-name .git -o -name node_modules -o -path "./$TARGET" -o -name target -o -name corpus)
  find "$@" \( "${leftovers[@]}" \) -prune -o -type f -exec cksum {} + 2>/dev/null | sort | cksum || true
}

# `once JOB OUTPUT INPUT…` runs the job, unless it has succeeded on these inputs and its output is as it left it.
once() {
  local job="$1" output="$2" stamp="$TARGET/stamps/$1" inputs
  inputs="$(checksum "${@:3}")"
  if [[ -f "$stamp" && "$(<"$stamp")" == "$inputs $(checksum "$output")" ]]; then
    return
  fi
  rm -f "$stamp"
  "$job"
  mkdir -p "$TARGET/stamps"
  echo "$inputs $(checksum "$output")" >"$stamp"
}

# Runs jobs at once, and fails if any does. Each one's output follows that of the one before.
side_by_side() {
  if (($# == 1)); then
    "$1"
    return
  fi
  side_by_side "${@:2}" 2>&1 | {
    "$1" </dev/null
    cat
  }
}

install_rust_target() {
  if [[ ! -d "$(rustc --print target-libdir --target "$1")" ]]; then
    say "Installing Rust's target $1"
    rustup target add "$1" || fail "install Rust's standard library for $1, as with: rustup target add $1"
  fi
}

install_build_tools() {
  has cargo || fail "Rust is missing. Install it from https://rustup.rs"
  has npm || fail "Node is missing. Install version 20.19 or later from https://nodejs.org"
  node -e 'const [major, minor] = process.versions.node.split("."); process.exit(major * 1000 + +minor < 20019 ? 1 : 0)' ||
    fail "Node $(node --version) is too old. Install version 20.19 or later from https://nodejs.org"
  install_rust_target "$WASM"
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

# Whether the Rust tests will find a GPU, or a stand-in for one. Other systems have their own Metal or Direct3D.
has_vulkan() {
  [[ "$(uname)" != Linux ]] || {
    [[ "$(PATH="$PATH:/sbin" ldconfig -p)" == *libvulkan.so.1* ]] &&
      { compgen -G '/usr/share/vulkan/icd.d/*.json' || compgen -G '/etc/vulkan/icd.d/*.json'; } >/dev/null
  }
}

# Installs those of the named Debian packages whose programs are missing.
install_programs() {
  local missing=() as_root=() program
  for program in "$@"; do
    case "$program" in
      chromium | firefox-esr) node tools/browsers.js "${program%-esr}" >/dev/null ;;
      qemu-user) has qemu-aarch64 ;;
      webkit2gtk-driver) has WebKitWebDriver ;;
      libvulkan1 | mesa-vulkan-drivers) has_vulkan ;;
      xvfb) has xvfb-run ;;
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

# `build_module FOLDER OUTPUT RUSTFLAGS CARGO_ARGUMENT…` compiles the engine in a target folder, and writes its bindings.
build_module() {
  local folder="$1" output="$2" more flags
  read -ra more <<<"$3"
  # Set here as well as in .cargo/config.toml, which a RUSTFLAGS in the environment would override.
  flags=(--cfg=meniscus_js -Ctarget-feature=+simd128 "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo")
  flags+=("--remap-path-prefix=$(rustc --print sysroot)=rust" ${more[@]+"${more[@]}"})
  # These keep the module within its size, at the same speed. The hot loops say for themselves what to inline.
  flags+=(-Cllvm-args=-inline-threshold=60 -Cllvm-args=-unroll-runtime=false)
  # The stack is part of every instance's memory. The gallery and the deepest scene use 16 kB of it; Rust gives 1 MB.
  CARGO_ENCODED_RUSTFLAGS="$(IFS=$'\x1f' && echo "${flags[*]}")" \
    cargo rustc --locked --release --lib --crate-type cdylib --target "$WASM" --target-dir "$folder" "${@:4}" \
    -- -Clink-arg=-zstack-size=262144
  env -u RUSTC_BOOTSTRAP cargo run --locked --quiet --package meniscus-bindgen -- \
    "$folder/$WASM/release/meniscus.wasm" "$output" "$folder/named.wasm"
}

build_plain_module() { build_module "$TARGET" www/lib/wasm ""; }
build_gpu_module() { build_module "$TARGET/gpu" www/lib/gpu/wasm "" --features gpu; }

# Shared memory needs a standard library with atomics. Stable Rust builds one from its source, if told that it may.
build_threaded_module() {
  local atomics="-Ctarget-feature=+atomics,+bulk-memory" argument
  for argument in --{shared-memory,import-memory,max-memory=4294967296} --export=__{wasm_init_tls,tls_size,tls_align,tls_base,heap_base}; do
    atomics+=" -Clink-arg=$argument"
  done
  RUSTC_BOOTSTRAP=1 build_module "$TARGET/threads" www/lib/threads/wasm "$atomics" \
    --features threads -Zbuild-std=std,panic_abort
}

build_package() {
  install_build_tools
  say "Building"
  # Each module is optimised as a whole, on one core.
  if [[ -d "$(rustc --print sysroot)/lib/rustlib/src/rust/library" ]] || rustup component add rust-src; then
    side_by_side build_plain_module build_gpu_module build_threaded_module
  else
    say "Rust's source is not to be had, so meniscus/threads will have one thread"
    side_by_side build_plain_module build_gpu_module
    cp -R www/lib/wasm www/lib/threads/
  fi
  once write_package pkg "${WEB_INPUTS[@]}"
}

write_package() {
  node tools/assemble.js pkg
  tsc --project tools/tsconfig.package.json
  cat www/lib/tag.d.ts >>pkg/element.d.ts
}

write_site() {
  node tools/assemble.js dist
  node tools/thumbnails.js
}

build() {
  build_package
  once write_site dist "${WEB_INPUTS[@]}"
  echo "Wrote pkg/ and dist/"
}

lint_rust() {
  if ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
    rustup component add rustfmt clippy || fail "install rustfmt and clippy, as with: rustup component add rustfmt clippy"
  fi
  say "Linting the Rust"
  cargo fmt --all --check
  cargo fmt --manifest-path fuzz/Cargo.toml --check
  cargo clippy --locked --manifest-path fuzz/Cargo.toml --target-dir "$TARGET" --all-targets -- -D warnings
  cargo clippy --locked --workspace --all-targets --all-features -- -D warnings
  cargo clippy --locked --lib --target "$WASM" -- -D warnings
  cargo clippy --locked --lib --target "$WASM" --all-features -- -D warnings
  RUSTDOCFLAGS="-D warnings" cargo doc --locked --all-features --no-deps --quiet
}

lint_the_rest() {
  say "Linting the rest, and checking types"
  prettier --check --log-level warn .
  eslint --max-warnings 0 .
  shellcheck build.sh .ci/run
  tsc --project www
  tsc --project tools
  tsc --project examples
}

test_rust() {
  say "Testing in Rust"
  cargo test --locked --quiet --all-features
}

test_node() {
  say "Testing in Node"
  node --test --test-reporter=spec tests/node/*.test.js
}

test_every_day() {
  side_by_side lint_rust lint_the_rest
  side_by_side test_rust test_node
  say "Testing in browsers"
  node --test --test-reporter=spec --test-concurrency=2 tests/browser/*.test.js
}

# It keeps every core busy, so it gives way to the tests beside it, which have timeouts.
test_rust_slowly() {
  say "Running the slow tests in Rust"
  nice -n 19 cargo test --locked --quiet --all-features --tests -- --ignored
}

test_elsewhere() {
  say "Testing the packages as they are installed"
  node --test --test-reporter=spec --test-concurrency=1 tests/install/*.test.js
  if [[ "$(uname)" != Linux ]]; then
    say "Leaving out WebKitGTK and the emulated ARM machine, which need Linux"
    return
  fi
  install_programs qemu-user webkit2gtk-driver xvfb xauth
  install_rust_target aarch64-unknown-linux-musl
  say "Testing in WebKit and on ARM"
  xvfb-run --auto-servernum node --test --test-reporter=spec --test-concurrency=1 tests/platforms/*.test.js
}

test_slowly() {
  say "Testing in Firefox"
  grep -l BROWSERS tests/browser/*.test.js |
    MENISCUS_TESTS=firefox xargs node --test --test-reporter=spec --test-concurrency=2
  side_by_side test_elsewhere test_rust_slowly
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
    install_programs shellcheck chromium firefox-esr libvulkan1 mesa-vulkan-drivers
    # It always runs here. The stamp is for a full run that follows.
    rm -f "$TARGET/stamps/test_every_day"
    once test_every_day pkg .
    say "All passed"
    ;;
  "test full")
    build
    install_programs shellcheck chromium firefox-esr libvulkan1 mesa-vulkan-drivers
    once test_every_day pkg .
    test_slowly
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
