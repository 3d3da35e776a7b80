# shellcheck shell=bash
# Shared by the other scripts: installs packages, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# shellcheck disable=SC2034 # the scripts that source this one use it
build_packages=(
    g++ cmake ninja-build pkgconf python3-glad fonts-inter fonts-font-awesome fonts-inconsolata
    libcgif-dev libzstd-dev libbz2-dev
    libbox2d-dev libcli11-dev libfmt-dev libglfw3-dev libglm-dev libhwy-dev libimgui-dev libstb-dev libb64-dev
    libeigen3-dev libexif-dev libopenal-dev libtomlplusplus-dev libutfcpp-dev libxxhash-dev nlohmann-json3-dev
    libegl1 libegl-mesa0 libgl1 libgl1-mesa-dri libglx-mesa0
)
# Debian 12's usual Boost is too old.
grep --quiet --no-messages bookworm /etc/os-release && build_packages+=(libboost1.81-dev) || build_packages+=(libboost-dev)
# shellcheck disable=SC2034
test_packages=(catch2 libglpk-dev xvfb xdotool x11-xkb-utils)

install_packages() {
    if ! command -v apt-get >/dev/null; then
        echo "This system has no apt. Going on; it needs what Debian calls: $*" >&2
        return
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing: ${missing[*]}" >&2
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "${missing[@]}" >&2
}

# get_from_conda_forge FOLDER PACKAGE...: for what Debian lacks.
get_from_conda_forge() {
    local folder
    folder=$(realpath --canonicalize-missing "$1")
    shift
    [[ -e $folder/complete ]] && return
    command -v micromamba >/dev/null ||
        { echo "This needs micromamba, to get $* from conda-forge. Install it, and try again." >&2 && return 1; }
    rm -rf "$folder"
    micromamba create --quiet --yes --prefix "$folder" --override-channels --channel conda-forge "$@" >&2
    touch "$folder/complete"
}

# build FOLDER TARGET [CMAKE OPTIONS]. Its output goes to standard error, since the program's may be piped.
build() {
    local folder=$root/$1 target=$2
    shift 2
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@" >&2
    cmake --build "$folder" --target "$target" --parallel "$(nproc)" >&2
}

sanitized=(-DSCREE_TESTS=ON -DCMAKE_BUILD_TYPE=Sanitize "-DCMAKE_CXX_FLAGS_SANITIZE=-O1 -g1")

# One build by clang serves both the tests and the fuzzers.
build_with_address_checks() {
    install_packages clang-19 libclang-rt-19-dev
    build build/address "$1" "${sanitized[@]}" -DCMAKE_CXX_COMPILER=clang++-19 -DSCREE_SANITIZE=address,undefined -DSCREE_FUZZ=ON
}
