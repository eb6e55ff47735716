"""The page's stream, among many tabs, behind a tunnel that holds it back, and in old browsers."""

import time

from playwright.sync_api import expect

from browsing import command, newest, press
from serving import Client

# A driven browser counts every tab as shown.
SET_HIDDEN = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
HOLD_STREAMS_BACK = """{
  const send = fetch;
  window.fetch = async (url, options) => {
    const response = await send(url, options);
    return new Response(await response.blob(), response);
  };
}"""
# While `silent` is set, nothing comes and nothing fails. `asked` lists the page's own connections.
GO_SILENT = """{
  const send = fetch;
  window.asked = [];
  window.fetch = async (url, options) => {
    if (url.includes("&mark=")) asked.push(url.includes("&poll=") ? "poll" : "stream");
    if (window.silent) return new Promise(() => {});
    const response = await send(url, options);
    const transform = (chunk, onward) => window.silent || onward.enqueue(chunk);
    return new Response(response.body.pipeThrough(new TransformStream({ transform })), response);
  };
}"""


def test_a_silent_connection_is_owned_up_to_and_streaming_comes_back(links, window):
    gm, page = Client.of(links), window("about:blank")
    page.clock.install()
    page.add_init_script(GO_SILENT)
    page.goto(links["gm_url"])
    expect(page.locator(".card")).to_have_count(3)
    page.evaluate("silent = true")
    gm("note Rain")
    page.clock.run_for(19_000)
    assert page.inner_text("#link") == "Reconnecting…"
    page.clock.run_for(3000)
    assert page.evaluate("asked.at(-1)") == "poll"

    page.evaluate("silent = false")
    page.clock.fast_forward(18_000)
    expect(newest(page)).to_contain_text("Rain")
    expect(page.locator("#link")).to_be_empty()
    deadline = time.monotonic() + 20
    while page.evaluate("asked.at(-1)") == "poll":
        assert time.monotonic() < deadline
        gm("roll 1d6")
        page.wait_for_timeout(300)
    gm("note Snow")
    expect(newest(page)).to_contain_text("Snow")
    assert page.evaluate("asked.at(-1)") == "stream"


def test_a_hidden_tab_gives_up_its_connection_and_catches_up(served, links, window):
    gm, url = Client.of(links), links["gm_url"]
    first = window(url)
    # At one address in one browser, which Firefox's cache would make take turns.
    (second := first.context.new_page()).goto(url)
    for tab in (first, second):
        expect(tab.locator(".card")).to_have_count(3)
    second.evaluate(SET_HIDDEN, True)
    viewers, deadline = served.tables[gm.api.rpartition("/")[2]].viewers, time.monotonic() + 20
    while viewers.total() > 1:
        assert time.monotonic() < deadline
        time.sleep(0.02)
    gm("opponent Imp --hd 1\nremove Fhet")
    expect(first.locator("#feed > li")).to_have_count(6)
    expect(second.locator("#feed > li")).to_have_count(4)
    second.evaluate(SET_HIDDEN, False)
    expect(second.locator(".card .name")).to_have_text(["Kaylia", "Void Sentinel", "Imp"])
    expect(second.locator("#feed > li")).to_have_count(6)


def test_a_page_whose_stream_is_held_back_polls(served, links, window):
    gm, url = Client.of(links), links["gm_url"]
    page = window("about:blank")
    # Safari 15 lacks these.
    page.add_init_script(HOLD_STREAMS_BACK + "delete AbortSignal.timeout; delete AbortSignal.any")
    page.goto(url)
    expect(page.locator(".card")).to_have_count(3)
    expect(page.locator("#old-browser")).to_be_hidden()
    gm("note Rain")
    expect(newest(page)).to_contain_text("Rain")
    press(page.locator("#roster"), "Fhet")
    expect(page.locator("#sheet h2")).to_have_text("Fhet")
    command(page, "note Snow")
    expect(newest(page)).to_contain_text("Snow")
    expect(page.locator("#feed > li")).to_have_count(6)
    expect(page.locator("#link")).to_be_empty()

    # To a browser, a feature that it lacks is a name that it does not know.
    def without_has(route):
        route.fulfill(content_type="text/css", body=css.replace(":has(", ":unknown("))

    css = page.request.get(f"{served.address.local}/static/old-browser.css").text()
    page.route("**/old-browser.css", without_has)
    page.reload()
    expect(page.get_by_text("This browser is too old")).to_be_visible()
