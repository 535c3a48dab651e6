echo "once: true" >> patchbay/tools/track_order.yaml
patchbay push --dry-run
