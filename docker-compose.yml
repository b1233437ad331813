# Copy .env.example to .env and fill it in, then: docker compose up --build --detach
name: everyday-corpus

x-logging: &logging
  driver: local # It rotates, so logs cannot fill the disk.

x-corpus: &corpus
  build: .
  init: true
  restart: unless-stopped
  logging: *logging
  env_file: .env
  environment:
    CORPUS_PUBLIC_URL: ${CORPUS_PUBLIC_URL:?Set it in .env to the address that people will type}
    CORPUS_SECRET_KEY: ${CORPUS_SECRET_KEY:?Set it in .env to the output of openssl rand -hex 32}
    CORPUS_LOG_LEVEL: ${CORPUS_LOG_LEVEL:-info}
    DATABASE_URL: ${DATABASE_URL:-postgres://corpus:${POSTGRES_PASSWORD}@postgres:5432/corpus}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
  volumes:
    - data:/data
  depends_on:
    set-up: { condition: service_completed_successfully }
    redis: { condition: service_healthy }

x-background: &background
  <<: *corpus
  healthcheck: { disable: true } # The web service's check covers these.

services:
  set-up:
    <<: *background
    command: corpus set_up
    restart: "no"
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *corpus
    command: gunicorn --config python:corpus_site.gunicorn
    ports:
      - 127.0.0.1:8000:8000

  # Each lane has workers of its own, so that OCR or an outage never holds up judging or seats.
  worker:
    <<: *background
    command: celery --app corpus_site.celery --quiet worker --queues quick --without-gossip --without-mingle

  judging-worker:
    <<: *background
    command: celery --app corpus_site.celery --quiet worker --queues judging --pool solo --without-gossip --without-mingle

  slow-worker:
    <<: *background
    command: celery --app corpus_site.celery --quiet worker --queues slow --without-gossip --without-mingle

  outside-worker:
    <<: *background
    command: celery --app corpus_site.celery --quiet worker --queues outside --pool solo --without-gossip --without-mingle

  beat:
    <<: *background
    command: celery --app corpus_site.celery --quiet beat

  postgres:
    image: postgres:15
    restart: unless-stopped
    logging: *logging
    shm_size: 256mb
    environment:
      POSTGRES_USER: corpus
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env to the output of openssl rand -hex 32}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username corpus
      interval: 2s
      retries: 30

  # It holds only messages and rate counts, which are safe to lose.
  redis:
    image: redis:7
    command: redis-server --save "" --maxmemory 256mb --maxmemory-policy allkeys-lru
    restart: unless-stopped
    logging: *logging
    healthcheck:
      test: redis-cli ping
      interval: 2s
      retries: 30

  https:
    profiles: [https]
    image: caddy:2
    environment:
      CORPUS_PUBLIC_URL: ${CORPUS_PUBLIC_URL}
    # Caddy takes a slash at the end of the address for a path.
    command: sh -c 'SITE=$${CORPUS_PUBLIC_URL%/} exec caddy run --config Caddyfile'
    working_dir: /etc/caddy
    restart: unless-stopped
    logging: *logging
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  postgres:
  certificates:
