patchbay pull copy
cat copy/agents/shop.yaml
