# shellcheck shell=bash
# Shared by the other scripts: where the project is, installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs what is missing from these groups of packages.txt, unless PLML_INSTALL is no.
install_packages() {
    local wanted present offered missing=() available=() package as_root=()
    [ "${PLML_INSTALL:-}" != no ] || return 0
    wanted=$(awk -v groups=" $* " '/^\[/ { on = index(groups, " " substr($0, 2, length($0) - 2) " "); next }
                                   on && /^[a-z]/' "$root/scripts/packages.txt")
    if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
        echo "This system has no apt, so nothing is installed. Install what matches these Debian packages:" >&2
        echo "$wanted" | xargs | fold -s >&2
        return
    fi
    # On a later release, one package may have taken over another's name.
    present=$(dpkg-query -W -f '${db:Status-Status},${Package},${Provides}\n' | sed -n 's/^installed,//p' | tr , '\n' |
        awk '{ print $1 }')
    for package in $wanted; do
        grep -qxF "$package" <<<"$present" || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    offered=$(apt-cache --all-names pkgnames)
    for package in "${missing[@]}"; do
        if grep -qxF "$package" <<<"$offered"; then
            available+=("$package")
        else
            echo "This system offers no $package. If something fails for lack of it, install what matches it." >&2
        fi
    done
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${available[@]}" >&2
}

# build PRESET [TARGET…]. Under CI, warnings are errors.
build() {
    local preset=$1 strict=()
    shift
    [ -z "${CI:-}" ] || strict=(-DCMAKE_COMPILE_WARNING_AS_ERROR=ON)
    (
        cd "$root" || exit
        cmake --preset "$preset" --log-level=WARNING "${strict[@]}" >/dev/null &&
            cmake --build --preset "$preset" --parallel "$(nproc)" --target "${@:-all}" >&2
    )
}

# libraries_for_cross_compiling WORK PACKAGE…: puts these packages' sources, from the system's own package archive, in
# WORK/sources, and the libraries that are only headers in WORK/headers. The compiler must not see the rest of /usr/include.
libraries_for_cross_compiling() {
    local work=$1 apt
    shift
    mkdir -p "$work/headers"
    ln -sf /usr/include/{eigen3/Eigen,boost,fast_float,fmt,nlohmann,stb,zconf.h,zlib.h} "$work/headers"
    [ ! -d "$work/sources" ] || return 0
    mkdir -p "$work/apt/lists/partial" "$work/apt/sources"
    # shellcheck disable=SC2016 # apt expands these.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' 'Origin: Debian' |
        sort -u >"$work/apt/sources.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/apt/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$work/apt/lists" -o "Dir::Cache=$work/apt" -o APT::Sandbox::User=root)
    "${apt[@]}" update
    (cd "$work/apt/sources" && "${apt[@]}" source "$@" >/dev/null)
    mv "$work/apt/sources" "$work/sources"
}
