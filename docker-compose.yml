# Production: PostgreSQL, Redis and the parts, from one image. See docs/running.md.
# The secrets come from .env; see .env.example.
name: liarpoker

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-part: &part
  <<: *service
  image: liarpoker
  pull_policy: never # `migrate` builds it
  init: true
  stop_grace_period: 15s
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-health: &health
  interval: 15s
  timeout: 10s
  retries: 3
  start_period: 60s

x-logs: &logs
  LIARPOKER_LOG_LEVEL: ${LIARPOKER_LOG_LEVEL:-info}
  LIARPOKER_LOG_FORMAT: ${LIARPOKER_LOG_FORMAT:-logfmt}

x-links: &links
  LIARPOKER_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
  LIARPOKER_SERVICE_SECRET: ${LIARPOKER_SERVICE_SECRET:?set it in .env}

x-client: &client
  <<: [*logs, *links]
  LIARPOKER_ENGINE_URL: http://engine:8700
  LIARPOKER_MONITOR_HOST: 0.0.0.0
  LIARPOKER_MONITOR_PORT: "8701"

x-database: &database
  LIARPOKER_DATABASE_URL: postgresql://liarpoker:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/liarpoker
  LIARPOKER_STORAGE_KEY: ${LIARPOKER_STORAGE_KEY:?set it in .env}
  LIARPOKER_BACKUP_DIR: /backups

x-telegram: &telegram
  LIARPOKER_BOT_TOKEN: ${LIARPOKER_BOT_TOKEN:?set it in .env}
  LIARPOKER_TELEGRAM_API: ${LIARPOKER_TELEGRAM_API:-}
  LIARPOKER_WEBHOOK_URL: ${LIARPOKER_WEBHOOK_URL:-}
  LIARPOKER_WEB_URL: ${LIARPOKER_WEB_URL:-}

services:
  postgres:
    <<: *service
    image: postgres:17
    stop_grace_period: 60s
    environment:
      POSTGRES_USER: liarpoker
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
      POSTGRES_INITDB_ARGS: --data-checksums
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      # Over TCP, because the image first runs a passing server on a socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --port=5432, --username=liarpoker]
      interval: 5s

  redis:
    <<: *service
    image: redis:8
    # Nothing in it has to survive a restart.
    command: [redis-server, --port, "6379", --bind, 0.0.0.0, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, -e, -p, "6379", ping]
      interval: 5s

  migrate:
    <<: *part
    build: .
    pull_policy: build
    command: [migrate]
    restart: "no"
    environment:
      <<: [*logs, *database]
      LIARPOKER_NEW_STORAGE_KEY: ${LIARPOKER_NEW_STORAGE_KEY:-}
    volumes:
      - backups:/backups
    depends_on:
      postgres: {condition: service_healthy}

  engine:
    <<: *part
    command: [engine, --host, 0.0.0.0, --port, "8700"]
    environment:
      <<: [*logs, *links, *database]
      LIARPOKER_ENGINE_URL: http://127.0.0.1:8700 # Of several engines, each checks its own health.
    volumes:
      - backups:/backups
    healthcheck:
      <<: *health
      test: [CMD, liarpoker, health, engine]
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_healthy}

  bot:
    <<: *part
    # Compose has no conditions, so the webhook's address chooses between the two templates below.
    extends: {service: "bot-base${LIARPOKER_WEBHOOK_URL:+-with-port}"}
    profiles: !reset []
    command: [bot]
    environment:
      <<: [*client, *telegram]
      LIARPOKER_WEBHOOK_HOST: 0.0.0.0
      LIARPOKER_WEBHOOK_PORT: "8702"
    healthcheck:
      <<: *health
      test: [CMD, liarpoker, health, bot]
    depends_on:
      engine: {condition: service_started} # It is unhealthy while backups fail, and games must go on.

  # Makes the live table's key, so that the part which faces the internet never has the token.
  web-key:
    <<: *part
    scale: 0${LIARPOKER_WEB_URL:+1}
    command: [web-key]
    restart: "no"
    environment:
      LIARPOKER_BOT_TOKEN: ${LIARPOKER_BOT_TOKEN:?set it in .env}
      LIARPOKER_DATA_DIR: /web-key
    volumes:
      - web-key:/web-key
    depends_on:
      migrate: {condition: service_completed_successfully}

  web:
    <<: *part
    # Behind Caddy it publishes no port, so there can be any number.
    extends: {service: "web-base${COMPOSE_PROFILES:+-behind-caddy}"}
    profiles: !reset []
    scale: 0${LIARPOKER_WEB_URL:+1}
    command: [web]
    environment:
      <<: *client
      LIARPOKER_DATA_DIR: /web-key
      LIARPOKER_WEB_URL: ${LIARPOKER_WEB_URL:-}
      LIARPOKER_WEB_HOST: 0.0.0.0
      LIARPOKER_WEB_PORT: "8703"
    volumes:
      - web-key:/web-key:ro
    healthcheck:
      <<: *health
      test: [CMD, liarpoker, health, web]
    depends_on:
      web-key: {condition: service_completed_successfully, restart: true} # A new token is a new key.
      engine: {condition: service_started}

  # With COMPOSE_PROFILES=caddy. It gets a certificate for the live table's address by itself.
  caddy:
    <<: *service
    profiles: [caddy]
    image: caddy:2
    command: [sh, -c, 'ADDRESS=$${ADDRESS%/} exec caddy run --config "$$CONFIG"']
    environment:
      ADDRESS: ${LIARPOKER_WEB_URL:-}
      CONFIG: /etc/caddy/Caddyfile
    ports: ["80:80", "443:443"]
    volumes:
      - caddy:/data
      - ./scripts/Caddyfile:/etc/caddy/Caddyfile:ro
    depends_on:
      web: {condition: service_started}

  worker:
    <<: *part
    command: [worker]
    environment: *client
    healthcheck:
      <<: *health
      test: [CMD, liarpoker, health, worker]
    depends_on:
      engine: {condition: service_started}

  beat:
    <<: *part
    command: [beat]
    environment: *client
    healthcheck:
      <<: *health
      test: [CMD, liarpoker, health, beat]
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_healthy}

  # Only by `docker compose run --rm doctor`.
  doctor:
    <<: *part
    profiles: [tools]
    entrypoint: [liarpoker, doctor]
    restart: "no"
    environment:
      <<: [*links, *database, *telegram]
      LIARPOKER_ENGINE_URL: http://engine:8700
    volumes:
      - backups:/backups

  # Templates, which never run.
  bot-base:
    image: liarpoker
    profiles: [template]

  bot-base-with-port:
    image: liarpoker
    profiles: [template]
    ports:
      - ${LIARPOKER_WEBHOOK_HOST:-127.0.0.1}:${LIARPOKER_WEBHOOK_PORT:-8702}:8702

  web-base:
    image: liarpoker
    profiles: [template]
    ports:
      - ${LIARPOKER_WEB_HOST:-127.0.0.1}:${LIARPOKER_WEB_PORT:-8703}:8703

  web-base-behind-caddy:
    image: liarpoker
    profiles: [template]

volumes:
  postgres:
  backups:
  web-key:
  caddy:
