# The thresholds are a start: fit them to your traffic. Each "manual" is a page of TieredCache's.
groups:
  - name: tieredcache
    rules:
      - alert: TieredCacheRedisDown
        expr: tieredcache_redis_breaker_open == 1
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.application }} on {{ $labels.instance }} can't use Redis, so each node loads for itself."
          manual: docs/faults.md#what-each-fault-does

      - alert: TieredCacheRedisErrors
        expr: rate(tieredcache_redis_errors_total[5m]) / rate(tieredcache_redis_requests_total[5m]) > 0.05
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Calls of {{ $labels.application }} on {{ $labels.instance }} to Redis are failing. The node's log says why."
          manual: docs/faults.md#what-to-watch

      - alert: TieredCacheEvictionsQueued
        expr: tieredcache_queued_evictions > 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.instance }} holds evictions of {{ $labels.cache }}. Other nodes may be stale; stopping this one would lose them."
          manual: docs/troubleshooting.md#a-stale-value

      - alert: TieredCacheLocalTierDropped
        expr: increase(tieredcache_local_drops_total[15m]) > 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} keeps emptying {{ $labels.cache }}, since it may have missed evictions."
          manual: docs/faults.md#how-it-works

      - alert: TieredCacheLowHitRate
        expr: |
          sum by (application, cache) (rate(tieredcache_requests_total{outcome="miss"}[5m]))
            / (sum by (application, cache) (rate(tieredcache_requests_total[5m])) > 1)
            > 0.5
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the calls to {{ $labels.cache }} miss."
          manual: docs/troubleshooting.md#a-low-hit-rate

      - alert: TieredCacheLocalTierTooSmall
        expr: |
          sum without (cause) (rate(tieredcache_evictions_total{cause="size"}[5m]))
            / (sum without (outcome) (rate(tieredcache_requests_total[5m])) > 1)
            > 0.25
        for: 30m
        labels: {severity: info}
        annotations:
          summary: "The keys of {{ $labels.cache }} don't fit its share of the heap on {{ $labels.instance }}."
          manual: docs/troubleshooting.md#heap-pressure

      - alert: TieredCacheResultsNotStored
        expr: sum by (application, cache) (rate(tieredcache_stores_skipped_total[5m])) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cache }} can't store some of its results. The log says why."
          manual: docs/troubleshooting.md#a-low-hit-rate

      - alert: TieredCacheLoadsFailing
        expr: |
          sum by (application, cache) (rate(tieredcache_load_failures_total[5m]))
            / sum by (application, cache) (rate(tieredcache_loads_total[5m]))
            > 0.05
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "{{ $value | humanizePercentage }} of the loads of {{ $labels.cache }} throw. Old values may be hiding it."
          manual: docs/troubleshooting.md#a-stale-value

      - alert: TieredCacheCallsRefused
        expr: sum by (application, cache) (rate(tieredcache_requests_total{outcome="refused"}[5m])) > 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.cache }} is past its load limits, and refuses calls."
          manual: docs/load-limits.md

      - alert: TieredCacheBloomFilterLost
        expr: tieredcache_filter_bytes == 0 and max_over_time(tieredcache_filter_bytes[1d]) > 0
        for: 15m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.cache }} on {{ $labels.instance }} has no Bloom filter now, so unknown keys reach the database."
          manual: docs/bloom-filter.md
