# Builds and runs the programs of examples/demo.
# shellcheck shell=bash

build_shop() {
  say "Building the library and the shop. A first run downloads their dependencies."
  with_progress mvn -B -Dmaven.test.skip -pl examples/shop,examples/demo -am package
}

# exec_in_demo [JVM options] CLASS [arguments]
exec_in_demo() {
  exec "$JAVA" -XX:TieredStopAtLevel=1 -cp "examples/demo/target/classes:$(<examples/demo/target/classpath.txt)" "$@"
}
