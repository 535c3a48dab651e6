curl -sS http://127.0.0.1:4400/v1/secrets -H "Authorization: Bearer $PATCHBAY_API_KEY" \
  -d '{"name": "CRM_KEY", "value": "crm-key-0123456789", "allowed_hosts": ["api.example.com"]}'
