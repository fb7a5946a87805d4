# Runs the tests that depend on the server against newer servers than Debian's.
# shellcheck shell=bash

# check_server PROGRAM OLDEST_VERSION [Maven options]: the program and its conda-forge package share a name.
check_server() {
  local prefix=$TOOLS/versions/$1
  local program=$prefix/bin/$1
  if [[ ! -x $program ]]; then
    local install=(micromamba create -y -p "$prefix" --override-channels -c conda-forge "$1>=$2")
    have micromamba || fail "micromamba is missing. Install it, or use conda in its place in: ${install[*]@Q}"
    say "Installing conda-forge's $1 in $prefix."
    with_progress "${install[@]}"
  fi
  say "Testing on $("$program" --version)"
  TIEREDCACHE_REDIS_SERVER=$program mvn -B --no-transfer-progress -pl integration-tests -am verify \
    -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false \
    -Dit.test='**/it/core/*IT,**/it/faults/*IT,**/it/topology/*IT' "${@:3}"
}

check_versions() {
  check_server redis-server 8 "$@"
  check_server valkey-server 8 "$@"
  say "The tests passed on both servers."
}
