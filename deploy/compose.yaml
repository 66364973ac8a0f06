# Two replicas behind nginx, on 127.0.0.1:8080. Start them with `docker compose up --build`.
name: wuzi

x-replica: &replica
  build: ..
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  # One core to search on, and half of one for HTTP.
  cpus: 1.5
  mem_limit: 256m
  environment:
    WUZI_LOG_FORMAT: json
    WUZI_TRUSTED_PROXIES: 172.30.80.10
    # Passed on from the shell, if they are set there.
    WUZI_API_KEYS:
    WUZI_RATE_LIMIT:
    WUZI_CORS_ORIGINS:

services:
  nginx:
    image: nginx:stable-alpine
    restart: unless-stopped
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["./nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    networks: { fleet: { ipv4_address: 172.30.80.10 } }
    # nginx looks the names up only when it starts, and a replica that is down would have none.
    extra_hosts: ["wuzi-1:172.30.80.11", "wuzi-2:172.30.80.12"]
    depends_on:
      wuzi-1: { condition: service_healthy }
      wuzi-2: { condition: service_healthy }

  wuzi-1:
    <<: *replica
    networks: { fleet: { ipv4_address: 172.30.80.11 } }
  wuzi-2:
    <<: *replica
    networks: { fleet: { ipv4_address: 172.30.80.12 } }

networks:
  fleet:
    ipam:
      config: [{ subnet: 172.30.80.0/24 }]
