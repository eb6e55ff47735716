"""Join and play from another address: over a network, and through nginx with HTTPS.

It needs Linux, root, and the programs ip, unshare, nsenter, nginx and openssl. Both machines are
network namespaces of its own, so nothing listens on the real network.
"""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from trial import PROGRAM, Json, new_campaign, require

LAPTOP, PHONE, PORT = "192.168.77.1", "192.168.77.2", 7655
PUBLIC = "https://table.example:8443"
NGINX = """
daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
http {{
  access_log off;
  client_body_temp_path {folder}; proxy_temp_path {folder}; fastcgi_temp_path {folder};
  uwsgi_temp_path {folder}; scgi_temp_path {folder};
  server {{
    listen 8443 ssl; ssl_certificate {folder}/cert.pem; ssl_certificate_key {folder}/key.pem;
    location / {{ proxy_pass http://127.0.0.1:{port}; proxy_set_header Host $http_host; {more} }}
  }}
}}
"""
HOLDING = "proxy_ignore_headers X-Accel-Buffering; proxy_buffer_size 256k; proxy_buffers 4 256k;"
PROXIES = {
    "nginx as it comes": ("", "streams"),
    "nginx holding streams back": (HOLDING, "polls"),
}


@contextmanager
def running(*command: object) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def table(folder: Path, *options: str) -> Iterator[Json]:
    path = new_campaign(tempfile.mkdtemp(dir=folder))
    with running(*PROGRAM, "serve", path, "--port", PORT, "--no-browser", *options) as server:
        yield json.loads(server.stdout.readline())["tables"][0]


def play(link: str, *others: str) -> None:
    """On the phone: join, roll, open the other links, and say how the roll came back."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=[f"--host-resolver-rules=MAP table.example {LAPTOP}", "--no-proxy-server"],
        )
        page, asked = browser.new_page(ignore_https_errors=True), []
        page.on("request", lambda request: asked.append(request.url))
        expect.set_options(timeout=30_000)
        page.goto(link)
        page.get_by_label("Your name").fill("Ann")
        page.get_by_role("button", name="Join the table").click()
        expect(page.locator("#no-sheet")).to_contain_text("Brann")
        page.fill("#line", "roll 1d1+41")
        page.press("#line", "Enter")
        expect(page.locator("#feed > li").first).to_contain_text("42")
        print("polls" if any("poll=" in url for url in asked) else "streams")
        for other in others:
            page.goto(other)
            expect(page.locator("#feed, #result")).to_contain_text("42")


def host(link: str, public: str) -> list[str]:
    """On the laptop: open the table by its buttons, and give the links that it says to share."""
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(link)
        page.get_by_role("button", name="Invite players").click()
        if public:
            page.get_by_text("Playing with people elsewhere?").click()
            page.get_by_label("Public address").fill(public)
        page.get_by_role("button", name="Use this address" if public else "Let phones join").click()
        expect(page.locator("#unreachable")).to_have_count(0)
        links = [page.inner_text("#join-link")]
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Menu").click()
        page.get_by_role("button", name="Your link").click()
        links.append(page.inner_text("#seat-link"))
        page.goto(f"http://127.0.0.1:{PORT}/odds")
        page.get_by_label("Dice", exact=True).fill("1d1+41")
        expect(page.locator("#share")).to_contain_text("41")
        return [*links, page.inner_text("#share")]


def reach(port: str) -> None:
    with socket.socket() as link:
        print("refused" if link.connect_ex((LAPTOP, int(port))) else "open")


def on_the_laptop(folder: Path, phone: int) -> None:
    there = ["nsenter", f"--net=/proc/{phone}/ns/net"]

    def check(name: str, wanted: str, *words: object) -> None:
        command = [*there, sys.executable, __file__, *map(str, words)]
        found = subprocess.check_output(command, text=True).strip()
        require(found == wanted, f"{name}: {found}, and not {wanted}")
        print(f"| {name} | {found} |", flush=True)

    subprocess.check_call(f"ip link add wifi type veth peer name phone netns {phone}".split())
    for place, device, address in (([], "wifi", LAPTOP), (there, "phone", PHONE)):
        steps = f"link set lo up\naddr add {address}/24 dev {device}\nlink set {device} up\n"
        subprocess.run([*place, "ip", "-batch", "-"], input=steps, text=True, check=True)
    with table(folder) as links:
        check("As it starts", "refused", "reach", PORT)
        check("After Let phones join", "streams", "play", *host(links["gm_url"], ""))
    with table(folder, "--lan") as links:
        require(links["join_url"].startswith(f"http://{LAPTOP}:"), "the link has no LAN address")
        check("With --lan", "streams", "play", links["join_url"])
    making = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=t"
    subprocess.run(making.split(), cwd=folder, capture_output=True, check=True)
    for name, (more, wanted) in PROXIES.items():
        settings = folder / "nginx.conf"
        settings.write_text(NGINX.format(folder=folder, port=PORT, more=more))
        with (
            running("nginx", "-e", "stderr", "-c", settings),
            table(folder, "--public-url", PUBLIC) as links,
        ):
            require(links["join_url"].startswith(PUBLIC), "the link lacks the public address")
            check(name, wanted, "play", links["join_url"])
    with running("nginx", "-e", "stderr", "-c", settings), table(folder) as links:
        check("With a pasted address", "polls", "play", *host(links["gm_url"], PUBLIC))
        check("The network, meanwhile", "refused", "reach", PORT)


def laptop() -> None:
    phone = running("unshare", "--net", "sh", "-c", "echo; exec sleep 900")
    with phone as holder, tempfile.TemporaryDirectory() as folder:
        holder.stdout.readline()
        on_the_laptop(Path(folder), holder.pid)


if __name__ == "__main__":
    if len(sys.argv) == 1:
        require(os.geteuid() == 0, "making network namespaces needs root")
        sys.exit(subprocess.call(["unshare", "--net", sys.executable, __file__, "laptop"]))
    {"laptop": laptop, "play": play, "reach": reach}[sys.argv[1]](*sys.argv[2:])
