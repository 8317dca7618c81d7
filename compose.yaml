# Put POSTGRES_PASSWORD and MEILI_KEY (each from `openssl rand -hex 24`) in a file named .env, then:
#   docker compose up -d && docker compose logs stoa
services:
  stoa:
    build: .
    init: true
    restart: unless-stopped
    stop_grace_period: 30s
    ports:
      - 127.0.0.1:3000:3000
    environment:
      STOA_URL: ${STOA_URL:-}
      STOA_TRUST_PROXY: ${STOA_TRUST_PROXY:-0}
      DATABASE_URL: postgres://stoa:${POSTGRES_PASSWORD:?set it in .env}@postgres/stoa
      MEILI_URL: http://meilisearch:7700
      MEILI_KEY: ${MEILI_KEY:?set it in .env}
      SMTP_URL: ${SMTP_URL:-}
      MAIL_FROM: ${MAIL_FROM:-}
    volumes:
      - uploads:/data
    depends_on:
      postgres:
        condition: service_healthy
      meilisearch:
        condition: service_started

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: stoa
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=stoa]
      interval: 2s
      retries: 30

  meilisearch:
    image: getmeili/meilisearch:v1.5.1
    restart: unless-stopped
    environment:
      MEILI_ENV: production
      MEILI_MASTER_KEY: ${MEILI_KEY:?set it in .env}
      MEILI_NO_ANALYTICS: 'true'
    volumes:
      - meilisearch:/meili_data

volumes:
  uploads:
  postgres:
  meilisearch:
