patchbay import files/shop.yaml
patchbay import files/shop.yaml --operation cancelOrder
