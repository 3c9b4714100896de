"""Glewlwyd as an OpenID Connect provider that insists on PKCE, with one client, and one user who is signed in."""

import json
import sqlite3
import subprocess
import urllib.request
from pathlib import Path
from typing import Any

from machines import Case, eventually, free_port, is_listening


class Continuing(urllib.request.HTTPRedirectHandler):
    """Does what the user does on the provider's page: goes on."""

    def redirect_request(self, request: Any, file: Any, code: int, message: str, headers: Any, url: str) -> Any:
        return super().redirect_request(
            request, file, code, message, headers, url + "&g_continue" * ("/oidc/auth" in url)
        )


class Glewlwyd:
    def __init__(self, case: Case, callback: str) -> None:
        port, database = free_port(), case.folder / "glewlwyd.db"
        self.api = f"http://127.0.0.1:{port}/api"
        self.issuer = f"{self.api}/oidc"
        connection = sqlite3.connect(database)
        connection.executescript(Path("/usr/share/dbconfig-common/data/glewlwyd/install/sqlite3").read_text())
        connection.close()
        modules = {"user": "user", "client": "client", "user_auth_scheme": "scheme", "plugin": "plugin"}
        settings = [
            f'port={port}\nbind_address="127.0.0.1"\nexternal_url="http://127.0.0.1:{port}"\napi_prefix="api"',
            'login_url="login.html"\nlog_mode="console"\ncookie_secure=0\nadmin_scope="g_admin"',
            f'profile_scope="g_profile"\nhash_algorithm="SHA512"\ndatabase={{type="sqlite3"\npath="{database}"}}',
            *(f'{name}_module_path="/usr/lib/glewlwyd/{folder}"' for name, folder in modules.items()),
        ]
        (case.folder / "glewlwyd.conf").write_text("\n".join(settings))
        case.spawn("glewlwyd", "-c", case.folder / "glewlwyd.conf")
        eventually("Glewlwyd", lambda: is_listening(port))
        self.browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor(), Continuing())
        self.send("auth", {"username": "admin", "password": "password"})
        key = case.certificate("oidc")[1]
        parameters = {
            "iss": self.issuer,
            "jwt-type": "rsa",
            "jwt-key-size": "256",
            "key": key.read_text(),
            "cert": subprocess.check_output(["openssl", "pkey", "-pubout", "-in", key], text=True),
            **{f"{name}-duration": 600 for name in ("access-token", "refresh-token", "code")},
            **{f"auth-type-{name}-enabled": name == "code" for name in ("code", "token", "id-token", "none")},
            **{f"auth-type-{name}-enabled": False for name in ("password", "client", "refresh")},
            "refresh-token-rolling": False,
            "allow-non-oidc": False,
            "pkce-allowed": True,
            "pkce-required": True,
            "scope": [],
        }
        self.send("mod/plugin/", {"module": "oidc", "name": "oidc", "display_name": "oidc", "parameters": parameters})
        client = {"client_id": "opp", "confidential": True, "password": "hush-hush", "enabled": True, "scope": []}
        methods = {"authorization_type": ["code"], "token_endpoint_auth_method": ["client_secret_post"]}
        self.send("client/", {**client, **methods, "redirect_uri": [callback]})
        self.send("user/", {"username": "ana", "password": "password", "scope": ["openid"], "enabled": True})
        self.send("auth", {"username": "ana", "password": "password"})
        self.send("auth/grant/opp", {"scope": "openid"}, "PUT")

    def send(self, path: str, body: Any, method: str = "POST") -> None:
        headers = {"Content-Type": "application/json"}
        self.browse(urllib.request.Request(f"{self.api}/{path}", json.dumps(body).encode(), headers, method=method))

    def browse(self, address: Any) -> None:
        self.browser.open(address).close()
