# shellcheck shell=bash
# Shared by the other scripts: where the project is, installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs what is missing from these groups of packages.txt.
install_packages() {
    local wanted missing=() package as_root=()
    wanted=$(awk -v groups=" $* " '/^\[/ { on = index(groups, " " substr($0, 2, length($0) - 2) " "); next }
                                   on && /^[a-z]/' "$root/scripts/packages.txt")
    if ! command -v dpkg-query >/dev/null; then
        echo "This is not Debian, so nothing is installed. scripts/packages.txt lists what is needed." >&2
        return
    fi
    for package in $wanted; do
        dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -x installed >/dev/null || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "Installing: ${missing[*]}" >&2
    [ "$(id -u)" -eq 0 ] || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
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
