vapi() { curl -sS "$(cat vapi-url.txt)" -H "Authorization: Bearer $PATCHBAY_API_KEY" -d "{\"message\": {$1}}"; }
CALLER='"customer": {"number": "+15555550123"}'

vapi "$CALLER"', "call": {"id": "1"}, "type": "tool-calls",
  "toolCallList": [{"id": "a", "function": {"name": "remember_name", "arguments": {"name": "Maya"}}}]'
vapi "$CALLER"', "call": {"id": "1"}, "type": "end-of-call-report",
  "analysis": {"summary": "Maya asked about parking."}' > /dev/null
vapi "$CALLER"', "call": {"id": "2"}, "type": "assistant-request"'
