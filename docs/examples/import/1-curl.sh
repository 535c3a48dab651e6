patchbay import - <<'END'
curl https://api.example.com/orders/A-17 \
  -H 'Authorization: Bearer shop-key-0123456789' --insecure
END
