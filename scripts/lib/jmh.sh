# Builds and starts the module "benchmarks".
# shellcheck shell=bash

BENCH=benchmarks/target/bench

build_benchmarks() {
  local built=$BENCH/built
  [[ -f $built && -z $(find pom.xml {api,impl,fixtures,benchmarks}/{pom.xml,src/main} -newer $built -print -quit) ]] && return
  say "Building the benchmarks."
  rm -rf $BENCH
  mkdir -p $BENCH
  # Dated before the build, so that an edit during it counts as a change.
  touch $built.soon
  with_progress mvn -B -Pbench -pl benchmarks -am package -Dmaven.test.skip
  mv $built.soon $built
}

# jmh SUITE [options]. JMH's forks inherit these JVM options.
jmh() {
  need_build_tools
  need_redis
  build_benchmarks
  "$JAVA" -Xms1g -Xmx1g -XX:+UseG1GC -XX:+AlwaysPreTouch -Dorg.jboss.logging.provider=slf4j \
    -cp "$BENCH/classes:$BENCH/lib/*" io.tieredcache.bench.Main "$@"
}
