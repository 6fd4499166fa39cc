"""A club page with no browser: it speaks the widget protocol, and keeps what a screen would show."""

import asyncio
import html
import json
import re
from http.cookies import SimpleCookie
from itertools import count
from urllib.parse import urlencode, urljoin
from uuid import uuid4

from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect

PATIENCE = 60  # seconds


class Phone:
    """One device, with its cookies, and one page at a time."""

    def __init__(self, address: str):
        self.address, self.cookies, self.kernel = address, SimpleCookie(), ""
        self._changed = asyncio.Event()

    def _headers(self):
        return {"Cookie": "; ".join(f"{name}={each.coded_value}" for name, each in self.cookies.items())}

    async def fetch(self, path: str, **form):
        """Get a page, or post a form, and follow any redirection."""
        body = urlencode(form) if form else None
        answer = await AsyncHTTPClient(max_clients=50).fetch(
            urljoin(self.address, path),
            method="POST" if form else "GET",
            body=body,
            headers=self._headers(),
            follow_redirects=False,
            raise_error=False,
            request_timeout=PATIENCE,
        )
        for cookie in answer.headers.get_list("Set-Cookie"):
            self.cookies.load(cookie)
        return await self.fetch(answer.headers["Location"]) if "Location" in answer.headers else answer

    async def open(self, path: str, screen: str = "", **form):
        """Load a page, and show one of its screens."""
        page = (await self.fetch(path, **form)).body.decode()
        self.kernel = re.search(r'"kernelId": "([\w-]+)"', page)[1]
        outputs = re.findall(r'class="club-output" (?:data-screen="([^"]*)")?>.*?"model_id": "(\w+)"', page)
        self._roots = [model for where, model in outputs if where in ("", screen)]
        self.widgets, self.panes, self._drawn, self._session = {}, {}, set(), uuid4().hex
        self._asked, self.handles, self.messages = set(), {}, 0
        url = f"{self.address.replace('http', 'ws', 1)}/api/kernels/{self.kernel}/channels"
        self._socket = await websocket_connect(
            HTTPRequest(
                f"{url}?session_id={self._session}", headers=self._headers(), request_timeout=PATIENCE
            ),
            on_message_callback=self._hear,
        )
        control = {"comm_id": uuid4().hex, "target_name": "jupyter.widget.control"}
        self._send("comm_open", control | {"data": {}}, version="1.0.0")
        self._send("comm_msg", control | {"data": {"method": "request_states"}})
        await self.settled()
        return self

    async def close(self):
        """As a browser does when a tab is closed."""
        self.drop()
        await self.fetch(f"/voila/api/shutdown/{self.kernel}", _xsrf=self.cookies["_xsrf"].value)

    def drop(self):
        """As when the network is lost."""
        self._socket.close()

    # What is on the screen

    def shown(self, models=None):
        for model in self._roots if models is None else models:
            state = self.widgets.get(model)
            if state and "kit-hidden" not in state["_dom_classes"]:
                yield model, state
                yield from self.shown(child.removeprefix("IPY_MODEL_") for child in state.get("children", ()))

    def text(self, css_class: str = "") -> str:
        within = [model for model, state in self.shown() if css_class in state["_dom_classes"]]
        panes = (self.panes.get(model, {}) for model, _ in self.shown(within if css_class else None))
        markup = " ".join(pane.get("html", "") for pane in panes)
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split())

    def buttons(self) -> dict[str, str]:
        return {
            state["description"]: model
            for model, state in self.shown()
            if state["_model_name"] == "ButtonModel" and not state["disabled"]
        }

    def press(self, label: str):
        self.tell(self.buttons()[label], event="click")

    def fill(self, label: str, value):
        fields = (state["children"] for _, state in self.shown() if "kit-field" in state["_dom_classes"])
        pairs = ([child.removeprefix("IPY_MODEL_") for child in children] for children in fields)
        control = next(pair[1] for pair in pairs if self.widgets[pair[0]]["value"] == label)
        self._send("comm_msg", {"comm_id": control, "data": {"method": "update", "state": {"value": value}}})

    def drag(self, piece: str, to):
        self.tell(self.models("TableView")[0], kind="drag", piece=piece, at=to, model=None)

    def models(self, kind: str) -> list[str]:
        return [model for model, state in self.shown() if state.get("_anywidget_id", "").endswith(kind)]

    async def keep_asking(self):
        """As the timers of a page in view do."""
        for second in count():
            await asyncio.sleep(1)
            for model in self.models("TabPoller"):
                self.tell(model, kind="look")
            for model in self.models("Bookmark") if second % 2 else ():
                self.tell(model, kind="where")

    def tell(self, model: str, /, **content):
        self._send("comm_msg", {"comm_id": model, "data": {"method": "custom", "content": content}})

    async def until(self, so):
        async with asyncio.timeout(PATIENCE):
            while not so():
                self._changed.clear()
                await self._changed.wait()

    async def settled(self):
        """Wait until the kernel has answered all that it was sent."""
        await self.until(lambda: not self._asked)

    # The protocol

    def _send(self, kind: str, content: dict, **metadata):
        header = {"msg_id": uuid4().hex, "msg_type": kind, "session": self._session, "version": "5.3"}
        message = {"header": header, "parent_header": {}, "metadata": metadata, "content": content}
        self._asked.add(header["msg_id"])
        self._socket.write_message(json.dumps(message | {"channel": "shell"}))

    def _hear(self, frame):
        if frame is None:
            return
        message = json.loads(frame) if isinstance(frame, str) else deserialize_binary_message(frame)
        kind, content = message["header"]["msg_type"], message["content"]
        model, data = content.get("comm_id"), content.get("data", {})
        self.messages += 1
        if kind == "comm_open":
            self.widgets[model] = data["state"]
        elif kind == "comm_close":
            self.widgets.pop(model, None)
        elif data.get("method") == "update_states":
            self.widgets |= {model: each["state"] for model, each in data["states"].items()}
        elif data.get("method") in ("update", "echo_update") and model in self.widgets:
            self.widgets[model] |= data["state"]
        elif data.get("method") == "custom":
            self._as_its_script(model, data["content"])
        elif kind in ("stream", "error") and "No such comm" not in str(content):  # it may have just closed
            print(content)
        elif content.get("execution_state") == "idle":
            self._draw()
            self._asked.discard(message["parent_header"].get("msg_id"))
        self._changed.set()

    def _as_its_script(self, model: str, content: dict):
        if "html" in content:
            self.panes[model] = content
        elif content.get("kind") in ("look", "drawn"):
            self.tell(model, **content)
        elif found := re.search(r'"{\\"bounds.*?[^\\]"', content.get("json", "")):
            self.handles = {each["piece"]: each for each in json.loads(json.loads(found[0]))["handles"]}

    def _draw(self):
        """Do for each new widget what its script would."""
        for model, state in self.shown():
            if "_esm" not in state or model in self._drawn:
                continue
            self._drawn.add(model)
            if state["_anywidget_id"].endswith("_Placeholder"):
                self.tell(model, kind="shown")
            elif 'kind: "hello"' in state["_esm"]:
                self.tell(model, kind="hello", page=self._session, view=model, needs_bokeh=False)
