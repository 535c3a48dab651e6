import { context, propagation, SpanKind, SpanStatusCode, trace, type Span } from "@opentelemetry/api";
import { OTLPMetricExporter } from "@opentelemetry/exporter-metrics-otlp-http";
import { OTLPTraceExporter } from "@opentelemetry/exporter-trace-otlp-http";
import { resourceFromAttributes } from "@opentelemetry/resources";
import { MeterProvider, PeriodicExportingMetricReader } from "@opentelemetry/sdk-metrics";
import { BatchSpanProcessor, NodeTracerProvider } from "@opentelemetry/sdk-trace-node";
import type { RunObserver } from "@patchbay/calls";
import type { FastifyInstance, FastifyRequest } from "fastify";

export interface Telemetry {
  observeRequests(app: FastifyInstance): void;
  onRun: RunObserver;
  /** Sends what is left. */
  close(): Promise<void>;
}

const IN_SECONDS = {
  unit: "s",
  advice: {
    explicitBucketBoundaries: [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 150],
  },
};

/** Traces and metrics over OTLP. They hold names, ids and times, and nothing that a person or an endpoint said. */
export function startTelemetry({
  endpoint,
  serviceName,
}: {
  endpoint: string;
  serviceName: string;
}): Telemetry {
  const url = (signal: string): { url: string } => ({ url: `${endpoint.replace(/\/+$/, "")}/v1/${signal}` });
  const resource = resourceFromAttributes({ "service.name": serviceName });
  const traces = new NodeTracerProvider({
    resource,
    spanProcessors: [new BatchSpanProcessor(new OTLPTraceExporter(url("traces")))],
  });
  const metrics = new MeterProvider({
    resource,
    readers: [new PeriodicExportingMetricReader({ exporter: new OTLPMetricExporter(url("metrics")) })],
  });
  traces.register();
  const [tracer, meter] = [traces.getTracer("patchbay"), metrics.getMeter("patchbay")];
  const requestDuration = meter.createHistogram("http.server.request.duration", IN_SECONDS);
  const runDuration = meter.createHistogram("patchbay.run.duration", IN_SECONDS);
  const spans = new WeakMap<FastifyRequest, Span>();

  return {
    observeRequests(app) {
      app.addHook("preHandler", (request, _, done) => {
        const parent = propagation.extract(context.active(), request.headers);
        const span = tracer.startSpan(
          `${request.method} ${request.routeOptions.url ?? "unknown"}`,
          { kind: SpanKind.SERVER },
          parent,
        );
        spans.set(request, span.setAttribute("patchbay.request.id", request.id));
        context.with(trace.setSpan(parent, span), done);
      });
      app.addHook("onResponse", (request, { statusCode, elapsedTime }, done) => {
        const attributes = {
          "http.request.method": request.method,
          "http.route": request.routeOptions.url,
          "http.response.status_code": statusCode,
        };
        requestDuration.record(elapsedTime / 1000, attributes);
        spans
          .get(request)
          ?.setAttributes(attributes)
          .setStatus(statusOf(statusCode < 500))
          .end();
        done();
      });
    },

    // Drawn from the trace once the run is over, so that the engine does no work for it.
    onRun({ id, ok, error_type, duration_ms, steps }, { callId, toolName }) {
      const attributes = { "patchbay.tool.name": toolName, ...(error_type && { "error.type": error_type }) };
      runDuration.record(duration_ms / 1000, attributes);
      let time = performance.timeOrigin + performance.now() - duration_ms;
      const run = tracer.startSpan(`run ${toolName}`, {
        startTime: time,
        attributes: { ...attributes, "patchbay.run.id": id, "patchbay.call.id": callId },
      });
      for (const { kind, path, status, duration_ms: stepMs, detail } of steps) {
        const stepAttributes = {
          "patchbay.step.path": path,
          "http.response.status_code": detail.response?.status,
        };
        const step = tracer.startSpan(
          kind,
          { startTime: time, attributes: stepAttributes },
          trace.setSpan(context.active(), run),
        );
        step.setStatus(statusOf(status !== "failed")).end((time += stepMs));
      }
      run.setStatus(statusOf(ok)).end();
    },

    async close() {
      await Promise.all([traces.shutdown(), metrics.shutdown()]);
    },
  };
}

function statusOf(ok: boolean): { code: SpanStatusCode } {
  return { code: ok ? SpanStatusCode.UNSET : SpanStatusCode.ERROR };
}
