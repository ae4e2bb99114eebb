# Production: PostgreSQL, Redis and one container for each part. No port is published.
# The secrets come from .env; see .env.example.
name: liarpoker

x-part: &part
  build: .
  image: liarpoker
  restart: unless-stopped

x-links: &links
  LIARPOKER_ENGINE_URL: http://engine:8700
  LIARPOKER_REDIS_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0
  LIARPOKER_SERVICE_SECRET: ${LIARPOKER_SERVICE_SECRET:?set it in .env}

x-database: &database
  LIARPOKER_DATABASE_URL: postgresql://liarpoker:${POSTGRES_PASSWORD:?set it in .env}@postgres/liarpoker

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: liarpoker
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=liarpoker]
      interval: 2s
      retries: 30

  redis:
    image: redis:8
    restart: unless-stopped
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]

  migrate:
    <<: *part
    command: [migrate]
    restart: "no"
    environment: *database
    depends_on:
      postgres:
        condition: service_healthy

  engine:
    <<: *part
    command: [engine, --host, 0.0.0.0, --port, "8700"]
    environment:
      <<: [*links, *database]
      LIARPOKER_STORAGE_KEY: ${LIARPOKER_STORAGE_KEY:?set it in .env}
    depends_on:
      migrate:
        condition: service_completed_successfully
      redis:
        condition: service_started

  bot:
    <<: *part
    command: [bot]
    environment:
      <<: *links
      LIARPOKER_BOT_TOKEN: ${LIARPOKER_BOT_TOKEN:?set it in .env}
    depends_on: [engine]

  worker:
    <<: *part
    command: [worker]
    environment: *links
    depends_on: [engine]

  beat:
    <<: *part
    command: [beat]
    environment: *links
    depends_on: [redis]

volumes:
  postgres:
