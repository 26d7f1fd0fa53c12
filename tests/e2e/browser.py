"""Opens local files in headless Chromium, which it drives by the DevTools protocol over pipes."""

import contextlib
import json
import os
import select
import shutil
import signal
import subprocess

from command import PATIENCE

CHROMIUM = shutil.which("chromium")
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
         "--disable-background-networking", "--disable-component-update", "--disable-sync",
         "--remote-debugging-pipe"]


class Browser:
    def __init__(self, process):
        self.process = process
        self.unread = b""
        self.calls = 0
        self.events = []
        self.session = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Network", "Log", "Runtime"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium hangs"
            piece = os.read(self.process.stdout.fileno(), 1 << 20)
            assert piece, "Chromium ended"
            self.unread += piece
        message, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(message)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params} | self.session
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while (reply := self.receive()).get("id") != self.calls:
            pass
        assert "result" in reply, reply
        return reply["result"]

    def seen(self, method):
        """The parameters of each such event since the page was opened."""
        return [event["params"] for event in self.events if event["method"] == method]

    def open(self, path, width=1200, scheme="light", scripts=True):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=800,
                  deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia",
                  features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setScriptExecutionDisabled", value=not scripts)
        self.call("Page.setLifecycleEventsEnabled", enabled=True)
        self.events = []
        loader = self.call("Page.navigate", url=path.as_uri())["loaderId"]
        while not any((event["name"], event["loaderId"]) == ("load", loader)
                      for event in self.seen("Page.lifecycleEvent")):
            self.receive()

    def value(self, expression):
        """Neither the page's policy nor turning its scripts off applies to the expression."""
        reply = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        assert "exceptionDetails" not in reply, reply
        return reply["result"].get("value")

    def each(self, selector, expression="e.textContent"):
        """The expression's value for each visible element `e`."""
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})]"
                          f".filter(e => e.getClientRects().length).map(e => {expression})")

    def type(self, selector, text):
        self.value(f"document.querySelector({json.dumps(selector)}).select()")
        self.call("Input.insertText", text=text)

    def requests(self):
        return [event["request"]["url"] for event in self.seen("Network.requestWillBeSent")]

    def complaints(self):
        """Errors of scripts, and whatever the page's policy had to block."""
        return self.seen("Log.entryAdded") + self.seen("Runtime.exceptionThrown")


@contextlib.contextmanager
def started_browser(profile):
    flags = [*FLAGS, f"--user-data-dir={profile}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
    # Chromium takes its pipes as descriptors 3 and 4. It gets a bare environment, since a conda
    # environment would point it at other libraries and fonts than it was built for.
    with subprocess.Popen(
        ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh", CHROMIUM, *flags],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True,
        env={"PATH": os.defpath, "HOME": str(profile), "LANG": "C.UTF-8"},
    ) as process:
        try:
            browser = Browser(process)
            yield browser
            # Left to end by itself, it removes its files from /tmp.
            process.stdin.close()
            process.wait(PATIENCE)
        finally:
            if process.returncode is None:
                os.killpg(process.pid, signal.SIGKILL)
