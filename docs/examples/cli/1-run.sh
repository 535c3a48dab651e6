patchbay run patchbay/tools/track_order.yaml \
  --args '{"order_id": "A-17"}' \
  --mocks '[{"path": "0", "body": {"status": "shipped"}}]'
