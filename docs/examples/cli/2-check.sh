sed 's/args.order_id/args.ordr_id/' patchbay/tools/track_order.yaml > typo.yaml
patchbay check typo.yaml || echo "Exit code $?"
