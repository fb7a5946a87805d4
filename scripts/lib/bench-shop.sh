# scripts/bench shop: the example shop under wrk.
# shellcheck shell=bash

# shellcheck source=scripts/lib/shop.sh
source scripts/lib/shop.sh

run_shop() {
  case $* in
    '' | --quick | --write) ;;
    -h | --help) say "${usage:?}" && exit ;;
    *) fail "shop takes --quick or --write, not: $*" ;;
  esac
  need_build_tools
  need_redis
  need_package mariadbd mariadb-server-core mariadb
  need_package wrk wrk wrk
  need_liberty
  build_shop
  exec_in_demo io.tieredcache.demo.bench.ShopBenchmark "$@"
}
