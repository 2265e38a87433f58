# One school's installation. `deploy/up DOMAIN` starts it, and docs/hosting.md describes it.
name: ninety-nine

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # It rotates its files, which the default driver does not.

services:
  app:
    <<: *service
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    env_file:
      - path: .env
        required: false
    environment:
      NINETY_NINE_PUBLIC_URL: https://${DOMAIN:?Run deploy/up with your domain name.}
      # The app publishes no port, so only Caddy reaches it, from one of Docker's private networks.
      NINETY_NINE_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      NINETY_NINE_HIDE_HOST_LINK: "1"
    volumes:
      - data:/data
    init: true
    stop_grace_period: 30s

  caddy:
    <<: *service
    image: docker.io/library/caddy:2
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  data:
  certificates:
