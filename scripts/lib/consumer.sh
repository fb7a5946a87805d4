# Checks that a project outside the checkout can use what the README's command installs.
# shellcheck shell=bash

# check_consumer SOURCE [Maven options]: installs the library from SOURCE, then builds and runs a consumer.
check_consumer() {
  local source=$1 repository=$TOOLS/consumer-repository install
  # shellcheck disable=SC2016 # The backticks are Markdown's.
  read -ra install < <(sed -n 's/.*`\(mvn install[^`]*\)`.*/\1/p; /^mvn install/{s/#.*//p}' "$source/README.md") ||
    fail "$source/README.md has no mvn install command."
  rm -rf "$repository/io/tieredcache"
  say "Running ${install[*]} ${*:2} in $source."
  (cd "$source" && with_progress "${install[@]}" -B -Dmaven.repo.local="$repository" "${@:2}")
  say "Building a consumer and running it on Open Liberty."
  with_progress mvn -B -Pservers -pl server-tests -am verify -Dtest=none -Dsurefire.failIfNoSpecifiedTests=false \
    -Dit.test=ConsumerCheck -Dconsumer.repository="$repository" -Dconsumer.manual="$source"
}

check_consumers() {
  local artifact kind
  check_consumer "$PWD" -Prelease
  for artifact in tieredcache tieredcache-api; do
    for kind in sources javadoc; do
      compgen -G "$TOOLS/consumer-repository/io/tieredcache/$artifact/*/*-$kind.jar" >/dev/null ||
        fail "The release build installed no $kind jar of $artifact."
    done
  done

  CLONE=$(mktemp -d)
  trap 'rm -rf "$CLONE"' EXIT
  git clone --quiet "file://$PWD" "$CLONE"
  check_consumer "$CLONE"
  say "Both consumers cached a call."
}
