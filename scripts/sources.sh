# shellcheck shell=bash
# Gets libraries' sources from Debian: Lua's for every build, and the rest for the packages that have them built in.

source_suite=trixie
# shellcheck disable=SC2034 # scripts/package uses it
source_packages=(
    box2d bzip2 cgif eigen3 fmtlib glfw3 glm highway imgui libb64 libexif libstb libzstd nlohmann-json3 openal-soft
    tomlplusplus utfcpp xxhash
)

# get_sources FOLDER PACKAGE...: a subfolder for each. Apt checks their signatures, with lists that are kept apart from the system's.
get_sources() {
    local folder=$1 package mirror missing=()
    shift
    for package in "$@"; do [[ -d $folder/$package ]] || missing+=("$package"); done
    ((${#missing[@]} > 0)) || return 0

    install_packages dpkg-dev debian-archive-keyring
    # shellcheck disable=SC2016 # apt fills it in
    mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$') ||
        { echo "Apt knows no Debian mirror to get the libraries' sources from." >&2 && return 1; }
    mkdir -p "$folder"/apt/{lists/partial,cache}
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $source_suite main" >"$folder/apt/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null
        -o "Dir::State::Lists=$folder/apt/lists" -o "Dir::Cache=$folder/apt/cache" -o "APT::Sandbox::User=$(id -un)")
    "${apt[@]}" update >&2
    for package in "${missing[@]}"; do
        (cd "$folder/apt" && "${apt[@]}" source --download-only --only-source "$package" &&
            rm -rf unpacked && dpkg-source --no-check -q -x "$package"_*.dsc unpacked && mv unpacked "../$package") >&2
    done
}
