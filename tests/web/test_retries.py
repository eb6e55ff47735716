"""A request that is sent again under the same idempotency key."""


def keyed(key):
    return {"headers": {"Idempotency-Key": key}}


def test_a_key_is_for_one_action(gm):
    first = gm.tries("roll 1d20", **keyed("a")).json()
    for line in ("roll 1d8", "harm Kaylia 1"):
        reply = gm.tries(line, **keyed("a"))
        assert (reply.status_code, "another action" in reply.text) == (409, True)
    assert gm.tries("roll 1d8", **keyed("")).status_code == 400
    assert gm.tries("roll 1d20", **keyed("a")).json() == first
    assert gm.tries("roll 1d20", **keyed("a b")).json()["entry"] == first["entry"] + 1


def test_a_retry_may_order_its_fields_otherwise_and_may_not_change_its_verb(gm):
    first = gm.ask("POST", "/actions/harm", {"name": "Kaylia", "amount": 1}, **keyed("a")).json()
    again = {"amount": 1, "name": "Kaylia"}
    assert gm.ask("POST", "/actions/harm", again, **keyed("a")).json() == first
    assert gm.ask("POST", "/actions/heal", again, **keyed("a")).status_code == 409


def test_a_key_is_for_one_upload(gm):
    files = [b"1,Rain\n2,Snow", b"1,Rain\n2,Snow", b"1,Rain\n2,Hail"]
    path = "/roll-tables/upload?name=Weather&overwrite=true"
    replies = [gm.ask("POST", path, content=file, **keyed("a")) for file in files]
    assert [reply.status_code for reply in replies] == [200, 200, 409]
