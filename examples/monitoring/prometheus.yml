global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - alerts.yml

scrape_configs:
  - job_name: shop
    static_configs:
      # Each node's own address, not the load balancer's: the figures are per node.
      - targets: ["localhost:9080", "localhost:9081"]
