# shellcheck shell=bash
# What the scripts here share. They run from the root of the checkout.

target=$(realpath --canonicalize-missing "${CARGO_TARGET_DIR:-target}")
cache=${XDG_CACHE_HOME:-$HOME/.cache}/ledgehop-ci
tools=$cache/tools

step() {
  printf '\n== %s (at %d s)\n' "$*" "$SECONDS"
  "$@"
}

as_root() { if ((EUID == 0)); then "$@"; else sudo --preserve-env "$@"; fi; }

install() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  as_root apt-get update -qq
  # The tests start their own nginx, coturn and miniupnpd, in namespaces, so systemd must not.
  as_root env DEBIAN_FRONTEND=noninteractive SYSTEMD_OFFLINE=1 \
    apt-get install -y -qq --no-install-recommends "$@"
}

install_for_system_tests() {
  install libudev-dev pkg-config python3-venv iproute2 nftables tcpdump xvfb xdotool imagemagick \
    x11-apps x11-utils libgl1 libgl1-mesa-dri libglx-mesa0 libxcursor1 libxi6 libxkbcommon0 \
    x11-xkb-utils fonts-dejavu-core fonts-droid-fallback fonts-noto-color-emoji \
    chromium coturn nginx-light miniupnpd-nftables openssl tiled wine wine64 icoutils \
    libzmq-ffi-perl libdata-messagepack-perl default-jdk-headless libjeromq-java libmsgpack-java
  command -v npm >/dev/null || install npm
  npm install --no-package-lock --no-audit --no-fund --silent
  .ci/target wasm32-unknown-unknown
  .ci/target x86_64-pc-windows-gnu
  python3 -m venv "$target/venv"
  "$target/venv/bin/pip" install --quiet -r tests/requirements.txt ruff mypy
  # Debian has none of these. A real API server checks the fleet's manifests.
  [[ -x $tools/bin/kube-apiserver && -x $tools/bin/etcd && -x $tools/bin/actionlint ]] ||
    micromamba create --quiet --yes --prefix "$tools" -c conda-forge kubernetes-server etcd actionlint
  PATH=$target/venv/bin:$PATH:$tools/bin
}

# Neither Debian nor conda-forge has it.
install_relay() {
  [[ -x $tools/bin/iroh-relay ]] || env -u CARGO_TARGET_DIR \
    cargo install --quiet --locked --debug --root "$tools" iroh-relay --version 1.0.3 --features server \
    --config profile.dev.debug=false
}

# The profile `play` is the quickest to build that is fast enough for the tests.
install_python_package() {
  "$target/venv/bin/pip" install --quiet --no-deps --force-reinstall --no-build-isolation \
    --config-settings build-args="--profile play" ./python
}

# They make network namespaces, which takes root. They mostly wait, so two files run at a time. Their
# folders hold Unix sockets, whose paths must be short. The folders take gigabytes, so only a run that
# fails keeps them.
system_tests() {
  local folder
  folder=$(mktemp -d)
  as_root env PATH="$PATH" LEDGEHOP_BIN="$target/debug" "$target/venv/bin/python" -m pytest -q tests \
    --numprocesses 2 --dist loadfile --basetemp "$folder" "$@" || return
  # A program that is still closing may write there again, which is no fault of the tests.
  as_root rm -rf --one-file-system "$folder" || true
}
