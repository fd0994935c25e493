FROM denoland/deno:bin-2.9.6 AS deno

FROM debian:bookworm-slim
RUN apt-get update \
  && apt-get install -y --no-install-recommends bubblewrap ca-certificates git \
  && rm -rf /var/lib/apt/lists/* \
  && useradd --create-home voyager
COPY --from=deno /deno /usr/local/bin/deno
COPY . /opt/voyager

USER voyager
ENV PATH=/home/voyager/.deno/bin:$PATH
WORKDIR /opt/voyager
RUN deno install --frozen && deno task install

WORKDIR /repo
ENTRYPOINT ["voyager-agent"]
CMD ["--help"]
