# Shows that the history checker can fail: takes one safeguard at a time out of a copy of the project.
# shellcheck shell=bash

# mutant NAME FILE TEXT REPLACEMENT
mutant() {
  local name=$1 file=$2 text=$3 replacement=$4 source log=$TOOLS/mutant-$1.log
  source=$(<"$file")
  [[ $source == *"$text"* && ${source#*"$text"} != *"$text"* ]] ||
    fail "The mutant $name no longer applies: $file must contain this exactly once: $text"
  local copy=$MUTANTS/$name
  mkdir "$copy"
  tar -c --exclude=.git --exclude=.tools --exclude=target . | tar -x -C "$copy"
  printf '%s\n' "${source/"$text"/"$replacement"}" >"$copy/$file"

  say "Without the $name:"
  # Its first two faults are a silent subscription and a partition. The first violation ends the run.
  if (cd "$copy" && check_history -Dhistory.sites=standalone -Dhistory.faults=16) >"$log" 2>&1; then
    fail "The checker found nothing. Its output is in $log"
  fi
  grep -m 1 '^Violation (stale read)' "$log" || fail "The run failed, but not for a stale read. Its output is in $log"
}

check_mutants() {
  local engine=impl/src/main/java/io/tieredcache/impl/engine
  mkdir -p "$TOOLS"
  MUTANTS=$(mktemp -d)
  trap 'rm -rf "$MUTANTS"' EXIT
  mutant lease-check impl/src/main/resources/io/tieredcache/impl/redis/store.lua 'lease(held) ~= token' false
  mutant gap-detection $engine/Control.java 'sequence.missedOne(System.nanoTime())' false
  mutant replay $engine/Node.java 'Evictor::replayIfDue' 'evictor -> {}'
  say "The checker caught all three mutants."
}
