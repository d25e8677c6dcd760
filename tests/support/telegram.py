"""A strict Bot API server on loopback: it refuses what Telegram refuses, and keeps what each chat shows."""

import itertools
import json
import re
import threading
import time
from collections import defaultdict
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from html.parser import HTMLParser
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote

TOKEN = "4242:not-a-real_token-0123456789"
BOT = {"id": 4242, "is_bot": True, "first_name": "Tutor", "username": "example_tutor_bot"}
TEXT_OPTIONS = {"parse_mode", "link_preview_options", "reply_markup"}
METHODS = {  # required parameters, and the optional ones that this server understands
    "getMe": (set(), set()),
    "setMyCommands": ({"commands"}, set()),
    "deleteWebhook": (set(), {"drop_pending_updates"}),
    "setWebhook": ({"url"}, {"allowed_updates", "secret_token"}),
    "getUpdates": (set(), {"offset", "timeout", "allowed_updates"}),
    "sendMessage": ({"chat_id", "text"}, TEXT_OPTIONS),
    "editMessageText": ({"chat_id", "message_id", "text"}, TEXT_OPTIONS),
    "editMessageReplyMarkup": ({"chat_id", "message_id"}, {"reply_markup"}),
    "deleteMessage": ({"chat_id", "message_id"}, set()),
    "answerCallbackQuery": ({"callback_query_id"}, {"text"}),
    "sendDocument": ({"chat_id", "document"}, set()),
    "getFile": ({"file_id"}, set()),
}
JSON_PARAMETERS = {
    *("chat_id", "message_id", "offset", "timeout"),
    *("commands", "allowed_updates", "reply_markup", "link_preview_options"),
}


class Refused(Exception):
    def __init__(self, description, code=400, *, expected=False, **parameters):
        self.description, self.code, self.expected, self.parameters = description, code, expected, parameters


def require(condition, description, **options):
    if not condition:
        raise Refused(f"Bad Request: {description}", **options)


