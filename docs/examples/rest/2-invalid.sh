curl -sS http://127.0.0.1:4400/v1/tools -H "Authorization: Bearer $PATCHBAY_API_KEY" \
  -d '{"name": "greet", "operations": [{"kind": "say", "config": {"text": "Hi {{userdate.name}}"}}]}'
