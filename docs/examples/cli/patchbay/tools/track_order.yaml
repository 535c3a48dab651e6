name: track_order
description: Finds where an order is.
json_schema:
  type: object
  properties:
    order_id: { type: string }
  required: [order_id]
operations:
  - kind: http
    config:
      method: GET
      url: https://shop.example.com/orders/{{args.order_id}}
    publish_fields:
      - { path: status, key: order_status, store: userdata }