class Markup(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.text, self.open, self.entities = "", [], 0
        require(
            not re.search(r"<(?!/?(b|i|u|s|code|pre)>)|&(?!(lt|gt|amp|quot|#\d+);)", text),
            "can't parse entities",
        )
        self.feed(text), self.close()
        require(not self.open, "can't parse entities: unclosed tag")
        require(self.entities <= 100, "too many entities")

    def handle_starttag(self, tag, _):
        self.open.append(tag)
        self.entities += 1

    def handle_endtag(self, tag):
        require(self.open and self.open.pop() == tag, "can't parse entities: unmatched end tag")

    def handle_data(self, data):
        self.text += data


@dataclass
class Shown:
    id: int
    text: str
    from_bot: bool = True
    buttons: dict = field(default_factory=dict)  # label → data
    file: tuple | None = None
    content: tuple = ()


class BotApiServer:
    def __init__(self):
        self.changed = threading.Condition()
        self.updates, self.update_ids, self.message_ids = [], itertools.count(700_000), itertools.count(1)
        self.chats = defaultdict(dict)  # user → message id → Shown
        self.calls, self.violations, self.toasts, self.files = [], [], [], {}
        self.faults = []  # (method, Refused, or TimeoutError to hang up): each spoils the next such call
        self.blocked, self.open_queries = set(), set()
        self.webhook, self.commands, self.poller, self.closing = None, [], None, False
        self.on_shown = lambda user, shown: None
        self.server = Server(("127.0.0.1", 0), Handler)
        self.server.api = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        with self.changed:
            self.closing = True
            self.changed.notify_all()
        self.server.shutdown(), self.server.server_close()

    # What people do

    def push(self, **content):
        with self.changed:
            update = {"update_id": next(self.update_ids), **content}
            self.updates.append(update)
            self.changed.notify_all()
        return update

    def message(self, user, name="Learner", chat_type="private", **content):
        with self.changed:
            id = next(self.message_ids)
            self.chats[user][id] = Shown(id, content.get("text", ""), from_bot=False)
        person = {"id": user, "is_bot": False, "first_name": name}
        chat = {"id": user if chat_type == "private" else -user, "type": chat_type}
        return {"message_id": id, "date": int(time.time()), "chat": chat, "from": person, **content}

    def say(self, user, text, **options):
        return self.push(message=self.message(user, text=text, **options))

    def upload(self, user, name, data, **content):
        handle = f"file{len(self.files)}"
        self.files[handle] = data
        document = {"file_id": handle, "file_unique_id": handle, **({"file_name": name} if name else {})}
        return self.push(message=self.message(user, document=document, **content))

    def tap(self, user, message_id, data, name="Learner"):
        query = f"query{next(self.message_ids)}"
        self.open_queries.add(query)
        person = {"id": user, "is_bot": False, "first_name": name}
        message = self.as_message(user, message_id, "")
        return self.push(
            callback_query={
                "id": query,
                "from": person,
                "chat_instance": "1",
                "data": data,
                "message": message,
            }
        )

    def shown(self, user):
        with self.changed:
            return [message for message in self.chats.get(user, {}).values() if message.from_bot]

    # What bots do

    def call(self, method, parameters):
        with self.changed:
            self.calls.append((method, parameters))
            if fault := next((fault for fault in self.faults if fault[0] == method), None):
                self.faults.remove(fault)
                raise fault[1]
            if method not in METHODS:
                raise Refused("Not Found", 404)
            required, optional = METHODS[method]
            require(
                required <= set(parameters) <= required | optional, f"wrong parameters {sorted(parameters)}"
            )
            if parameters.get("chat_id") in self.blocked:
                raise Refused("Forbidden: bot was blocked by the user", 403, expected=True)
            require("chat_id" not in parameters or parameters["chat_id"] in self.chats, "chat not found")
            return getattr(self, method)(**parameters)

    def getMe(self):
        return BOT

    def setMyCommands(self, commands):
        require(all(re.fullmatch(r"[a-z0-9_]{1,32}", c["command"]) for c in commands), "BOT_COMMAND_INVALID")
        require(all(1 <= len(c["description"]) <= 256 for c in commands), "BOT_COMMAND_DESCRIPTION_INVALID")
        self.commands = [command["command"] for command in commands]
        return True

    def deleteWebhook(self, drop_pending_updates="false"):
        require(drop_pending_updates == "false", "this server drops nothing")
        self.webhook = None
        return True

    def setWebhook(self, url, allowed_updates, secret_token):
        require(url.startswith("https://"), "bad webhook: An HTTPS URL must be provided", expected=True)
        require(re.fullmatch(r"[\w-]{1,256}", secret_token), "secret token contains unallowed characters")
        self.webhook = (url, secret_token)
        return True

    def getUpdates(self, allowed_updates, offset=0, timeout=0):
        if self.webhook:
            raise Refused("Conflict: can't use getUpdates method while webhook is active", 409)
        self.updates = [update for update in self.updates if update["update_id"] >= offset]
        self.poller = me = object()
        self.changed.notify_all()
        self.changed.wait_for(lambda: self.updates or self.poller is not me or self.closing, timeout)
        if self.poller is not me:
            raise Refused("Conflict: terminated by other getUpdates request", 409, expected=True)
        return self.updates[:100]

    def sendMessage(self, chat_id, **content):
        return self.display(chat_id, self.checked(next(self.message_ids), **content))

    def editMessageText(self, chat_id, message_id, **content):
        old, new = self.own(chat_id, message_id), self.checked(message_id, **content)
        require(old.content != new.content, "message is not modified", expected=True)
        return self.display(chat_id, new)

    def editMessageReplyMarkup(self, chat_id, message_id, reply_markup):
        text = self.own(chat_id, message_id).content[0]
        return self.editMessageText(
            chat_id, message_id, text=text, parse_mode="HTML", reply_markup=reply_markup
        )

    def deleteMessage(self, chat_id, message_id):
        require(self.chats[chat_id].pop(message_id, None), "message to delete not found", expected=True)
        return True

    def answerCallbackQuery(self, callback_query_id, text=""):
        require(callback_query_id in self.open_queries, "query is too old", expected=True)
        require(len(text) <= 200, "MESSAGE_TOO_LONG")
        self.open_queries.remove(callback_query_id)
        self.toasts += [text] if text else []
        return True

    def sendDocument(self, chat_id, document):
        require(0 < len(document[1]) <= 50 * 2**20, "file must be non-empty")
        return self.display(chat_id, Shown(next(self.message_ids), "", file=document))

    def getFile(self, file_id):
        require(len(self.files[file_id]) <= 20 * 2**20, "file is too big", expected=True)
        return {"file_id": file_id, "file_unique_id": file_id, "file_path": f"documents/{file_id}"}

    def own(self, chat_id, message_id):
        require(message_id in self.chats[chat_id], "message to edit not found", expected=True)
        require(self.chats[chat_id][message_id].from_bot, "message can't be edited")
        return self.chats[chat_id][message_id]

    def checked(self, id, text, parse_mode=None, link_preview_options=None, reply_markup=None):
        plain = (Markup(text).text if parse_mode == "HTML" else text).strip()
        require(plain, "message text is empty")
        require(
            len(plain.encode("utf-16-le")) <= 2 * 4096 and len(text.encode()) <= 32_768, "message is too long"
        )
        rows = (reply_markup or {}).get("inline_keyboard", [])
        require(all(len(row) <= 8 for row in rows) and sum(map(len, rows)) <= 100, "REPLY_MARKUP_TOO_LONG")
        buttons = {button["text"]: button["callback_data"] for row in rows for button in row}
        require(
            all(label and 1 <= len(data.encode()) <= 64 for label, data in buttons.items()),
            "BUTTON_DATA_INVALID",
        )
        return Shown(id, plain, buttons=buttons, content=(text, rows))

    def display(self, chat_id, shown):
        self.chats[chat_id][shown.id] = shown
        self.on_shown(chat_id, shown)
        self.changed.notify_all()
        return self.as_message(chat_id, shown.id, shown.text)

    def as_message(self, chat_id, message_id, text):
        chat = {"id": chat_id, "type": "private"}
        return {"message_id": message_id, "date": int(time.time()), "chat": chat, "from": BOT, "text": text}


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        """A bot that is killed hangs up in mid-request."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.reply(
            200, self.server.api.files[unquote(self.path).removeprefix(f"/file/bot{TOKEN}/documents/")]
        )

    def do_POST(self):
        api, (token, _, method) = self.server.api, unquote(self.path).removeprefix("/bot").partition("/")
        parameters = self.parameters()
        try:
            if token != TOKEN:
                raise Refused("Unauthorized", 401, expected=True)
            self.reply(200, json.dumps({"ok": True, "result": api.call(method, parameters)}).encode())
        except Refused as refused:
            if not refused.expected:
                api.violations.append((method, refused.description))
            body = {"ok": False, "error_code": refused.code, "description": refused.description}
            self.reply(
                refused.code,
                json.dumps(
                    body | ({"parameters": refused.parameters} if refused.parameters else {})
                ).encode(),
            )
        except TimeoutError:
            self.close_connection = True

    def parameters(self):
        length, kind = int(self.headers.get("Content-Length", 0)), self.headers.get("Content-Type", "")
        body = self.rfile.read(length)
        if len(body) < length:
            raise ConnectionError
        fields = dict(parse_qsl(body.decode())) if "multipart" not in kind else {}
        if "multipart" in kind:
            for part in message_from_bytes(
                f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=policy.HTTP
            ).iter_parts():
                data, name = (
                    part.get_payload(decode=True),
                    part.get_param("name", header="content-disposition"),
                )
                fields[name] = (part.get_filename(), data) if part.get_filename() else data.decode()
        return {
            name: json.loads(value) if name in JSON_PARAMETERS else value for name, value in fields.items()
        }

    def reply(self, status, body):
        self.send_response(status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass
