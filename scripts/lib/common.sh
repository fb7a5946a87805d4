# What the scripts share. Sourcing it moves to the project's root.
# shellcheck shell=bash

cd "$(dirname "${BASH_SOURCE[0]}")/../.." || exit 1
TOOLS=$PWD/.tools
# What the scripts installed comes last, so that the user's own programs win.
PATH=$PATH:/usr/sbin:$TOOLS/bin
JAVA=${JAVA_HOME:+$JAVA_HOME/bin/}java
# Maven answers Ctrl-C with an ordinary exit status, which would read as a failed build.
trap 'exit 130' INT

say() { printf '%s\n' "$*"; }
fail() {
  say "$*" >&2
  exit 1
}
have() { command -v "$1" >/dev/null; }

# with_progress COMMAND...: runs a long command, says every ten seconds that it lives, and shows its output if it fails.
with_progress() {
  local log status=0
  mkdir -p "$TOOLS"
  log=$TOOLS/last-step.log
  "$@" 2>&1 | tee "$log" | report_progress || status=$?
  if ((status != 0)); then
    tail -n 60 "$log" >&2
    fail "Failed: $*. The whole output is in $log"
  fi
}

report_progress() {
  local line doing=working start=$SECONDS said=$SECONDS
  # A status above 128 is read's timeout, not the end of the input.
  while IFS= read -r -t 10 line || (($? > 128)); do
    case $line in
      *'Downloading from'*) doing="downloading ${line##*/}" ;;
      *'Downloaded from'*) doing=working ;;
      *'Building TieredCache'*) doing="building ${line#*Building }" doing=${doing%% [0-9]*} ;;
    esac
    if ((SECONDS - said >= 10)); then
      said=$SECONDS
      say "  $((SECONDS - start)) s: $doing"
    fi
  done
}

as_root() {
  if ((EUID == 0)); then "$@"; else sudo -n "$@"; fi
}

can_use_apt() { have apt-get && as_root true 2>/dev/null; }

apt_install() {
  say "Installing the package $1 with apt-get. It starts no service."
  with_progress as_root apt-get update
  with_progress as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends --no-remove "$1"
}

# missing PROGRAM DEBIAN_PACKAGE HOMEBREW_FORMULA
missing() {
  if have brew; then
    fail "$1 is missing. Run: brew install $3"
  fi
  fail "$1 is missing. On Debian or Ubuntu, run: sudo apt-get install $2"
}

need_build_tools() {
  have "$JAVA" || missing java default-jdk openjdk
  have mvn || missing mvn maven maven
}

need_redis() {
  if [[ -n ${TIEREDCACHE_REDIS_SERVER:-} ]]; then
    have "$TIEREDCACHE_REDIS_SERVER" ||
      fail "TIEREDCACHE_REDIS_SERVER names $TIEREDCACHE_REDIS_SERVER, which is not a program."
    return
  fi
  have redis-server && return
  mkdir -p "$TOOLS/bin"
  if can_use_apt; then
    # The package redis-server adds only a system service and this link; the program goes by the name it is called by.
    apt_install redis-tools
    ln -sf /usr/bin/redis-check-rdb "$TOOLS/bin/redis-server"
  elif have micromamba; then
    say "Installing conda-forge's redis-server in $TOOLS/redis."
    with_progress micromamba create -y -p "$TOOLS/redis" --override-channels -c conda-forge redis-server
    ln -sf ../redis/bin/redis-server "$TOOLS/bin/redis-server"
  else
    missing redis-server redis-server redis
  fi
}

# need_package PROGRAM DEBIAN_PACKAGE HOMEBREW_FORMULA
need_package() {
  have "$1" && return
  can_use_apt || missing "$@"
  apt_install "$2"
}

# Installing Debian's package would start a service on all addresses, so it is only unpacked.
need_prometheus() {
  have prometheus && return
  can_use_apt || missing prometheus prometheus prometheus
  say "Unpacking Debian's prometheus in $TOOLS/prometheus."
  mkdir -p "$TOOLS/prometheus" "$TOOLS/bin"
  with_progress as_root apt-get update
  with_progress env -C "$TOOLS/prometheus" sh -c 'apt-get download prometheus && dpkg -x prometheus_*.deb . && rm prometheus_*.deb'
  ln -sf ../prometheus/usr/bin/prometheus "$TOOLS/bin/prometheus"
}

need_liberty() {
  if ! compgen -G "$TOOLS/liberty-*/*.marker" >/dev/null; then
    say "Fetching Open Liberty (350 MB) and unpacking it in $TOOLS. Only the first run does this."
  fi
  with_progress mvn -B -Pliberty -pl fixtures initialize
}

need_servers() {
  if ! compgen -G "$TOOLS/wildfly-*/*.marker" >/dev/null; then
    say "Fetching Open Liberty, Payara Micro 6 and 7 and WildFly (800 MB) into $TOOLS. Only the first run does this."
  fi
  with_progress mvn -B -Pliberty,payara,wildfly -pl fixtures initialize
}

is_jdk25() {
  local version
  [[ -x $1/bin/java && -f $1/release ]] || return
  version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$1/release")
  ((${version:-0} >= 25))
}

# Payara Micro 7 and virtual threads need a newer Java than the build does. Exports TIEREDCACHE_JDK25_HOME.
need_jdk25() {
  local home
  if [[ -n ${TIEREDCACHE_JDK25_HOME:-} ]]; then
    is_jdk25 "$TIEREDCACHE_JDK25_HOME" ||
      fail "TIEREDCACHE_JDK25_HOME names $TIEREDCACHE_JDK25_HOME, which is not the directory of a JDK 25 or later."
    return
  fi
  for home in "${JAVA_HOME:-}" /usr/lib/jvm/* /Library/Java/JavaVirtualMachines/*/Contents/Home \
    ~/.sdkman/candidates/java/* "$TOOLS/jdk25/lib/jvm"; do
    if is_jdk25 "$home"; then
      export TIEREDCACHE_JDK25_HOME=$home
      return
    fi
  done
  have micromamba || fail "Found no JDK 25. Install one, and set TIEREDCACHE_JDK25_HOME to its directory."
  say "Installing conda-forge's OpenJDK 25 in $TOOLS/jdk25."
  with_progress micromamba create -y -p "$TOOLS/jdk25" --override-channels -c conda-forge openjdk=25
  export TIEREDCACHE_JDK25_HOME=$TOOLS/jdk25/lib/jvm
}
