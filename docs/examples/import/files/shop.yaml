openapi: 3.1.0
info: { title: Shop, version: "1" }
servers: [{ url: "https://api.example.com" }]
security: [{ key: [] }]
paths:
  /orders/{id}:
    parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
    get: { operationId: getOrder, summary: Finds an order }
    delete: { operationId: cancelOrder, summary: Cancels an order }
components:
  securitySchemes:
    key: { type: apiKey, in: header, name: X-Api-Key }
