# Dropleaf, Redis, and Caddy for HTTPS. DOMAIN must point at this machine, with ports 80 and 443 open.
#   DOMAIN=table.example.org docker compose -f deploy/compose.yaml up -d
#   docker exec dropleaf-dropleaf-1 cat /data/host-key

name: dropleaf

services:
  dropleaf:
    build: { context: .., dockerfile: deploy/Dockerfile }
    environment:
      DROPLEAF_REDIS_URL: redis://redis:6379/0
      DROPLEAF_PROXIES: "1"
    volumes: ["data:/data"]
    networks: [front, store]
    depends_on:
      redis: { condition: service_healthy }
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    restart: unless-stopped

  redis:
    image: redis:7-alpine
    # Only Dropleaf is on its network.
    command: [redis-server, /etc/redis.conf, --bind, 0.0.0.0, --protected-mode, "no"]
    volumes: ["./redis.conf:/etc/redis.conf:ro", "redis:/data"]
    networks: [store]
    healthcheck: { test: [CMD-SHELL, "redis-cli ping | grep -q PONG"], interval: 2s, retries: 60 }
    restart: unless-stopped

  caddy:
    image: caddy:2-alpine
    command: [caddy, reverse-proxy, --from, "${DOMAIN:?Set DOMAIN to this server's public name}", --to, "dropleaf:8765"]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    networks: [front]
    restart: unless-stopped

networks:
  front:
  store: { internal: true }

volumes:
  data:
  redis:
  certificates:
