FROM rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
# Linked statically, so that the image needs nothing else.
RUN cargo rustc --release --locked --bin wuzi -- -C target-feature=+crt-static -C strip=symbols

FROM scratch
COPY --from=build /src/target/release/wuzi /src/LICENSE-APACHE /src/LICENSE-MIT /
USER 65532:65532
ENV WUZI_HOST=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=5s CMD ["/wuzi", "health-check"]
ENTRYPOINT ["/wuzi"]
