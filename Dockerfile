FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=dev
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.version=${VERSION}" -o /gridsolve ./cmd/server

FROM scratch
COPY --from=build /gridsolve /gridsolve
USER 65532:65532
# Listen on every interface, on PORT or else 8080.
ENV GRIDSOLVE_IN_IMAGE=1
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["/gridsolve", "--probe"]
ENTRYPOINT ["/gridsolve"]
