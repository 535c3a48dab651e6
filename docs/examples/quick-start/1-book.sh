api() { curl -sS -w '\n' "http://127.0.0.1:4400/v1/$1" -H "Authorization: Bearer $PATCHBAY_API_KEY" -d "$2"; }
MAYA='{"agent_id": "agent_sample", "contact_key": "+15555550123"}'

# Maya calls and books an appointment.
CALL=$(api calls "$MAYA" | cut -d '"' -f 4)
api "calls/$CALL/tools/book_appointment" '{"arguments": {"date": "2027-03-01", "time": "09:30"}}'
api "calls/$CALL/end" '{"summary": "Maya booked 1 March at 09:30."}' > /dev/null

# She calls again. The prompt and the userdata already have her reference.
api calls "$MAYA"
